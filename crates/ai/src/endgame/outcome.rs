//! What best play leads to.

use std::cmp::Ordering;

use tabiya_core::{Move, Position, Score};

/// The result of best play for the side to move, the 50-move rule aside. Outcomes order from worst
/// to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// It is mated in so many moves; in none, if it is mated already.
    Loss(u8),
    Draw,
    /// It mates in so many moves.
    Win(u8),
}

/// An [`Outcome`] without its distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wdl {
    Loss,
    Draw,
    Win,
}

/// The outcome of a position and of each of its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    pub outcome: Outcome,
    /// Best first. Each outcome is the mover's, and its distance counts from before the move.
    pub moves: Vec<(Move, Outcome)>,
}

impl Outcome {
    /// Win, draw or loss.
    pub fn wdl(self) -> Wdl {
        match self {
            Outcome::Loss(_) => Wdl::Loss,
            Outcome::Draw => Wdl::Draw,
            Outcome::Win(_) => Wdl::Win,
        }
    }

    /// The moves until mate, whichever side gives it.
    pub fn moves_to_mate(self) -> Option<u8> {
        match self {
            Outcome::Loss(moves) | Outcome::Win(moves) => Some(moves),
            Outcome::Draw => None,
        }
    }

    /// The same as an engine would give it.
    pub fn score(self) -> Score {
        match self {
            Outcome::Loss(moves) => Score::Mate(-i32::from(moves)),
            Outcome::Draw => Score::Centipawns(0),
            Outcome::Win(moves) => Score::Mate(moves.into()),
        }
    }

    /// Whether the mate is so far from `position` that the 50-move rule comes first, unless a
    /// capture or a pawn move on the way starts the count again.
    pub fn may_exceed_fifty_moves(self, position: &Position) -> bool {
        self.plies() > 100_u32.saturating_sub(position.halfmove_clock())
    }

    /// The half-moves until mate; none in a draw.
    pub(crate) fn plies(self) -> u32 {
        match self {
            Outcome::Loss(moves) => 2 * u32::from(moves),
            Outcome::Draw => 0,
            Outcome::Win(moves) => (2 * u32::from(moves)).saturating_sub(1),
        }
    }

    /// What a move that leads to this outcome is worth to the side that plays it.
    pub(super) fn before_move(self) -> Outcome {
        match self {
            Outcome::Loss(moves) => Outcome::Win(moves.saturating_add(1)),
            Outcome::Draw => Outcome::Draw,
            Outcome::Win(moves) => Outcome::Loss(moves),
        }
    }
}

impl Ord for Outcome {
    fn cmp(&self, other: &Outcome) -> Ordering {
        self.score().cmp(&other.score())
    }
}

impl PartialOrd for Outcome {
    fn partial_cmp(&self, other: &Outcome) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Wdl {
    /// `win`, `draw` or `loss`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Wdl::Loss => "loss",
            Wdl::Draw => "draw",
            Wdl::Win => "win",
        }
    }
}

impl Solution {
    /// What a move leads to for the side that plays it; `None` if it is not legal.
    pub fn after(&self, mv: Move) -> Option<Outcome> {
        self.moves.iter().find(|entry| entry.0 == mv).map(|entry| entry.1)
    }

    /// The moves that keep the win or the draw, best first. In a lost position, all.
    pub fn keeping(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().filter(|entry| entry.1.wdl() == self.outcome.wdl()).map(|entry| entry.0)
    }
}
