//! Double steps that can be answered en passant.
//!
//! A table's positions have no such right, so these few moves lead out of it: to the position that
//! it holds, plus the captures. They are listed, and each is looked at in every round.

use tabiya_core::{Bitboard, Color, Piece, Rank, Role, Square, attacks};

use super::conversions::{Best, Conversions};
use super::moves::origins;
use crate::endgame::placement::Placement;

pub struct DoubleStep {
    /// The rows before and after it.
    pub from: usize,
    pub to: usize,
    pub passed: Square,
    /// The best capture in answer.
    pub capture: Best,
    /// Where Black would be stalemated but for that capture, and so has to make it.
    pub forced: Bitboard,
}

/// Where the pawn on `square` has come from, and the square that it has passed, if it can have just
/// made a double step that an enemy pawn stands ready to answer.
#[inline]
pub fn double_step(after: &Placement, pawn: Piece, square: Square) -> Option<(Square, Square)> {
    if pawn.role != Role::Pawn || square.rank() != Rank::Fourth.relative_to(pawn.color) {
        return None;
    }
    let on = |rank: Rank| Square::new(square.file(), rank.relative_to(pawn.color));
    let (from, passed) = (on(Rank::Second), on(Rank::Third));
    let is_possible = origins(pawn, square, after.occupied()).contains(from);
    (is_possible && capturers(after, pawn.color, passed).next().is_some()).then_some((from, passed))
}

/// The best capture of the pawn of `color` on `square`, which has just passed `passed`.
pub fn best_capture(
    conversions: &mut Conversions,
    placement: &Placement,
    (color, square): (Color, Square),
    passed: Square,
) -> Best {
    let mut best = Best::none(!color);
    for capturer in capturers(placement, color, passed) {
        let rest = placement.pieces().filter(|entry| entry.1 != square && entry.1 != capturer);
        let pieces = rest.chain([(Piece::new(!color, Role::Pawn), passed)]);
        conversions.consider(&mut best, &Placement::new(placement.king, pieces), Bitboard::EMPTY);
    }
    best
}

#[inline]
fn capturers(placement: &Placement, victim: Color, passed: Square) -> impl Iterator<Item = Square> {
    let pawns = placement.pieces().filter(move |entry| entry.0 == Piece::new(!victim, Role::Pawn));
    pawns.map(|entry| entry.1).filter(move |&square| attacks::pawn(victim, passed).contains(square))
}
