//! Counting the leaves of the move tree, to check and time the move generator.

use crate::movegen::Visitor;
use crate::{Bitboard, Color, Move, MoveKind, MoveList, Position, Role, Square};

/// The number of ways to play `depth` half-moves. One thread, no hash table; the last half-move
/// is counted without being played.
///
/// ```
/// use tabiya_core::{Position, perft};
///
/// assert_eq!(perft(&Position::initial(), 3), 8902);
/// ```
#[allow(unsafe_code)]
pub fn perft(position: &Position, depth: u32) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
    {
        // SAFETY: the CPU has the features that the function enables.
        return unsafe { modern_x86(position, depth) };
    }
    portable(position, depth)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn modern_x86(position: &Position, depth: u32) -> u64 {
    count(position, depth, |next, depth| modern_x86(next, depth))
}

fn portable(position: &Position, depth: u32) -> u64 {
    count(position, depth, portable)
}

/// Inlined into each of the two above, so that it is compiled for their instructions.
#[inline(always)]
fn count(position: &Position, depth: u32, recurse: impl Fn(&Position, u32) -> u64) -> u64 {
    if depth == 0 {
        return 1;
    }
    let mut moves = MoveList::default();
    position.for_each_move(MoveKind::All, |mv| moves.push(mv));
    match (depth, position.turn()) {
        (1, _) => moves.len() as u64,
        (2, Color::White) => count_replies(position, Color::White, &moves),
        (2, Color::Black) => count_replies(position, Color::Black, &moves),
        _ => moves.iter().map(|&mv| recurse(&position.play_unchecked(mv), depth - 1)).sum(),
    }
}

#[inline(always)]
fn count_replies(position: &Position, us: Color, moves: &[Move]) -> u64 {
    let mut counter = Counter(0);
    for &mv in moves {
        let role = position.role_at(mv.from()).unwrap_or(Role::Pawn);
        let mut next = *position;
        // Counting needs neither the hash nor the roles by square.
        next.move_pieces(position, us, role, mv, |_, _, _, _| {});
        next.generate(!us, MoveKind::All, &mut counter);
    }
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
