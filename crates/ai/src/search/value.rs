//! Scores inside the search: evaluations and mate distances on one scale.

use tabiya_core::{Position, Score};

use crate::eval;

/// The search looks no further than this from its root.
pub const MAX_PLY: usize = 128;

pub const DRAW: i32 = 0;
const MATE: i32 = 32_000;
pub const INFINITE: i32 = MATE + 1;
/// Every score at least this large is a mate.
const SLOWEST_MATE: i32 = MATE - 1000;

pub fn mate_in(ply: usize) -> i32 {
    MATE - ply as i32
}

pub fn mated_in(ply: usize) -> i32 {
    -mate_in(ply)
}

/// Whether it is a mate, for either side.
pub fn is_mate(score: i32) -> bool {
    score.abs() >= SLOWEST_MATE
}

pub fn is_loss(score: i32) -> bool {
    score <= -SLOWEST_MATE
}

/// A score that has reached `beta`, drawn towards it: the less so, the deeper the search behind it.
pub fn tempered(score: i32, beta: i32, depth: i32) -> i32 {
    if is_mate(score) || is_mate(beta) { score } else { (score * depth + beta) / (depth + 1) }
}

/// The table counts mates from their position, the search from its root.
pub fn to_table(score: i32, ply: usize) -> i32 {
    if is_mate(score) { score + score.signum() * ply as i32 } else { score }
}

pub fn from_table(score: i32, ply: usize) -> i32 {
    if is_mate(score) { score - score.signum() * ply as i32 } else { score }
}

pub fn to_score(score: i32, root: &Position) -> Score {
    if is_mate(score) {
        Score::Mate(score.signum() * ((MATE - score.abs() + 1) / 2))
    } else {
        Score::Centipawns(eval::centipawns(score, root))
    }
}

/// The scores that still matter: more than `alpha`, which the side to move already has, and less
/// than `beta`, which the other side will not allow.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// Asks only whether the score reaches `beta`.
    pub fn below(beta: i32) -> Window {
        Window { alpha: beta - 1, beta }
    }

    /// The same window for the other side.
    pub fn flipped(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }

    /// Mate distance pruning: from this ply no score beats mating next move or being mated now.
    pub fn within_mate_distance(self, ply: usize) -> Window {
        Window { alpha: self.alpha.max(mated_in(ply)), beta: self.beta.min(mate_in(ply + 1)) }
    }
}
