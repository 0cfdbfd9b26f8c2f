//! A piece falls because its defender is taken, driven off, or needed elsewhere.

use tabiya_core::Square;

use super::{Reason, Sequence, Tactic, defenders, reach, the};
use crate::control::hangs;

/// The square of the piece that the attacker's next move wins, if it was safe there before `ply`.
fn target(line: &Sequence, ply: usize) -> Option<Square> {
    let [step, reply, capture] = line.steps.get(ply..ply + 3)? else { return None };
    let square = capture.to();
    let has_stayed = step.to() != square && reply.to() != square && capture.captures_on(square);
    let was_safe = !hangs(&step.before, square);
    (has_stayed && was_safe && hangs(&capture.before, square)).then_some(square)
}

pub(super) fn find_removed(line: &Sequence, ply: usize) -> Option<Tactic> {
    let (target, step) = (target(line, ply)?, &line.steps[ply]);
    let (reply, position) = (&line.steps[ply + 1], &step.before);
    let (before, after) = (defenders(position, target), defenders(&reply.after, target));
    let is_chased = reach(&step.after, step.to()).contains(reply.from())
        && !reply.captures_on(step.to())
        && (step.after.is_check() || hangs(&step.after, reply.from()));
    let takes_back = ply == 0 && line.previous.is_some_and(|it| it.captures_on(step.to()));
    let (defender, verb) = if before.contains(step.to()) && !takes_back {
        (step.to(), "removing")
    } else if before.contains(reply.from()) && is_chased {
        (reply.from(), "driving off")
    } else {
        return None;
    };
    let effect =
        format!("{verb} {}, which defends {}", the(position, defender), the(position, target));
    let tactic = Tactic::new(line, Reason::RemovedDefender, ply, ply + 2, &effect);
    (after.len() < before.len()).then(|| tactic.showing([(defender, target)]))
}

pub(super) fn find_overloaded(line: &Sequence, ply: usize) -> Option<Tactic> {
    let (target, step) = (target(line, ply)?, &line.steps[ply]);
    let (reply, position) = (&line.steps[ply + 1], &step.after);
    let is_drawn_away = reply.captures_on(step.to())
        && defenders(position, target).contains(reply.from())
        && !defenders(&reply.after, target).contains(reply.to());
    is_drawn_away.then(|| {
        let (defender, victim) = (the(position, reply.from()), the(position, target));
        let effect =
            format!("and {defender} cannot both take on {} and defend {victim}", step.to());
        Tactic::new(line, Reason::OverloadedDefender, ply, ply + 2, &effect)
            .showing([(reply.from(), target)])
    })
}
