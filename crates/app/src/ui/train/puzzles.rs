//! Puzzles: the built-in ones by theme or as a streak, and those of the user's files.

use egui::{Button, ProgressBar, RichText, Ui, vec2};
use tabiya_study::puzzle::Theme;
use tabiya_study::session::Plan;

use super::{count, explain, inset, row};
use crate::model::Action;
use crate::model::export::Material;
use crate::model::files::{FileAction, Purpose, file_name};
use crate::model::record::rating_text;
use crate::model::training::{FileUse, Job, Training, TrainingAction};
use crate::ui::Output;
use crate::ui::theme::{self, Palette, space};
use crate::ui::widgets::{primary, strong};

const FILES: [(FileUse, &str, &str); 3] = [
    (FileUse::Solve, "Solve a file…", "Exercises in PGN or EPD, or Lichess's puzzles in CSV"),
    (FileUse::FindPuzzles, "Find puzzles…", "The engine looks for tactics in any games"),
    (FileUse::Guess, "Guess the move…", "Take the winner's side of a game from a file"),
];

pub fn show(ui: &mut Ui, training: &Training, out: &mut Output) {
    if let Some(job) = training.job() {
        inset(ui, |ui| progress(ui, job, out));
    }
    inset(ui, |ui| standing(ui, training, out));
    let worksheet = |ui: &mut Ui| ui.button("Worksheet…").on_hover_text("Puzzles to print");
    if egui::Sides::new().show(ui, |ui| ui.label(strong("By theme")), worksheet).1.clicked() {
        out.export(Material::Puzzles(training.history().puzzle_rating().rating as u16));
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(space::XS, space::XS);
        for theme in Theme::ALL {
            if ui.button(theme.to_string()).clicked() {
                out.start(Plan::Puzzles { file: None, theme: Some(theme) });
            }
        }
    });
    ui.label(strong("From your files"));
    ui.spacing_mut().item_spacing.y = space::XS;
    for (what, name, detail) in FILES {
        ui.horizontal(|ui| {
            if ui.add_sized([140.0, theme::CONTROL_HEIGHT], Button::new(name)).clicked() {
                out.act(Action::File(FileAction::Pick(Purpose::Train(what))));
            }
            explain(ui, detail);
        });
    }
}

fn standing(ui: &mut Ui, training: &Training, out: &mut Output) {
    let history = training.history();
    let (tried, solved) = history.puzzles_tried_and_solved();
    let text = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let rating = format!("Your rating: {}", rating_text(&history.puzzle_rating()));
            ui.label(RichText::new(rating).font(theme::bold(24.0)));
            explain(
                ui,
                &format!("{solved} of {tried} solved · best streak {}", history.best_streak()),
            );
        })
    };
    egui::Sides::new().height(52.0).shrink_left().show(ui, text, |ui| {
        let size = vec2(90.0, 36.0);
        if ui.add(primary(ui, strong("Solve")).min_size(size)).clicked() {
            out.start(Plan::Puzzles { file: None, theme: None });
        }
        let streak = ui.add(Button::new("Streak").min_size(size));
        if streak.on_hover_text("Ever harder puzzles, until you fail one").clicked() {
            out.start(Plan::Streak);
        }
    });
}

fn progress(ui: &mut Ui, job: &Job, out: &mut Output) {
    let (name, is_search) = (file_name(&job.path), job.what == FileUse::FindPuzzles);
    let (title, detail) = match is_search {
        true => (
            format!("Looking for puzzles in {name}"),
            format!("{} so far", count(job.found, "puzzle")),
        ),
        false => (format!("Reading {name}"), format!("{:.0}%", 100.0 * job.share)),
    };
    row(ui, &title, &detail, |ui| {
        if ui.button(if is_search && job.found > 0 { "Solve these" } else { "Cancel" }).clicked() {
            out.train(TrainingAction::StopJob);
        }
    });
    let bar = ProgressBar::new(job.share).desired_height(space::XS).fill(Palette::of(ui).accent);
    ui.add(bar).accessible_name(title);
}
