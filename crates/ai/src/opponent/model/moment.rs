//! A position together with the last few moves, which hold much of a person's attention.

use tabiya_core::{Move, Position, Role, Square};

/// A position, and how it came about.
#[derive(Clone, Copy)]
pub struct Moment {
    /// The position now.
    pub position: Position,
    /// Latest first, so even indices are the opponent's.
    pub(super) steps: [Option<Step>; Moment::REMEMBERED],
}

/// A move that was played.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub from: Square,
    pub to: Square,
    pub role: Role,
    pub captured: Option<Role>,
}

impl Step {
    pub fn new(position: &Position, mv: Move) -> Self {
        Self {
            from: mv.from(),
            to: mv.king_destination(),
            role: position.piece_at(mv.from()).map_or(Role::King, |piece| piece.role),
            captured: position.captured(mv),
        }
    }
}

impl Moment {
    /// How many of the last moves are kept.
    pub const REMEMBERED: usize = 4;

    /// A position with no past.
    pub fn new(position: Position) -> Self {
        Self { position, steps: [None; Self::REMEMBERED] }
    }

    /// The moment after the legal move `mv`. A null move leaves no past.
    pub fn after(&self, mv: Move) -> Self {
        if mv.is_null() {
            return Self::new(self.position.play_unchecked(mv));
        }
        let mut steps = self.steps;
        steps.rotate_right(1);
        steps[0] = Some(Step::new(&self.position, mv));
        Self { position: self.position.play_unchecked(mv), steps }
    }

    /// Whether `mv` captures the piece that has just captured.
    pub fn is_recapture(&self, mv: Move) -> bool {
        self.steps[0].is_some_and(|last| last.captured.is_some() && last.to == mv.to())
    }
}
