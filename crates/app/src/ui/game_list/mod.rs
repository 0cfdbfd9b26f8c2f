//! The games of a file, to filter, sort and choose from.

mod filters;
mod scroll;
mod table;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use egui::{Align, Context, Label, Layout, ProgressBar, Ui, vec2};

use self::filters::Filters;
use self::table::Table;
use super::theme::{CONTROL_HEIGHT, Palette, space};
use super::widgets::caption;
use tabiya_library::Locator;
use tabiya_library::list::{Index, Listing, Progress, Query};

pub struct GameList {
    path: PathBuf,
    ctx: Context,
    index: Index,
    query: Query,
    filters: Filters,
    table: Table,
}

impl GameList {
    /// Starts to read the file, on a thread that ends when the list is dropped.
    pub fn open(path: impl Into<PathBuf>, ctx: Context) -> GameList {
        let (path, query) = (path.into(), Query::default());
        let index = index(&path, &query, &ctx);
        GameList { path, ctx, index, query, filters: Filters::default(), table: Table::default() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads the file again, and keeps the filters, the order and the place.
    pub fn reload(&mut self) {
        self.index = index(&self.path, &self.query, &self.ctx);
    }

    /// Fills the room that `ui` has. Returns the game that the user chose.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Locator> {
        let listing = self.index.listing();
        let asked = self.query.clone();
        let mistake = self.filters.show(ui, &mut self.query.filter);

        let status_height = CONTROL_HEIGHT + ui.spacing().item_spacing.y;
        let size = (ui.available_size() - vec2(0.0, status_height)).max(vec2(0.0, 0.0));
        let (_, area) = ui.allocate_space(size);
        let chosen = self.table.show(ui, area, &listing, &mut self.query.sort);
        self.status(ui, &listing, mistake);

        if self.query != asked {
            self.index.ask(self.query.clone());
            self.table = Table::default();
        }
        // A row of an earlier answer is not what Enter was pressed for.
        chosen.filter(|_| listing.query == asked)
    }

    fn status(&mut self, ui: &mut Ui, listing: &Listing, mistake: Option<&str>) {
        let danger = Palette::of(ui).danger;
        let size = vec2(ui.available_width(), CONTROL_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            let mut text = caption(count(listing));
            match &listing.progress {
                Progress::Reading(done) => {
                    if ui.button("Stop reading").clicked() {
                        self.index.cancel();
                    }
                    ui.add(ProgressBar::new(*done).desired_width(120.0).desired_height(space::S));
                }
                Progress::Cancelled => {
                    if ui.button("Read all").clicked() {
                        self.reload();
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
}

fn index(path: &Path, query: &Query, ctx: &Context) -> Index {
    let ctx = ctx.clone();
    Index::open(path.to_owned(), query.clone(), move || ctx.request_repaint())
}

fn count(listing: &Listing) -> String {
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
