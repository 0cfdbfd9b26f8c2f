//! The user's mistakes, the newest first.

use egui::{ScrollArea, Sides, Ui};
use tabiya_study::history::Event;
use tabiya_study::mistake::Mistake;
use tabiya_study::moves::numbered;
use tabiya_study::session::Plan;

use super::{ROW, count, explain, row, row_button};
use crate::model::export::Material;
use crate::model::training::{Training, TrainingAction};
use crate::ui::Output;
use crate::ui::widgets::{Icon, icon_button, primary_button};

const NONE_YET: &str = "Play a game, or import some and review them. Each mistake of yours that has \
    a clear answer then comes here by itself, and is set again until you know it.";

pub fn show(ui: &mut Ui, training: &Training, out: &mut Output) {
    let mistakes: Vec<_> = training.history().mistakes().collect();
    let title = if mistakes.is_empty() {
        "No mistakes yet".into()
    } else {
        count(mistakes.len(), "mistake")
    };
    Sides::new().show(
        ui,
        |ui| ui.heading(title),
        |ui| {
            if !mistakes.is_empty() && primary_button(ui, "Drill them").clicked() {
                out.start(Plan::Drill { reason: None, theme: None });
            }
            if !mistakes.is_empty() && ui.button("Worksheet…").clicked() {
                out.export(Material::Mistakes(mistakes.iter().copied().cloned().collect()));
            }
            if let Some(item) = training.dropped()
                && ui.button("Bring back the dropped one").clicked()
            {
                out.train(TrainingAction::Record(Event::Restore { item }));
            }
        },
    );
    if mistakes.is_empty() {
        return explain(ui, NONE_YET);
    }
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, mistakes.len(), |ui, rows| {
        mistakes[rows].iter().for_each(|mistake| mistake_row(ui, mistake, training, out));
    });
}

fn mistake_row(ui: &mut Ui, mistake: &Mistake, training: &Training, out: &mut Output) {
    let (item, today) = (mistake.item(), training.today());
    let played = numbered(&mistake.position(), &[mistake.played()]);
    let title = mistake.reason.map_or(played.clone(), |reason| format!("{played} · {reason}"));
    let when = match training.history().schedule().card(item) {
        None => "New".into(),
        Some(card) if card.is_due(today) => "Due".into(),
        Some(card) => format!("Due in {}", count(card.due.since(today) as usize, "day")),
    };
    let detail = [when.as_str(), &mistake.game.title].join(" · ");
    row(ui, &title, detail.trim_end_matches([' ', '·']), |ui| {
        if icon_button(ui, Icon::Trash2, &format!("Drop {played}")).clicked() {
            out.train(TrainingAction::Record(Event::Drop { item }));
        }
        if row_button(ui, "Game", &played) {
            out.train(TrainingAction::OpenGame(item));
        }
        if row_button(ui, "Try", &played) {
            out.start(Plan::Item(item));
        }
    });
}
