//! One move makes two threats, and only one can be met.

use tabiya_core::Role;
use tabiya_core::exchange::stake;

use super::{Reason, Sequence, Tactic, mate_threat, reach, role_at, the};
use crate::control::hangs;

pub(super) fn find(line: &Sequence, ply: usize) -> Option<Tactic> {
    let [step, _, capture] = line.steps.get(ply..ply + 3)? else { return None };
    let position = &step.after;
    let targets = position.by_color(position.turn()).into_iter();
    let targets: Vec<_> = targets.filter(|&square| hangs(position, square)).collect();
    let is_new =
        |square| reach(position, step.to()).contains(square) && !hangs(&step.before, square);
    let victim = *targets.iter().find(|&&square| line.falls(square, ply) == Some(ply + 2))?;
    let is_small_change = ply > 0 && capture.prize() < 2;
    if capture.to() != victim || is_small_change || !line.collects(ply, ply + 2) {
        return None;
    }
    let name = the(position, victim);
    let (other_threat, effect) = if position.checkers().contains(step.to()) && is_new(victim) {
        ((step.to(), position.king(position.turn())), format!("a check that also attacks {name}"))
    } else if let Some((mv, mate)) =
        mate_threat(position).filter(|_| !hangs(&step.before, victim) || ply > 0)
    {
        ((mv.from(), mv.to()), format!("threatening both {mate} and {name}"))
    } else {
        let others = targets.iter().copied().filter(|&square| square != victim && is_new(square));
        let other = others.max_by_key(|&square| stake(role_at(position, square)))?;
        // No one gives up a knight or a bishop to save a pawn: the whole line must tell why it falls.
        if role_at(position, other) == Role::Pawn && capture.prize() == 3 {
            return None;
        }
        let effect = if is_new(victim) {
            format!("attacking both {} and {name}", the(position, other))
        } else {
            format!("attacking {} while {name} is also under attack", the(position, other))
        };
        ((step.to(), other), effect)
    };
    let tactic = Tactic::new(line, Reason::DoubleAttack, ply, ply + 2, &effect);
    Some(tactic.showing([other_threat, (capture.from(), victim)]))
}
