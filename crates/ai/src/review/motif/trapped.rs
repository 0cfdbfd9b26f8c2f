//! An attacked piece has no safe square, and is lost.

use tabiya_core::exchange::{self, stake};
use tabiya_core::{Move, Position, Role, Square};

use super::{Reason, Sequence, Tactic, role_at, the};
use crate::control::hangs;

pub(super) fn find(line: &Sequence, ply: usize) -> Option<Tactic> {
    let position = &line.steps[ply].after;
    let is_answered = line
        .steps
        .get(ply + 1)
        .is_some_and(|it| it.captures_on(line.steps[ply].to()) && !is_trapped(position, it.from()));
    if position.is_check() || is_answered {
        return None;
    }
    let pieces = position.by_color(position.turn()) & !position.by_role(Role::Pawn);
    pieces.into_iter().filter(|&square| is_trapped(position, square)).find_map(|square| {
        let payoff = line.falls(square, ply).filter(|&payoff| line.collects(ply, payoff))?;
        let effect = format!("trapping {}", the(position, square));
        let tactic = Tactic::new(line, Reason::TrappedPiece, ply, payoff, &effect);
        Some(tactic.showing([(square, square)]))
    })
}

fn is_trapped(position: &Position, square: Square) -> bool {
    let role = role_at(position, square);
    let escapes = |mv: &Move| {
        let after = position.play_unchecked(*mv);
        let loss = exchange::gain(&after, mv.to(), role, after.turn(), after.occupied());
        loss <= position.captured(*mv).map_or(0, stake)
    };
    hangs(position, square)
        && !position.pinned().contains(square)
        && !position.legal_moves().iter().filter(|mv| mv.from() == square).any(escapes)
}
