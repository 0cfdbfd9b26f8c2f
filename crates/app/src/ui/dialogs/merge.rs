//! Merging pasted moves or games into the game on the board.

use egui::{Context, Label, ScrollArea, TextEdit};
use tabiya_library::collection;

use super::{buttons, dialog};
use crate::model::board::edit::Edit;
use crate::model::board::{Board, BoardAction};
use crate::ui::Output;
use crate::ui::theme::Palette;
use crate::ui::widgets::{caption, focus_once, primary, strong};
use crate::words;

/// A text field lays out all that it holds.
const LONGEST_TEXT: usize = 200_000;

pub struct MergeDialog {
    text: String,
    mistake: Option<String>,
    wants_focus: bool,
}

impl MergeDialog {
    pub fn new() -> MergeDialog {
        MergeDialog { text: String::new(), mistake: None, wants_focus: true }
    }

    pub fn show(&mut self, ctx: &Context, board: &Board, out: &mut Output) -> bool {
        dialog(ctx, "Merge as variations", 480.0, |ui| {
            let help =
                "Paste games, or moves that start at the move on the board or at the beginning.";
            ui.add(Label::new(caption(help)).wrap());
            let id = focus_once(ui, "merged text", &mut self.wants_focus);
            ScrollArea::vertical().max_height(180.0).min_scrolled_height(180.0).show(ui, |ui| {
                let field = TextEdit::multiline(&mut self.text).id(id).desired_rows(8);
                if ui
                    .add(field.desired_width(f32::INFINITY))
                    .accessible_name("Moves or games")
                    .changed()
                {
                    self.mistake = None;
                }
            });
            if self.text.len() > LONGEST_TEXT {
                self.text.clear();
                let advice =
                    "That is too long. Paste it in the Games section, and merge from there";
                self.mistake = Some(advice.into());
            }
            if let Some(mistake) = &self.mistake {
                ui.add(
                    Label::new(caption(words::sentence(mistake)).color(Palette::of(ui).danger))
                        .wrap(),
                );
            }
            buttons(ui, |ui| {
                if ui
                    .add_enabled(!self.text.trim().is_empty(), primary(ui, strong("Merge")))
                    .clicked()
                {
                    let (mut game, at) =
                        (board.document().game().clone(), board.document().cursor());
                    self.mistake = collection::merge_text(&mut game, at, &self.text).err();
                    if self.mistake.is_none() {
                        out.on_board(BoardAction::Edit(Edit::MergeText(self.text.clone())));
                        ui.close();
                    }
                }
            });
        })
    }
}
