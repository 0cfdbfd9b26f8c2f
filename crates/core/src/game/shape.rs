//! Arrows and circles drawn on the board.

use crate::Square;

/// The colour of a [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Brush {
    /// `G` in PGN.
    Green,
    /// `R` in PGN.
    Red,
    /// `B` in PGN.
    Blue,
    /// `Y` in PGN.
    Yellow,
}

/// An arrow, or a circle if both ends are the same square.
///
/// ```
/// use tabiya_core::{Brush, Game, NodeId, Shape, Square, pgn};
///
/// let mut game = Game::default();
/// let arrow = Shape { from: Square::E2, to: Square::E4, brush: Brush::Green };
/// game.notes_mut(NodeId::ROOT).toggle_shape(arrow);
/// assert!(pgn::write(&game).contains("[%cal Ge2e4]"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// The arrow's tail.
    pub from: Square,
    /// The arrow's head.
    pub to: Square,
    /// The colour.
    pub brush: Brush,
}

impl Shape {
    /// Whether this marks one square.
    pub fn is_circle(&self) -> bool {
        self.from == self.to
    }
}
