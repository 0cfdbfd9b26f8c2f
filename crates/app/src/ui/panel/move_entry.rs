//! Typing one move, with completion, or many. The field stays open, so a whole game can be typed.

use egui::text::{CCursor, CCursorRange};
use egui::{Button, Color32, Id, Key, Label, RichText, TextEdit, Ui};
use tabiya_core::{GameResult, Move, NodeId};

use crate::model::board::BoardAction;
use crate::model::board::exercise::ExerciseAction;
use crate::model::board::moves::Hand;
use crate::model::board::scoresheet::Correction;
use crate::model::document::Step;
use crate::model::moves::{completions, move_at, numbered};
use crate::model::typed::{self, Typed};
use crate::ui::theme::{Palette, size, space};
use crate::ui::widgets::{field, focus_once};
use crate::ui::{Output, View, announce};

const COMPLETIONS_SHOWN: usize = 8;
/// Several times the longest game. The field lays all of its text out at every key.
const MOST_LETTERS: usize = 20_000;

pub struct MoveEntry {
    text: String,
    /// Why Enter did not make every move, or what was odd about them.
    complaint: Option<String>,
    wants_focus: bool,
    /// It was opened for a correction, and closes with it.
    is_for_correction: bool,
    /// While a move is corrected: what was in the field, such as the moves after an illegal one.
    set_aside: Option<String>,
}

impl Default for MoveEntry {
    fn default() -> MoveEntry {
        MoveEntry {
            text: String::new(),
            complaint: None,
            wants_focus: true,
            is_for_correction: false,
            set_aside: None,
        }
    }
}

impl MoveEntry {
    pub fn for_correction() -> MoveEntry {
        MoveEntry { is_for_correction: true, ..MoveEntry::default() }
    }

    pub fn focus(&mut self) {
        self.wants_focus = true;
    }

    /// Returns whether the field stays open.
    pub fn show(&mut self, ui: &mut Ui, view: View, out: &mut Output) -> bool {
        let request = request(view);
        self.make_way(request.is_some(), out);
        if self.is_for_correction && request.is_none() && self.complaint.is_none() {
            return false;
        }
        if let Some(request) = &request {
            remark(ui, request, Palette::of(ui).link);
        }
        let id = focus_once(ui, "move", &mut self.wants_focus);
        let hint = match view.board.is_analysis() && request.is_none() {
            true => "e4 e5 Nf3, then Enter",
            false => "Nf3 or g1f3, then Enter",
        };
        let input = field(&mut self.text).id(id).hint_text(hint).char_limit(MOST_LETTERS);
        let response = ui.add(input.desired_width(f32::INFINITY)).accessible_name("Move");
        if response.changed() {
            self.is_for_correction &= self.complaint.take().is_none() || request.is_some();
        }
        let (position, text) = (&view.board.shown().0, self.text.trim());
        let may_move = view.board.hand(view.settings) == Hand::Move;
        let is_bare = !text.is_empty() && !text.contains([' ', '!', '?', '{', '.']);
        let moves = if is_bare && may_move { completions(position, text) } else { Vec::new() };

        let entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let mut chosen = None;
        match moves[..] {
            _ if entered && text.is_empty() && view.board.exercise().is_some() => {
                out.on_board(BoardAction::Exercise(ExerciseAction::GoOn));
            }
            _ if !entered || text.is_empty() => {}
            _ if !may_move => self.complaint = Some("It is not your move.".into()),
            [only] => chosen = Some(only),
            [_, _, ..] => self.complaint = Some("Which of these?".into()),
            [] if view.board.is_analysis() => {
                if self.enter_all(view, out) {
                    select_first_word(ui, id, &self.text);
                }
            }
            [] => match position.parse_san(text) {
                Ok(mv) => chosen = Some(mv),
                Err(_) if text.contains(' ') => {
                    self.complaint = Some("One move at a time here.".into())
                }
                Err(error) => self.complaint = Some(error.to_string()),
            },
        }
        if let Some(complaint) = &self.complaint {
            remark(ui, complaint, Palette::of(ui).danger);
        }
        if let Some(mv) = chosen.or(choices(ui, &moves, view)) {
            out.on_board(BoardAction::Move(mv));
            (self.text, self.complaint, self.wants_focus) = (String::new(), None, true);
        }
        if entered {
            response.request_focus();
        }
        let is_left = ui.input(|input| input.key_pressed(Key::Escape));
        if is_left {
            out.on_board(BoardAction::StopCorrecting);
        }
        // Moves that wait here are nowhere else.
        let waiting = self.set_aside.as_ref().unwrap_or(&self.text);
        !is_left || waiting.trim().contains(' ')
    }

    /// Empties the field for a correction, and brings its moves back afterwards.
    fn make_way(&mut self, is_correcting: bool, out: &mut Output) {
        if is_correcting && self.set_aside.is_none() {
            (self.set_aside, self.complaint) = (Some(std::mem::take(&mut self.text)), None);
        } else if let Some(text) = self.set_aside.take_if(|_| !is_correcting)
            && !text.is_empty()
        {
            self.complaint = Some("These moves still wait. Enter adds them at the end.".into());
            (self.text, self.wants_focus) = (text, true);
            out.on_board(BoardAction::Look(Step::End));
        }
    }

    /// Makes the moves up to the first mistake, and leaves the rest to be put right. Returns whether
    /// the text now starts with that mistake.
    fn enter_all(&mut self, view: View, out: &mut Output) -> bool {
        let is_chess960 = view.document.game().is_chess960();
        let Typed { game, rest, remark } =
            typed::read(view.document.position(), is_chess960, &self.text);
        let root = &game[NodeId::ROOT];
        let says_something = !root.children().is_empty()
            || !root.notes().is_empty()
            || game.result() != GameResult::Unfinished;
        if view.board.correction().is_some() && !rest.is_empty() {
            // Half a correction would replace other moves than were meant.
            self.complaint = remark;
            return false;
        }
        let starts_with_mistake = game.fault().is_some();
        if says_something {
            out.on_board(BoardAction::Enter(Box::new(game)));
        }
        (self.text, self.complaint) = (rest, remark);
        starts_with_mistake
    }
}

/// So that the next letters take its place.
fn select_first_word(ui: &Ui, field: Id, text: &str) {
    let end = text.chars().take_while(|&letter| letter != ' ').count();
    let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(end))));
    state.store(ui.ctx(), field);
}

/// What the correction under way asks for.
fn request(view: View) -> Option<String> {
    let ((kind, target), game) = (view.board.correction()?, view.document.game());
    let name = move_at(game, target).map(|(before, mv)| numbered(before, mv))?;
    Some(match kind {
        Correction::Replace => format!("Make the move that replaces {name}. Esc cancels."),
        Correction::Insert if game[target].parent() == Some(view.document.cursor()) => {
            format!("Make the two moves that come before {name}. Esc cancels.")
        }
        Correction::Insert => {
            format!("Now make {}'s move. Esc cancels.", view.document.position().turn())
        }
    })
}

fn remark(ui: &mut Ui, text: &str, color: Color32) {
    announce(&ui.add(Label::new(RichText::new(text).size(size::SMALL).color(color)).wrap()));
}

/// Returns the move that was clicked.
fn choices(ui: &mut Ui, moves: &[Move], view: View) -> Option<Move> {
    let mut clicked = None;
    if !moves.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = space::S;
            ui.spacing_mut().item_spacing = egui::Vec2::splat(space::XS);
            for &mv in moves.iter().take(COMPLETIONS_SHOWN) {
                if ui.add(Button::new(view.board.shown().0.san(mv))).clicked() {
                    clicked = Some(mv);
                }
            }
        });
    }
    clicked
}
