//! A piece shields a greater one, so that it can neither run nor guard.

use tabiya_core::exchange::{self, stake};
use tabiya_core::{Bitboard, Position, Role, Square, attacks};

use super::{Reason, Sequence, Tactic, behind, reach, role_at, the};
use crate::control::hangs;

#[derive(Clone, Copy, PartialEq)]
struct Pin {
    pinner: Square,
    pinned: Square,
    shielded: Square,
}

impl Pin {
    /// The pins on the defender's pieces, those to the king first.
    fn all(line: &Sequence, position: &Position) -> Vec<Self> {
        let value = |square| stake(role_at(position, square));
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

    /// The pieces that the pinned one would win if it were free. The defender is to move.
    fn spares(self, position: &Position) -> Bitboard {
        let (taker, attacker) = (role_at(position, self.pinned), !position.turn());
        let barred = reach(position, self.pinned) & !attacks::line(self.pinner, self.shielded);
        let would_win = |&square: &Square| {
            let cost = exchange::gain(
                position,
                square,
                taker,
                attacker,
                position.occupied() ^ self.pinned,
            );
            cost < stake(role_at(position, square))
        };
        let targets = barred & position.by_color(attacker) & !position.by_role(Role::King);
        targets.into_iter().filter(would_win).collect()
    }

    fn tactic(self, line: &Sequence, ply: usize, payoff: usize, effect: &str) -> Tactic {
        Tactic::new(line, Reason::Pin, ply, payoff, effect).showing([(self.pinner, self.shielded)])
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
        let payoff = line
            .falls(pin.pinned, ply)
            .filter(|&payoff| is_threatened && line.collects(ply, payoff))?;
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
    let (position, square) = (&line.steps[ply].after, line.steps[ply].to());
    if line.steps.get(ply + 1).is_some_and(|reply| reply.captures_on(square)) {
        return None;
    }
    let pin =
        Pin::all(line, position).into_iter().find(|pin| pin.spares(position).contains(square))?;
    let (pinned, shielded) = (the(position, pin.pinned), the(position, pin.shielded));
    let effect = format!("which works because {pinned} is pinned to {shielded}");
    Some(pin.tactic(line, ply, next_capture(line, ply), &effect))
}

/// The attacker has time for the move, as the piece that attacks one of theirs may not take it.
pub(super) fn find_shelter(line: &Sequence, ply: usize) -> Option<Tactic> {
    let position = &line.steps[ply].after;
    let pins = Pin::all(line, position).into_iter();
    pins.filter(|pin| position.pinned().contains(pin.pinned)).find_map(|pin| {
        let spared = the(position, pin.spares(position).first()?);
        let pinned = role_at(position, pin.pinned).name();
        let effect = format!("and the pinned {pinned} on {} cannot take {spared}", pin.pinned);
        Some(pin.tactic(line, ply, next_capture(line, ply), &effect))
    })
}

fn next_capture(line: &Sequence, ply: usize) -> usize {
    if line.steps[ply].captured().is_some() { ply } else { ply + 2 }
}
