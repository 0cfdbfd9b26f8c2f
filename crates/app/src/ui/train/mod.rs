//! The Train section between exercises: what is due, mistakes, repertoires, puzzles and endgames.

mod endgames;
mod mistakes;
mod puzzles;
mod repertoires;
mod today;

use std::path::Path;

use egui::{Align, Frame, Label, Layout, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use tabiya_core::Color;
use tabiya_study::session::Plan;
use tabiya_study::trainer::Progress;

use self::repertoires::RepertoiresPage;
use super::theme::{Palette, RADIUS, space};
use super::widgets::{caption, card, segmented, strong, within};
use super::{Output, announce, menu};
use crate::model::Action;
use crate::model::training::{FileUse, Outcome, TrainPage, Training, TrainingAction};

const PAGES: &[(TrainPage, &str)] = &[
    (TrainPage::Today, "Today"),
    (TrainPage::Mistakes, "My mistakes"),
    (TrainPage::Repertoires, "Repertoires"),
    (TrainPage::Puzzles, "Puzzles"),
    (TrainPage::Endgames, "Endgames"),
];
/// Longer rows are hard to read across.
const WIDEST: f32 = 860.0;

#[derive(Default)]
pub struct TrainSection {
    repertoires: RepertoiresPage,
}

impl TrainSection {
    pub fn show(&mut self, ui: &mut Ui, training: &Training, out: &mut Output) {
        let room = ui.available_rect_before_wrap();
        let room = room.shrink2(vec2((room.width() - WIDEST).max(0.0) / 2.0, 0.0));
        let ui = &mut within(ui, room, Layout::top_down(Align::Min));
        card(ui).inner_margin(space::M).show(ui, |ui| {
            ui.set_min_size(ui.available_size());
            let mut page = training.page();
            if segmented(ui, &mut page, PAGES) {
                out.train(TrainingAction::Show(page));
            }
            training.outcome().into_iter().for_each(|outcome| say_outcome(ui, outcome));
            let Some(overview) = training.overview() else { return };
            ui.add_space(space::XS);
            // A bar that floats would cover the ends of the rows.
            ui.spacing_mut().scroll.floating_allocated_width = space::M;
            match training.page() {
                TrainPage::Today => {
                    scrolled(ui, "today", |ui| today::show(ui, overview, training, out))
                }
                TrainPage::Endgames => endgames::show(ui, training, out),
                TrainPage::Mistakes => mistakes::show(ui, training, out),
                TrainPage::Repertoires => self.repertoires.show(ui, training, out),
                TrainPage::Puzzles => {
                    scrolled(ui, "puzzles", |ui| puzzles::show(ui, training, out))
                }
            }
        });
    }
}

/// The ways to train with a file, as the items of a menu.
pub fn file_menu(ui: &mut Ui, path: &Path, out: &mut Output) {
    menu::restyle(ui);
    for (what, name) in [
        (FileUse::Repertoire(Color::White), "As a repertoire for White"),
        (FileUse::Repertoire(Color::Black), "As a repertoire for Black"),
        (FileUse::Solve, "Solve its games as puzzles"),
        (FileUse::FindPuzzles, "Find puzzles in its games"),
        (FileUse::Guess, "Guess the moves of a game"),
    ] {
        if ui.button(name).clicked() {
            out.train(TrainingAction::UseFile(what, path.to_owned()));
        }
    }
}

impl Output {
    fn train(&mut self, action: TrainingAction) {
        self.act(Action::Training(action));
    }

    fn start(&mut self, plan: Plan) {
        self.train(TrainingAction::Start(plan));
    }
}

fn say_outcome(ui: &mut Ui, &Outcome { score, is_streak }: &Outcome) {
    let text = match is_streak {
        true => format!("Your streak ended at {}.", score.right),
        false => format!("You had {} of {} right the first time.", score.right, score.total),
    };
    inset(ui, |ui| announce(&ui.label(strong(text))));
}

fn scrolled(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, contents);
}

/// An outlined area of the full width.
fn inset(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().stroke((1.0, Palette::of(ui).border)).corner_radius(RADIUS);
    frame.inner_margin(space::S).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        contents(ui);
    });
}

fn explain(ui: &mut Ui, text: &str) {
    ui.add(Label::new(egui::RichText::new(text).weak()).wrap());
}

/// "1 move" or "2 moves".
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn progress_text(progress: Progress) -> String {
    let Progress { known, learning, new, due } = progress;
    let parts = [(known, "known"), (learning, "learning"), (new, "new"), (due, "due")];
    let parts = parts.into_iter().filter(|&(number, _)| number > 0);
    parts.map(|(number, word)| format!("{number} {word}")).collect::<Vec<_>>().join(" · ")
}

/// The known items and those being learnt, as shares of all.
fn progress_bar(ui: &mut Ui, progress: Progress, width: f32) {
    let palette = Palette::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(width, space::S), Sense::hover());
    if progress.total() > 0 {
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, progress_text(progress)));
    }
    let total = progress.total().max(1);
    let met = progress.known + progress.learning;
    for (part, color) in
        [(total, palette.hover), (met, palette.accent), (progress.known, palette.good)]
    {
        let size = vec2(width * part as f32 / total as f32, rect.height());
        ui.painter().rect_filled(Rect::from_min_size(rect.min, size), 4, color);
    }
}

/// A title with a line of small print under it, cut off where the room ends.
fn two_lines(ui: &mut Ui, title: &str, detail: &str) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add(Label::new(title).truncate());
        ui.add(Label::new(caption(detail)).truncate());
    });
}

/// The height of a [`row`].
const ROW: f32 = 38.0;

/// Two lines of text, and buttons that fill in from the right.
fn row(ui: &mut Ui, title: &str, detail: &str, buttons: impl FnOnce(&mut Ui)) {
    let sides = egui::Sides::new().height(ROW).shrink_left();
    sides.show(ui, |ui| two_lines(ui, title, detail), buttons);
}

/// A button of a [`row`], which screen readers tell from the other rows' by its `subject`.
fn row_button(ui: &mut Ui, name: &str, subject: &str) -> bool {
    ui.button(name).accessible_name(format!("{name}: {subject}")).clicked()
}
