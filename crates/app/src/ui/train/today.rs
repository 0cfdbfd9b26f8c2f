//! What is due, what is known, and the days ahead.

use egui::{
    Align2, DragValue, Key, Rect, RichText, Role, Sense, Sides, Ui, WidgetInfo, pos2, vec2,
};
use tabiya_study::history::Event;
use tabiya_study::schedule::{Day, Kind};
use tabiya_study::session::Plan;
use tabiya_study::trainer::{FORECAST, Overview, Queue};

use super::{count, explain, inset, progress_bar, progress_text};
use crate::model::training::{Training, TrainingAction};
use crate::ui::Output;
use crate::ui::theme::{self, Palette, size, space};
use crate::ui::widgets::{caption, primary, strong};

const MOST_NEW: usize = 200;
/// From the first of January 1970 on.
const WEEKDAYS: [&str; 7] = ["Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"];

/// The name of a kind, what one of its items is called, and how the user comes by them.
fn words(kind: Kind) -> [&'static str; 3] {
    match kind {
        Kind::Mistake => ["My mistakes", "mistake", "They come from your reviewed games"],
        Kind::Repertoire => ["Repertoires", "opening move", "Add a PGN file under Repertoires"],
        Kind::Puzzle => ["Failed puzzles", "puzzle", "A puzzle that you fail comes back"],
        Kind::Endgame => ["Endgames", "endgame", "An endgame that you practise comes back"],
    }
}

pub fn show(ui: &mut Ui, overview: &Overview, training: &Training, out: &mut Output) {
    inset(ui, |ui| queue(ui, &overview.queue, out));
    ui.label(strong("What you know"));
    for (kind, progress) in Kind::ALL.into_iter().zip(overview.progress) {
        ui.allocate_ui(vec2(ui.available_width(), space::L), |ui| {
            ui.spacing_mut().interact_size.y = space::L;
            ui.horizontal(|ui| {
                let [name, _, source] = words(kind);
                let label = ui.label(name);
                ui.add_space(104.0 - label.rect.width());
                progress_bar(ui, progress, ui.available_width() * 0.36);
                let text =
                    if progress.total() == 0 { source.into() } else { progress_text(progress) };
                ui.add(egui::Label::new(caption(text)).truncate());
            });
        });
    }
    ui.label(strong("The days ahead"));
    forecast(ui, &overview.forecast, training.today());
    ui.horizontal(|ui| {
        let label = ui.label("New items a day");
        // A drag is one change, not one for each number passed.
        let id = ui.make_persistent_id("daily limit");
        let stored = training.history().daily_limit();
        let mut new = ui.data(|data| data.get_temp(id)).unwrap_or(stored);
        let field = ui.add(DragValue::new(&mut new).range(0..=MOST_NEW)).labelled_by(label.id);
        if field.dragged() || field.has_focus() {
            ui.data_mut(|data| _ = data.insert_temp(id, new));
        } else {
            ui.data_mut(|data| data.remove::<usize>(id));
            if new != stored {
                out.train(TrainingAction::Record(Event::DailyLimit { new }));
            }
        }
    });
}

fn queue(ui: &mut Ui, queue: &Queue, out: &mut Output) {
    let kinds = Kind::ALL.into_iter().filter(|&kind| queue.count(kind) > 0);
    let parts: Vec<_> = kinds.map(|kind| count(queue.count(kind), words(kind)[1])).collect();
    let (headline, detail, button, plan) = match queue.len() {
        0 => (
            "All done for today".into(),
            "Come back tomorrow.".into(),
            "More puzzles",
            Plan::Puzzles { file: None, theme: None },
        ),
        due => (
            format!("{due} due today"),
            format!("{}: about {}", parts.join(", "), count(queue.minutes(), "minute")),
            "Start",
            Plan::Today,
        ),
    };
    let text = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(RichText::new(headline).font(theme::bold(24.0)));
            explain(ui, &detail);
        })
    };
    let start = |ui: &mut Ui| ui.add(primary(ui, strong(button)).min_size(vec2(110.0, 36.0)));
    let is_clicked = Sides::new().height(52.0).shrink_left().show(ui, text, start).1.clicked();
    let is_free = ui.memory(|it| it.focused().is_none() && it.allows_interaction(ui.layer_id()));
    if is_clicked || (is_free && ui.input(|input| input.key_pressed(Key::Enter))) {
        out.start(plan);
    }
}

fn forecast(ui: &mut Ui, counts: &[usize; FORECAST], today: Day) {
    let (palette, line) = (Palette::of(ui), space::L);
    let height = (ui.available_height() - 48.0).clamp(64.0, 150.0);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.widget_info(|| {
        let counts = counts.map(|count| count.to_string()).join(", ");
        WidgetInfo::labeled(Role::Image, true, format!("Due on each day from tomorrow: {counts}"))
    });
    let (most, step) =
        (counts.iter().max().map_or(1, |&most| most.max(1)), rect.width() / FORECAST as f32);
    let floor = rect.bottom() - line;
    for (index, &count) in counts.iter().enumerate() {
        let middle = rect.left() + step * (index as f32 + 0.5);
        let top = floor - ((height - 2.0 * line) * count as f32 / most as f32).max(2.0);
        let bar = Rect::from_x_y_ranges(middle - 0.35 * step..=middle + 0.35 * step, top..=floor);
        ui.painter().rect_filled(bar, 2, if count > 0 { palette.accent } else { palette.hover });
        let write = |y, anchor, text: &str| {
            ui.painter().text(
                pos2(middle, y),
                anchor,
                text,
                theme::regular(size::SMALL),
                palette.muted,
            );
        };
        write(
            floor,
            Align2::CENTER_TOP,
            WEEKDAYS[today.plus(index as i32 + 1).0.rem_euclid(7) as usize],
        );
        if count > 0 {
            write(top, Align2::CENTER_BOTTOM, &count.to_string());
        }
    }
}
