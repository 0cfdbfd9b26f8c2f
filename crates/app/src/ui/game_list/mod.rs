//! The games of a file, to filter, sort and choose from.

mod filters;
pub mod scroll;
mod table;
#[cfg(test)]
mod tests;

use egui::{Align, Label, Layout, ProgressBar, Ui, vec2};
use tabiya_library::list::{Listing, Progress};

use self::filters::Filters;
use self::table::Table;
pub use self::table::result_text;
use super::Output;
use super::theme::{CONTROL_HEIGHT, Palette, space};
use super::widgets::caption;
use crate::model::Action;
use crate::model::boards::Placement;
use crate::model::files::FileAction;
use crate::model::library::{LibraryAction, List};

#[derive(Default)]
pub struct GameList {
    filters: Filters,
    table: Table,
}

impl GameList {
    /// Fills the room that `ui` has. "My games" need not exist yet.
    pub fn show(&mut self, ui: &mut Ui, list: &List, is_mine: bool, out: &mut Output) {
        let List { path, query: asked, listing } = list;
        if is_mine && listing.total() == 0 && !matches!(listing.progress, Progress::Reading(_)) {
            ui.centered_and_justified(|ui| {
                ui.weak("No games yet. Every game that you play is kept here.")
            });
            return;
        }
        let mut query = asked.clone();
        let mistake = self.filters.show(ui, &mut query.filter);

        let status_height = CONTROL_HEIGHT + ui.spacing().item_spacing.y;
        let size = (ui.available_size() - vec2(0.0, status_height)).max(vec2(0.0, 0.0));
        let (_, area) = ui.allocate_space(size);
        // A row of an earlier answer is not what Enter was pressed for.
        let chosen =
            self.table.show(ui, area, listing, &mut query.sort).filter(|_| listing.query == *asked);
        status(ui, list, mistake, out);

        if query != *asked {
            out.act(Action::Library(LibraryAction::Ask(path.clone(), query)));
            self.table = Table::default();
        } else if chosen.is_some() {
            out.act(Action::File(FileAction::Open(path.clone(), chosen, Placement::NewTab)));
        }
    }
}

fn status(ui: &mut Ui, list: &List, mistake: Option<&str>, out: &mut Output) {
    let listing = &list.listing;
    let danger = Palette::of(ui).danger;
    let size = vec2(ui.available_width(), CONTROL_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let mut text = caption(count(listing));
        match &listing.progress {
            Progress::Reading(done) => {
                if ui.button("Stop reading").clicked() {
                    out.act(Action::Library(LibraryAction::StopReading(list.path.clone())));
                }
                ui.add(ProgressBar::new(*done).desired_width(120.0).desired_height(space::S));
            }
            Progress::Cancelled => {
                if ui.button("Read all").clicked() {
                    out.act(Action::Library(LibraryAction::Changed(list.path.clone())));
                }
                text = caption(format!("{} read before stopping", count(listing)));
            }
            Progress::Failed(cause) => {
                text = caption(format!("Cannot read the file: {cause}")).color(danger);
            }
            Progress::Complete => {}
        }
        let text = mistake.map_or(text, |mistake| caption(mistake).color(danger));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(text).truncate());
        });
    });
}

pub fn count(listing: &Listing) -> String {
    let noun = if listing.total() == 1 { "game" } else { "games" };
    let all = format!("{} {noun}", grouped(listing.total()));
    if listing.len() == listing.total() {
        all
    } else {
        format!("{} of {all}", grouped(listing.len()))
    }
}

/// `1,234,567`
fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
