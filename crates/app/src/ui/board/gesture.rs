//! What the user is in the middle of: selecting, dragging, drawing or promoting.

use egui::{Key, Modifiers, PointerButton, Pos2};
use tabiya_core::{Brush, Piece, Role, Shape, Square};
use tabiya_diagram::BoardView;

use super::grid;
use super::input::{Input, Place};
use super::motion::Motion;
use super::promotion::{self, Promotion};

/// A press that moves fewer points than this is a click.
pub const DRAG_THRESHOLD: f32 = 4.0;

/// What the board reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardEvent {
    /// `to` is one of the targets of `from`.
    Move { from: Square, to: Square, promotion: Option<Role> },
    /// The user drew this, which may mean to remove or recolour it.
    Shape(Shape),
    /// The user wants the premove dropped, or clicked an empty square to be rid of the shapes.
    Cancel,
}

/// A piece, and the square that it was picked up from.
#[derive(Clone, Copy, Debug)]
pub struct Picked {
    pub from: Square,
    pub piece: Piece,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Gesture {
    #[default]
    Idle,
    Selected(Picked),
    /// The button is down on a piece. `dragged_to` stays empty until the pointer has really moved.
    Holding {
        picked: Picked,
        pressed_at: Pos2,
        dragged_to: Option<Place>,
        was_selected: bool,
    },
    /// The right button is down. If that press cancelled something, a mere click draws no circle.
    Drawing {
        from: Square,
        to: Option<Square>,
        brush: Brush,
        cancelled: bool,
    },
    Promoting(Promotion),
}

impl Gesture {
    pub fn selected(&self) -> Option<Picked> {
        match *self {
            Self::Selected(picked) | Self::Holding { picked, .. } => Some(picked),
            _ => None,
        }
    }

    pub fn dragged(&self) -> Option<(Picked, Place)> {
        match *self {
            Self::Holding { picked, dragged_to, .. } => Some((picked, dragged_to?)),
            _ => None,
        }
    }

    /// The shape that letting go now would draw.
    pub fn sketch(&self) -> Option<Shape> {
        match *self {
            Self::Drawing { from, to: Some(to), brush, cancelled } if from != to || !cancelled => {
                Some(Shape { from, to, brush })
            }
            _ => None,
        }
    }

    pub fn wants_key(&self, key: Key) -> bool {
        match self {
            Self::Idle => false,
            Self::Promoting(_) => key == Key::Escape || promotion::role_of(key).is_some(),
            _ => key == Key::Escape,
        }
    }

    /// Gives up if the position has changed so that the gesture no longer makes sense.
    pub fn follow(&mut self, view: &BoardView) {
        let stands = |Picked { from, piece }| view.movable(from) == Some(piece);
        let makes_sense = match *self {
            Self::Promoting(Promotion { pawn, to }) => {
                stands(pawn) && view.targets[pawn.from.index()].promotions.contains(to)
            }
            _ => self.selected().is_none_or(stands),
        };
        if !makes_sense {
            *self = Self::Idle;
        }
    }

    pub fn handle(
        &mut self,
        input: Input,
        view: &BoardView,
        motion: &mut Motion,
    ) -> Option<BoardEvent> {
        use PointerButton::{Primary, Secondary};
        match (*self, input) {
            (Self::Promoting(promotion), _) => self.promote(promotion, input, view, motion),
            (_, Input::Press(Primary, place, modifiers)) => self.press(place, modifiers, view),
            (_, Input::Press(Secondary, place, modifiers)) => {
                self.start_drawing(place, modifiers, view)
            }
            (_, Input::Move(place)) => {
                self.track(place);
                None
            }
            (
                Self::Holding { picked, was_selected, .. },
                Input::Release(Primary, place, modifiers),
            ) => {
                self.track(place);
                if self.dragged().is_some() && place.square != Some(picked.from) {
                    return self.let_go(picked, place, modifiers, view, motion);
                }
                *self = if was_selected { Self::Idle } else { Self::Selected(picked) };
                None
            }
            (Self::Drawing { .. }, Input::Release(Secondary, place, _)) => {
                self.track(place);
                std::mem::take(self).sketch().map(BoardEvent::Shape)
            }
            (_, Input::Activate(square, modifiers)) => self.click(square, modifiers, view),
            (_, Input::Key(Key::Escape))
            | (Self::Holding { .. } | Self::Drawing { .. }, Input::Interrupt) => {
                *self = Self::Idle;
                None
            }
            _ => None,
        }
    }

    fn track(&mut self, place: Place) {
        match self {
            Self::Holding { pressed_at, dragged_to, .. }
                if dragged_to.is_some() || pressed_at.distance(place.pos) >= DRAG_THRESHOLD =>
            {
                *dragged_to = Some(place);
            }
            Self::Drawing { to, .. } => *to = place.square,
            _ => {}
        }
    }

    fn press(
        &mut self,
        place: Place,
        modifiers: Modifiers,
        view: &BoardView,
    ) -> Option<BoardEvent> {
        let Some(square) = place.square else {
            *self = Self::Idle;
            return None;
        };
        // Whether pressing the selected piece deselects it or drags it shows only on release.
        let was_selected = self.selected().is_some_and(|picked| picked.from == square);
        let event = if was_selected { None } else { self.click(square, modifiers, view) };
        if let Some(picked) = self.selected() {
            *self = Self::Holding { picked, pressed_at: place.pos, dragged_to: None, was_selected };
        }
        event
    }

    fn click(
        &mut self,
        square: Square,
        modifiers: Modifiers,
        view: &BoardView,
    ) -> Option<BoardEvent> {
        match (std::mem::take(self).selected(), view.movable(square)) {
            (Some(picked), _) if picked.from == square => None,
            (Some(picked), _) if view.allows(picked.from, square) => {
                self.play(picked, square, modifiers, view)
            }
            (_, Some(piece)) => {
                *self = Self::Selected(Picked { from: square, piece });
                None
            }
            (None, None) if view.pieces[square.index()].is_none() && !view.shapes.is_empty() => {
                Some(BoardEvent::Cancel)
            }
            (_, None) => cancel_premove(view),
        }
    }

    fn let_go(
        &mut self,
        picked: Picked,
        place: Place,
        modifiers: Modifiers,
        view: &BoardView,
        motion: &mut Motion,
    ) -> Option<BoardEvent> {
        *self = Self::Idle;
        let Some(to) = place.square.filter(|&to| view.allows(picked.from, to)) else {
            return cancel_premove(view);
        };
        if !view.premoving {
            motion.release(picked.from, grid::centre(to, view.bottom));
        }
        self.play(picked, to, modifiers, view)
    }

    fn play(
        &mut self,
        picked: Picked,
        to: Square,
        modifiers: Modifiers,
        view: &BoardView,
    ) -> Option<BoardEvent> {
        let promotes = view.targets[picked.from.index()].promotions.contains(to);
        if promotes && (!view.auto_queen || modifiers.command) {
            *self = Self::Promoting(Promotion { pawn: picked, to });
            return None;
        }
        Some(BoardEvent::Move { from: picked.from, to, promotion: promotes.then_some(Role::Queen) })
    }

    fn promote(
        &mut self,
        promotion: Promotion,
        input: Input,
        view: &BoardView,
        motion: &mut Motion,
    ) -> Option<BoardEvent> {
        let role = match input {
            Input::Press(PointerButton::Primary, Place { square: Some(square), .. }, _)
            | Input::Activate(square, _) => promotion.role_on(square),
            Input::Key(key) => promotion::role_of(key),
            Input::Press(..) => None,
            Input::Release(..) | Input::Move(_) | Input::Interrupt => return None,
        };
        *self = Self::Idle;
        let (from, to) = (promotion.pawn.from, promotion.to);
        motion.release(from, grid::centre(to, view.bottom));
        role.map(|role| BoardEvent::Move { from, to, promotion: Some(role) })
    }

    fn start_drawing(
        &mut self,
        place: Place,
        modifiers: Modifiers,
        view: &BoardView,
    ) -> Option<BoardEvent> {
        let before = std::mem::take(self);
        let from = place.square.filter(|_| !matches!(before, Self::Holding { .. }))?;
        let brush = match (modifiers.shift || modifiers.ctrl, modifiers.alt || modifiers.mac_cmd) {
            (false, false) => Brush::Green,
            (true, false) => Brush::Red,
            (false, true) => Brush::Blue,
            (true, true) => Brush::Yellow,
        };
        let cancelled = before.selected().is_some() || view.premove.is_some();
        *self = Self::Drawing { from, to: Some(from), brush, cancelled };
        cancel_premove(view)
    }
}

fn cancel_premove(view: &BoardView) -> Option<BoardEvent> {
    view.premove.map(|_| BoardEvent::Cancel)
}
