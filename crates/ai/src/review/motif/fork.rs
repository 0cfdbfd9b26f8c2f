//! One piece attacks two, and takes one of them.

use std::cmp::Reverse;

use tabiya_core::Role;
use tabiya_core::exchange::stake;

use super::{Reason, Sequence, Tactic, pair, reach, role_at};
use crate::control::hangs;

pub(super) fn find(line: &Sequence, ply: usize) -> Option<Tactic> {
    let step = &line.steps[ply];
    let (position, forker) = (&step.after, step.to());
    let value = |square| stake(role_at(position, square));
    let pieces = position.by_color(position.turn()) & !position.by_role(Role::Pawn);
    let mut targets: Vec<_> = (reach(position, forker) & pieces)
        .into_iter()
        .filter(|&target| value(target) > value(forker) || hangs(position, target))
        .collect();
    targets.sort_by_key(|&target| Reverse(value(target)));

    let [first, second, ..] = targets[..] else { return None };

    let taken = targets.iter().find_map(|&target| {
        let payoff = line.falls(target, ply).filter(|&at| line.steps[at].from() == forker)?;
        Some((if target == first { second } else { target }, payoff))
    });
    let given_up_for = || Some((second, line.given_up_for(ply)?));
    let (second, payoff) = taken.filter(|&(_, at)| line.collects(ply, at)).or_else(given_up_for)?;
    let names = pair(role_at(position, first), role_at(position, second));
    let tactic = Tactic::new(line, Reason::Fork, ply, payoff, &format!("forking {names}"));
    Some(tactic.showing([(forker, first), (forker, second)]))
}
