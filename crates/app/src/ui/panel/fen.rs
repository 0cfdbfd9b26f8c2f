//! The position's FEN, to copy or to type over.

use egui::{Key, TextStyle, Ui};

use crate::model::Action;
use crate::model::board::draft::LONGEST_FEN;
use crate::model::boards::Placement;
use crate::model::files::FileAction;
use crate::ui::command::Command;
use crate::ui::theme::{CONTROL_HEIGHT, space};
use crate::ui::widgets::{Icon, caption, field, icon_button};
use crate::ui::{Output, View};

#[derive(Default)]
pub struct FenField {
    /// The board's FEN when the user began to type, and what they have made of it.
    typed: Option<(String, String)>,
}

impl FenField {
    pub fn show(&mut self, ui: &mut Ui, view: View, out: &mut Output) {
        let fen = view.document.position().fen();
        let mut text =
            self.typed.take().filter(|(old, _)| *old == fen).map_or(fen.clone(), |(_, text)| text);
        ui.spacing_mut().item_spacing.x = space::XS;
        ui.horizontal(|ui| {
            ui.label(caption("FEN"));
            let size = [ui.available_width() - CONTROL_HEIGHT - space::XS, CONTROL_HEIGHT];
            let input = field(&mut text)
                .id_salt(view.board.id())
                .font(TextStyle::Small)
                .char_limit(LONGEST_FEN);
            let response =
                ui.add_sized(size, input.align(egui::Align2::LEFT_CENTER)).accessible_name("FEN");
            if response.gained_focus() {
                // So that a paste replaces it.
                let mut state =
                    egui::TextEdit::load_state(ui.ctx(), response.id).unwrap_or_default();
                let ends = [0, text.chars().count()].map(egui::text::CCursor::new);
                state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
                state.store(ui.ctx(), response.id);
            }
            let pressed = |key| response.lost_focus() && ui.input(|input| input.key_pressed(key));
            if pressed(Key::Escape) {
                text.clone_from(&fen);
            } else if pressed(Key::Enter) && text != fen {
                // A game in the tab stays, and the position gets a tab of its own.
                let is_spare = view.document.is_blank() && view.document.home().is_none();
                let placement = if is_spare {
                    Placement::InsteadOf(view.board.id())
                } else {
                    Placement::NewTab
                };
                out.act(Action::File(FileAction::LoadFen(text.clone(), placement)));
            }
            response.on_hover_text("Type or paste a FEN, and press Enter");
            if icon_button(ui, Icon::Copy, "Copy FEN").clicked() {
                out.run(Command::CopyFen);
            }
        });
        self.typed = (text != fen).then_some((fen, text));
    }
}
