//! Counting material, to tell when a gain is plain.

use tabiya_core::{Color, Move, MoveKind, Position, exchange};

/// How much more `color` has than the other side, in pawns.
pub(super) fn lead(position: &Position, color: Color) -> i32 {
    position.material(color) - position.material(!color)
}

/// The lead that the side that has just moved keeps for all to see: whatever the opponent
/// captures now, and through the next two moves of `expected`, the engine's line from here.
pub(super) fn plain_lead(position: &Position, expected: &[Move]) -> i32 {
    let now = kept(position);
    let Some(&[reply, answer]) = expected.first_chunk() else { return now };
    now.min(kept(&position.play_unchecked(reply).play_unchecked(answer)))
}

/// The lead of the side that has just moved, less the best exchange that the other can start.
fn kept(position: &Position) -> i32 {
    let mut loss = 0;
    position.for_each_move(MoveKind::Noisy, |mv| loss = loss.max(exchange::of_move(position, mv)));
    lead(position, !position.turn()) - loss
}
