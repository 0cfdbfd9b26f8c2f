//! Typing a move, with completion. The field stays open, so a whole game can be typed.

use egui::{Button, Key, Label, RichText, Ui};

use crate::model::board::BoardAction;
use crate::model::board::exercise::ExerciseAction;
use crate::model::board::moves::Hand;
use crate::model::moves::completions;
use crate::ui::View;
use crate::ui::theme::{Palette, size, space};
use crate::ui::widgets::{field, focus_once};
use crate::ui::{Output, announce};

const COMPLETIONS_SHOWN: usize = 8;

pub struct MoveEntry {
    text: String,
    /// Why Enter made no move.
    complaint: Option<String>,
    wants_focus: bool,
}

impl Default for MoveEntry {
    fn default() -> MoveEntry {
        MoveEntry { text: String::new(), complaint: None, wants_focus: true }
    }
}

impl MoveEntry {
    /// Returns whether the field stays open.
    pub fn show(&mut self, ui: &mut Ui, view: View, out: &mut Output) -> bool {
        let id = focus_once(ui, "move", &mut self.wants_focus);
        let input = field(&mut self.text).id(id).hint_text("Nf3 or g1f3, then Enter");
        let response = ui.add(input.desired_width(f32::INFINITY)).accessible_name("Move");
        if response.changed() {
            self.complaint = None;
        }
        let position = &view.board.shown().0;
        let typed = !self.text.trim().is_empty();
        let moves = if typed && view.board.hand(view.settings) == Hand::Move {
            completions(position, &self.text)
        } else {
            Vec::new()
        };
        let entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let mut chosen = None;
        match moves[..] {
            _ if entered && !typed && view.board.exercise().is_some() => {
                out.on_board(BoardAction::Exercise(ExerciseAction::GoOn));
            }
            _ if !(entered && typed) => {}
            _ if view.board.hand(view.settings) != Hand::Move => {
                self.complaint = Some("It is not your move.".into())
            }
            [only] => chosen = Some(only),
            [] => {
                self.complaint = position.parse_san(self.text.trim()).err().map(|e| e.to_string())
            }
            _ => self.complaint = Some("Which of these?".into()),
        }

        if let Some(complaint) = &self.complaint {
            let text = RichText::new(complaint).size(size::SMALL).color(Palette::of(ui).danger);
            announce(&ui.add(Label::new(text).wrap()));
        }
        if !moves.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().button_padding.x = space::S;
                ui.spacing_mut().item_spacing = egui::Vec2::splat(space::XS);
                for &mv in moves.iter().take(COMPLETIONS_SHOWN) {
                    chosen =
                        chosen.or(ui.add(Button::new(position.san(mv))).clicked().then_some(mv));
                }
            });
        }
        if let Some(mv) = chosen {
            out.on_board(BoardAction::Move(mv));
            *self = MoveEntry::default();
        }
        if entered {
            response.request_focus();
        }
        !ui.input(|input| input.key_pressed(Key::Escape))
    }
}
