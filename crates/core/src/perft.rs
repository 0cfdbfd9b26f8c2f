//! Counting the leaves of the move tree, to check and time the move generator.

use crate::movegen::Visitor;
use crate::{Bitboard, Color, Move, MoveKind, Position, Role, Square};

/// The number of ways to play `depth` half-moves. One thread, no hash table; the last half-move
/// is counted without being played.
///
/// ```
/// use tabiya_core::{Position, perft};
///
/// assert_eq!(perft(&Position::initial(), 3), 8902);
/// ```
pub fn perft(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => count_moves(position, position.turn()),
        _ => position
            .legal_moves()
            .iter()
            .map(|&mv| perft(&position.play_unchecked(mv), depth - 1))
            .sum(),
    }
}

#[inline(always)]
fn count_moves(position: &Position, us: Color) -> u64 {
    let mut counter = Counter(0);
    position.generate(us, MoveKind::All, &mut counter);
    counter.0 as u64
}

struct Counter(usize);

impl Visitor for Counter {
    #[inline(always)]
    fn single(&mut self, _: Role, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i8, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn promotions(&mut self, _: i8, targets: Bitboard) {
        self.0 += Role::PROMOTIONS.len() * targets.len();
    }
}
