//! What clicks and drags do to the draft.

use egui::{Key, PointerButton, Pos2};
use tabiya_core::{Piece, Square};

use crate::model::board::draft::Draft;
use crate::ui::board::{DRAG_THRESHOLD, Input, Place};

/// What a click on a square does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Move,
    Put(Piece),
    Erase,
}

#[derive(Clone, Copy, Debug, Default)]
enum Grip {
    #[default]
    Empty,
    /// Clicked with the move tool, and waiting for a second click.
    Selected(Square),
    /// `from` is empty for a piece out of the palette. `dragged_to` is, until the pointer moves.
    Holding { piece: Piece, from: Option<Square>, pressed_at: Pos2, dragged_to: Option<Pos2> },
    /// The button is down, and each square that the pointer crosses gets this.
    Sweeping(Option<Piece>),
}

#[derive(Default)]
pub struct Hand {
    pub tool: Tool,
    grip: Grip,
}

impl Hand {
    pub fn selected(&self) -> Option<Square> {
        match self.grip {
            Grip::Selected(square) => Some(square),
            _ => None,
        }
    }

    /// The piece being dragged, the square that it left, and where it is.
    pub fn dragged(&self) -> Option<(Piece, Option<Square>, Pos2)> {
        match self.grip {
            Grip::Holding { piece, from, dragged_to, .. } => Some((piece, from, dragged_to?)),
            _ => None,
        }
    }

    /// Esc puts down the piece in hand, and then the tool.
    pub fn keys(&self) -> &'static [Key] {
        match (self.tool, self.grip) {
            (Tool::Move, Grip::Empty) => &[],
            _ => &[Key::Escape],
        }
    }

    /// `palette` gives the piece that the palette shows at a point.
    pub fn handle(
        &mut self,
        input: Input,
        draft: &mut Draft,
        palette: impl Fn(Pos2) -> Option<Piece>,
    ) {
        match input {
            Input::Press(PointerButton::Primary, Place { square: Some(square), pos }, _) => {
                self.press(square, pos, draft);
            }
            Input::Press(PointerButton::Primary, Place { square: None, pos }, _) => {
                self.grip = palette(pos).map_or(Grip::Empty, |piece| holding(piece, None, pos));
            }
            Input::Press(PointerButton::Secondary, place, _) => {
                // With a piece in the hand, a right click only cancels.
                if matches!(std::mem::take(&mut self.grip), Grip::Empty) && place.square.is_some() {
                    self.grip = Grip::Sweeping(None);
                    self.track(place, draft);
                }
            }
            Input::Move(place) => self.track(place, draft),
            Input::Release(_, place, _) => self.release(place, draft),
            Input::Activate(square, _) => {
                self.press(square, Pos2::ZERO, draft);
                self.release(Place { pos: Pos2::ZERO, square: Some(square) }, draft);
            }
            Input::Key(_) if matches!(self.grip, Grip::Empty) => self.tool = Tool::Move,
            Input::Key(_) | Input::Interrupt => self.grip = Grip::Empty,
            Input::Press(..) => {}
        }
    }

    fn press(&mut self, square: Square, pos: Pos2, draft: &mut Draft) {
        let standing = draft.setup().board[square.index()];
        self.grip = match (self.tool, self.grip) {
            (Tool::Move, Grip::Selected(from)) if from != square => {
                draft.shift(from, square);
                Grip::Empty
            }
            (Tool::Move, Grip::Selected(_)) => Grip::Empty,
            (Tool::Move, _) => {
                standing.map_or(Grip::Empty, |piece| holding(piece, Some(square), pos))
            }
            (Tool::Put(piece), _) if standing != Some(piece) => Grip::Sweeping(Some(piece)),
            (Tool::Put(_) | Tool::Erase, _) => Grip::Sweeping(None),
        };
        self.track(Place { pos, square: Some(square) }, draft);
    }

    fn track(&mut self, place: Place, draft: &mut Draft) {
        match (&mut self.grip, place.square) {
            (Grip::Holding { pressed_at, dragged_to, .. }, _)
                if dragged_to.is_some() || pressed_at.distance(place.pos) >= DRAG_THRESHOLD =>
            {
                *dragged_to = Some(place.pos);
            }
            (Grip::Sweeping(piece), Some(square)) => draft.put(square, *piece),
            _ => {}
        }
    }

    fn release(&mut self, place: Place, draft: &mut Draft) {
        self.track(place, draft);
        match (std::mem::take(&mut self.grip), place.square) {
            (Grip::Holding { from: Some(from), dragged_to: None, .. }, _) => {
                self.grip = Grip::Selected(from);
            }
            (Grip::Holding { from: Some(from), .. }, Some(to)) => draft.shift(from, to),
            (Grip::Holding { from: Some(from), .. }, None) => draft.put(from, None),
            (Grip::Holding { piece, from: None, .. }, Some(to)) => draft.put(to, Some(piece)),
            _ => {}
        }
    }
}

fn holding(piece: Piece, from: Option<Square>, pressed_at: Pos2) -> Grip {
    Grip::Holding { piece, from, pressed_at, dragged_to: None }
}
