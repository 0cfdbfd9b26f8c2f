//! One piece attacks two, and takes one of them.

use std::cmp::Reverse;

use tabiya_core::Role;

use super::{Motif, Sequence, Tactic, pair, reach, role_at};
use crate::control::{hangs, worth};

pub(super) fn find(line: &Sequence, ply: usize) -> Option<Tactic> {
    let step = &line.steps[ply];
    let (position, forker) = (&step.after, step.to());
    let value = |square| worth(role_at(position, square));
    let pieces = position.by_color(position.turn()) & !position.by_role(Role::Pawn);
    let mut targets: Vec<_> = (reach(position, forker) & pieces)
        .into_iter()
        .filter(|&target| value(target) > value(forker) || hangs(position, target))
        .collect();
    targets.sort_by_key(|&target| Reverse(value(target)));

    let (victim, payoff) = targets.iter().find_map(|&target| {
        let payoff = line.falls(target, ply)?;
        (line.steps[payoff].from() == forker && line.collects(ply, payoff))
            .then_some((target, payoff))
    })?;
    let other = *targets.iter().find(|&&target| target != victim)?;
    targets.retain(|target| [victim, other].contains(target));
    let names = pair(role_at(position, targets[0]), role_at(position, targets[1]));
    let tactic = Tactic::new(line, Motif::Fork, ply, payoff, &format!("forking {names}"));
    Some(tactic.showing([(forker, victim), (forker, other)]))
}
