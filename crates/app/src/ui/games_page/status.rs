//! The line under the table: how many games there are, how far the index has got, and Undo.

use egui::{Label, ProgressBar, Sides, Ui};

use crate::model::library::{Change, LibraryAction, List, Progress};
use crate::model::{Action, Model};
use crate::ui::Output;
use crate::ui::theme::{Palette, space};
use crate::ui::widgets::caption;
use crate::words;

pub(super) fn show(ui: &mut Ui, list: &List, model: &Model, out: &mut Output) {
    let mut text = count(list);
    if list.selected_count() > 1 {
        text += &format!(", {} selected", words::grouped(list.selected_count()));
    }
    let text = match trouble(list) {
        Some(trouble) => caption(format!("{text}. {trouble}")).color(Palette::of(ui).warning),
        None => caption(text),
    };
    let label = |ui: &mut Ui| ui.add(Label::new(text).truncate());
    Sides::new().shrink_left().show(ui, label, |ui| {
        progress(ui, list, out);
        let name = match model.library().undoable() {
            None => return,
            Some(Change::Delete) => "Undo deleting",
            Some(Change::Reorder(_)) => "Undo reordering",
            Some(Change::CopyTo(_)) => "Undo adding",
            Some(Change::MoveTo(_)) => "Undo moving",
        };
        if ui.button(name).clicked() {
            out.act(Action::Library(LibraryAction::Undo));
        }
    });
}

/// For a layout from the right.
pub fn progress(ui: &mut Ui, list: &List, out: &mut Output) {
    match list.progress {
        Progress::Reading(done) if done > 0.0 => {
            if ui.button("Stop").accessible_name("Stop reading").clicked() {
                out.act(Action::Library(LibraryAction::StopReading(list.path.clone())));
            }
            ui.add(ProgressBar::new(done).desired_width(64.0).desired_height(space::S))
                .accessible_name("Reading the file");
        }
        Progress::Stopped if ui.button("Read the rest").clicked() => {
            out.act(Action::Library(LibraryAction::Changed(list.path.clone())));
        }
        _ => {}
    }
}

pub fn count(list: &List) -> String {
    let all = words::games(list.total());
    match list.progress {
        Progress::Missing | Progress::Failed(_) => String::new(),
        _ if list.listing().is_none() => "Reading…".into(),
        _ if !list.is_answered() => "Searching…".into(),
        _ if list.len() == list.total() => all,
        _ => format!("{} of {all}", words::grouped(list.len())),
    }
}

fn trouble(list: &List) -> Option<String> {
    let index = list.index()?;
    let damage = index.damage().map(|it| format!("The rest cannot be read: {it}"));
    let unkept = index.cache_failure().map(|it| format!("The index is not kept. {it}"));
    list.listing().and_then(|listing| listing.failure.clone()).or(damage).or(unkept)
}
