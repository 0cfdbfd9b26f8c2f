//! What a player who is far ahead does not do. In such positions all moves win and look alike to
//! the model, so chance alone would give the queen away, or check on and on.

use tabiya_core::{Move, Position, Role, exchange};

/// In pawns.
const FAR_AHEAD: i32 = 6;
const GIFT: i32 = 5;
/// What a move loses in appeal: for the queen, and for each idle check that went before it.
const GIFT_PENALTY: f32 = 3.0;
const CHECK_PENALTY: f32 = 0.8;
const MAX_IDLE_CHECKS: usize = 3;

pub(super) struct Sense<'a> {
    position: &'a Position,
    is_far_ahead: bool,
    /// How many of the player's last moves were checks that took nothing.
    idle_checks: usize,
}

impl<'a> Sense<'a> {
    /// `earlier` holds the game's positions before this one.
    pub fn new(position: &'a Position, earlier: &[Position]) -> Self {
        let us = position.turn();
        let own_moves = earlier.windows(2).rev().step_by(2).take(MAX_IDLE_CHECKS);
        Self {
            position,
            // A bare king is mated by method, which has a care of its own.
            is_far_ahead: position.material(us) - position.material(!us) >= FAR_AHEAD
                && position.material(!us) > 0,
            idle_checks: own_moves.take_while(|pair| is_idle_check(&pair[0], &pair[1])).count(),
        }
    }

    /// How much less `mv` appeals than the model says. A mate in sight may still outweigh that.
    pub fn penalty(&self, mv: Move) -> f32 {
        let (us, after) = (self.position.turn(), self.position.play_unchecked(mv));
        if !self.is_far_ahead || after.is_checkmate() {
            return 0.0;
        }
        let taken = self.position.captured(mv).map_or(0, Role::value);
        let loss = |queen| exchange::gain(&after, queen, Role::Queen, !us, after.occupied());
        if after.pieces(us, Role::Queen).into_iter().any(|queen| loss(queen) - taken >= GIFT) {
            GIFT_PENALTY
        } else if is_idle_check(self.position, &after) {
            CHECK_PENALTY * self.idle_checks as f32
        } else {
            0.0
        }
    }
}

fn is_idle_check(before: &Position, after: &Position) -> bool {
    after.is_check() && after.occupied().len() == before.occupied().len()
}
