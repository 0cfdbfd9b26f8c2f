//! The Games section: the user's collections, a table of one's games, and a preview.

mod columns;
mod filters;
mod preview;
mod sources;
pub mod status;
mod table;
mod tools;

use std::path::PathBuf;

use egui::{CentralPanel, Frame, Label, Margin, Panel, RichText, Sides, Ui};

use self::filters::Filters;
use self::preview::Preview;
use self::table::Table;
use super::board::BoardWidget;
use super::theme::space;
use super::widgets::{Icon, card, icon_menu};
use super::{Memo, Output};
use crate::model::Model;
use crate::model::library::{List, Progress};
use crate::words;

/// From this width on, the collections have a column of their own.
const WIDE: f32 = 940.0;
const SOURCES_WIDTH: f32 = 176.0;

#[derive(Default)]
pub struct GamesPage {
    filters: Filters,
    table: Memo<PathBuf, Table>,
    preview: Preview,
}

impl GamesPage {
    /// Without `has_keys`, a dialog or a menu has them.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        board: &mut BoardWidget,
        has_keys: bool,
        model: &Model,
        out: &mut Output,
    ) {
        let Some(list) = model.library().list(model.library().shown()) else { return };
        let (room, is_wide) = (ui.available_size(), ui.available_width() >= WIDE);
        if is_wide {
            let frame = card(ui).outer_margin(Margin { right: space::S as i8, ..Margin::ZERO });
            let panel = fixed(Panel::left("collections")).exact_size(SOURCES_WIDTH);
            panel.frame(frame).show(ui, |ui| sources::column(ui, model, out));
        }
        CentralPanel::no_frame().frame(card(ui)).show(ui, |ui| {
            heading(ui, list, is_wide, model, out);
            if let Some(text) = emptiness(list, model) {
                fixed(Panel::bottom("status")).show(ui, |ui| status::show(ui, list, model, out));
                ui.centered_and_justified(|ui| {
                    ui.add(Label::new(RichText::new(text).weak()).wrap())
                });
                return;
            }
            self.filters.show(ui, list, has_keys, model, out);
            let width = (room.x * 0.27).min(room.y * 0.55).clamp(150.0, 440.0).round();
            let frame = Frame::new().inner_margin(Margin { left: space::XS as i8, ..Margin::ZERO });
            let ply = fixed(Panel::right("preview"))
                .exact_size(width)
                .frame(frame)
                .show(ui, |ui| self.preview.show(ui, board, list, has_keys, model, out));
            fixed(Panel::bottom("status")).show(ui, |ui| status::show(ui, list, model, out));
            let table = self.table.get(list.path.clone(), Table::default);
            table.show(ui, list, ply.inner, has_keys, model, out);
        });
    }
}

fn fixed(panel: Panel) -> Panel {
    panel.resizable(false).show_separator_line(false).min_size(0.0).frame(Frame::new())
}

fn heading(ui: &mut Ui, list: &List, is_wide: bool, model: &Model, out: &mut Output) {
    let mut chosen = Output::default();
    let title = |ui: &mut Ui| match is_wide {
        true => {
            let title = ui.add(Label::new(RichText::new(words::collection(&list.path)).heading()));
            title.on_hover_text(list.path.display().to_string());
        }
        false => sources::menu(ui, model, &mut chosen),
    };
    Sides::new().shrink_left().truncate().show(ui, title, |ui| {
        icon_menu(ui, Icon::Ellipsis, "More for this collection", |ui| {
            tools::collection_menu(ui, list, model, out);
        });
        tools::buttons(ui, list, model, out);
    });
    out.actions.append(&mut chosen.actions);
    out.commands.append(&mut chosen.commands);
}

/// What stands in place of the table, if there are no games.
fn emptiness<'a>(list: &'a List, model: &Model) -> Option<&'a str> {
    let has_none = list.index().is_some_and(|index| index.is_empty());
    match &list.progress {
        Progress::Missing | Progress::Complete
            if list.path == model.my_games().path() && (has_none || list.index().is_none()) =>
        {
            Some("No games yet. Every game that you play is kept here.")
        }
        Progress::Missing => Some("The file is gone, or its drive is not connected."),
        Progress::Failed(cause) => Some(cause),
        Progress::Complete if has_none => {
            Some("No games yet. Choose “New game” above, or “Add to a collection…” for any game.")
        }
        _ => None,
    }
}
