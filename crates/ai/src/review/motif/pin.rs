//! A piece shields a greater one, so that it can neither run nor guard.

use tabiya_core::{Position, Role, Square, attacks};

use super::{Motif, Sequence, Tactic, behind, reach, role_at, the};
use crate::control::{hangs, worth};

#[derive(Clone, Copy, PartialEq)]
struct Pin {
    pinner: Square,
    pinned: Square,
    shielded: Square,
}

impl Pin {
    /// The pins on the defender's pieces, those to the king first.
    fn all(line: &Sequence, position: &Position) -> Vec<Self> {
        let value = |square| worth(role_at(position, square));
        let mut pins = Vec::new();
        for pinner in position.by_color(line.attacker()) {
            for pinned in reach(position, pinner) & position.by_color(!line.attacker()) {
                let shielded = behind(position, pinner, pinned)
                    .filter(|&shielded| value(shielded) > value(pinned).max(value(pinner)));
                pins.extend(shielded.map(|shielded| Self { pinner, pinned, shielded }));
            }
        }
        pins.sort_by_key(|pin| -value(pin.shielded));
        pins
    }

    fn tactic(self, line: &Sequence, ply: usize, payoff: usize, effect: &str) -> Tactic {
        let to_king = role_at(&line.steps[ply].after, self.shielded) == Role::King;
        let motif = if to_king { Motif::Pin } else { Motif::RelativePin };
        Tactic::new(line, motif, ply, payoff, effect).showing([(self.pinner, self.shielded)])
    }
}

/// The move pins a piece, or attacks one that is pinned, and the piece is lost.
pub(super) fn find_victim(line: &Sequence, ply: usize) -> Option<Tactic> {
    let step = &line.steps[ply];
    let position = &step.after;
    Pin::all(line, position).into_iter().find_map(|pin| {
        let is_threatened = reach(position, step.to()).contains(pin.pinned)
            && role_at(position, pin.pinned) != Role::Pawn
            && hangs(position, pin.pinned);
        let payoff = line.falls(pin.pinned, ply).filter(|_| is_threatened)?;
        let (pinned, shielded) = (the(position, pin.pinned), the(position, pin.shielded));
        let effect = if pin.pinner == step.to() {
            format!("pinning {pinned} to {shielded}")
        } else {
            format!("attacking {pinned}, which is pinned to {shielded}")
        };
        Some(pin.tactic(line, ply, payoff, &effect))
    })
}

/// The move goes to a square that a pinned piece only seems to guard.
pub(super) fn find_helpless_guard(line: &Sequence, ply: usize) -> Option<Tactic> {
    let step = &line.steps[ply];
    let (position, square) = (&step.after, step.to());
    let is_taken = line.steps.get(ply + 1).is_some_and(|reply| reply.captures_on(square));
    let is_guarded = !(position.attackers(square, position.occupied())
        & position.by_color(line.attacker()))
    .is_empty();
    let pin = Pin::all(line, position).into_iter().find(|pin| {
        let would_pay = !is_guarded
            || position.is_checkmate()
            || worth(role_at(position, pin.pinned)) <= worth(step.role());
        reach(position, pin.pinned).contains(square)
            && !attacks::line(pin.pinner, pin.shielded).contains(square)
            && would_pay
    })?;
    if is_taken || !step.is_forcing() {
        return None;
    }
    let (pinned, shielded) = (the(position, pin.pinned), the(position, pin.shielded));
    let effect = format!("which works because {pinned} is pinned to {shielded}");
    let payoff = if step.captured().is_some() { ply } else { ply + 2 };
    Some(pin.tactic(line, ply, payoff, &effect))
}
