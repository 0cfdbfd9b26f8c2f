//! The endgame course, chapter by chapter.

use egui::{Button, Sides, Ui, vec2};
use tabiya_study::endgame::{Goal, Lesson};
use tabiya_study::session::Plan;

use super::{count, progress_bar, progress_text, scrolled, two_lines};
use crate::model::training::Training;
use crate::ui::Output;
use crate::ui::theme::{CONTROL_HEIGHT, Palette, space};
use crate::ui::widgets::{Icon, caption, primary_button, strong};

/// The least width of a column of lessons.
const COLUMN: f32 = 380.0;

pub fn show(ui: &mut Ui, training: &Training, out: &mut Output) {
    let (course, today) = (Lesson::all(), training.today());
    let card = |lesson: &Lesson| training.history().schedule().card(lesson.item());
    let progress = training.trainer().progress(course.iter().map(Lesson::item), today);
    let title = |ui: &mut Ui| {
        two_lines(ui, "Play each position out, to win it or to hold it", &progress_text(progress))
    };
    let go_on = |ui: &mut Ui| {
        let name = if progress.new == course.len() { "Begin" } else { "Go on" };
        let next = course.iter().find(|lesson| card(lesson).is_none());
        next.filter(|_| primary_button(ui, name).clicked())
    };
    if let Some(next) = Sides::new().height(super::ROW).shrink_left().show(ui, title, go_on).1 {
        out.start(Plan::Endgames(next));
    }
    progress_bar(ui, progress, ui.available_width());
    scrolled(ui, "endgames", |ui| {
        let columns = ((ui.available_width() / COLUMN) as usize).max(1);
        let width = ((ui.available_width() + space::XS) / columns as f32 - space::XS).floor();
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::XS);
        for chapter in course.chunk_by(|a, b| a.chapter == b.chapter) {
            ui.add_space(space::XS);
            ui.label(strong(chapter[0].chapter.title()));
            for row in chapter.chunks(columns) {
                ui.horizontal(|ui| row.iter().for_each(|it| lesson(ui, it, width, training, out)));
            }
        }
    });
}

fn lesson(ui: &mut Ui, lesson: &'static Lesson, width: f32, training: &Training, out: &mut Output) {
    let (palette, today) = (Palette::of(ui), training.today());
    let (symbol, color, state) = match training.history().schedule().card(lesson.item()) {
        None => (Icon::Circle, palette.muted, "new".into()),
        Some(card) if card.is_due(today) => (Icon::Clock, palette.warning, "due".into()),
        Some(card) => {
            let when = format!("again in {}", count(card.due.since(today) as usize, "day"));
            match card.is_known() {
                true => (Icon::CircleCheck, palette.good, when),
                false => (Icon::CircleDot, palette.link, when),
            }
        }
    };
    let detail = format!("{} · {state}", if lesson.goal == Goal::Win { "Win" } else { "Hold" });
    let symbol = egui::RichText::new(symbol.unicode()).color(color);
    let button = Button::new((symbol, lesson.title)).right_text(caption(&detail));
    let response = ui.add(button.min_size(vec2(width, CONTROL_HEIGHT)));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.accessible_name(format!("{}: {detail}", lesson.title)).clicked() {
        out.start(Plan::Endgames(lesson));
    }
}
