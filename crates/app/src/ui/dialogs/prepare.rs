//! "Prepare against…": whose games to explore.

use std::path::PathBuf;

use egui::{ComboBox, Context, Key, Label, Ui};
use tabiya_core::Color;

use super::{buttons, dialog, form_row};
use crate::model::files::{FileAction, Purpose};
use crate::model::library::explorer::{ExplorerAction, Source};
use crate::model::library::{LibraryAction, Search};
use crate::model::{Action, Model, Section};
use crate::ui::Output;
use crate::ui::name_field::{self, Names};
use crate::ui::widgets::{caption, focus_once, primary, segmented, strong};
use crate::words;

pub struct PrepareDialog {
    collection: PathBuf,
    player: String,
    /// The opponent's.
    color: Color,
    wants_focus: bool,
}

impl PrepareDialog {
    pub fn new(model: &Model) -> PrepareDialog {
        let library = model.library();
        let collection = match library.explorer().source() {
            _ if model.section() == Section::Games => library.shown(),
            Source::Collection(path) => path,
            _ => model.settings().collections.last().map_or(library.shown(), PathBuf::as_path),
        };
        let list = library.list(collection).filter(|_| model.section() == Section::Games);
        let Search { player, color, .. } = list.map(|it| it.search.clone()).unwrap_or_default();
        let color = color.unwrap_or(Color::Black);
        PrepareDialog { collection: collection.into(), player, color, wants_focus: true }
    }

    pub fn show(&mut self, ctx: &Context, model: &Model, out: &mut Output) -> bool {
        dialog(ctx, "Prepare against", 420.0, |ui| {
            form_row(ui, "Games from", |ui| self.collections(ui, model));
            form_row(ui, "They have", |ui| {
                segmented(ui, &mut self.color, &[(Color::White, "White"), (Color::Black, "Black")]);
            });
            let mut accepted = false;
            form_row(ui, "Opponent", |ui| {
                let id = focus_once(ui, "opponent", &mut self.wants_focus);
                let names = Names { library: model.library(), path: &self.collection };
                let field = name_field::show(
                    ui,
                    id,
                    &mut self.player,
                    names,
                    |it| it.desired_width(f32::INFINITY),
                    out,
                );
                let field = field.accessible_name("The opponent's name");
                accepted = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            });
            if model.settings().collections.is_empty() {
                ui.add(
                    Label::new(caption("Open a PGN file that holds your opponent's games.")).wrap(),
                );
            }
            let has_name = !self.player.trim().is_empty();
            buttons(ui, |ui| {
                accepted |= ui.add_enabled(has_name, primary(ui, strong("Prepare"))).clicked();
                if ui.button("Open a file…").clicked() {
                    out.act(Action::File(FileAction::Pick(Purpose::Collection)));
                    ui.close();
                }
            });
            if accepted && has_name {
                let search = Search {
                    player: self.player.clone(),
                    color: Some(self.color),
                    ..Search::default()
                };
                let open = ExplorerAction::Open(self.collection.clone(), search.into());
                out.act(Action::Library(LibraryAction::Explorer(open)));
                ui.close();
            }
        })
    }

    fn collections(&mut self, ui: &mut Ui, model: &Model) {
        let combo = ComboBox::from_id_salt("collection").width(ui.available_width()).truncate();
        let shown = combo.selected_text(words::collection(&self.collection)).show_ui(ui, |ui| {
            for path in model.library().collections(model.settings()) {
                ui.selectable_value(&mut self.collection, path.into(), words::collection(path));
            }
        });
        shown.response.accessible_name("Games from");
    }
}
