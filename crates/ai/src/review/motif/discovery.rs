//! A piece moves out of the way of another, which then gives check or wins what it attacks.

use tabiya_core::{Square, attacks};

use super::{Reason, Sequence, Tactic, reach, the};

pub(super) fn find(line: &Sequence, ply: usize) -> Option<Tactic> {
    let step = &line.steps[ply];
    if step.mv.is_castle() {
        return None;
    }
    let position = &step.after;
    let others = position.by_color(line.attacker()).into_iter().filter(|&from| from != step.to());
    others
        .flat_map(|from| {
            let targets = reach(position, from) & position.by_color(position.turn());
            targets.into_iter().map(move |target| (from, target))
        })
        .filter(|&(from, target)| attacks::between(from, target).contains(step.from()))
        .find_map(|(from, target)| {
            let (payoff, effect) = if target == position.king(position.turn()) {
                check(line, ply)
            } else {
                attack(line, ply, from, target)?
            };
            let tactic = Tactic::new(line, Reason::DiscoveredAttack, ply, payoff, &effect);
            Some(tactic.showing([(from, target)]))
        })
}

fn check(line: &Sequence, ply: usize) -> (usize, String) {
    let step = &line.steps[ply];
    let kind = if step.after.checkers().len() > 1 { "double" } else { "discovered" };
    let capture = line.steps.get(ply + 2).filter(|next| next.captured().is_some());
    let prize = match capture
        .filter(|it| it.prize() >= 3 && it.before.piece_at(it.to()) == step.after.piece_at(it.to()))
    {
        Some(capture) if line.collects(ply, ply + 2) => the(&capture.before, capture.to()),
        _ => "material".to_owned(),
    };
    (if capture.is_some() { ply + 2 } else { ply }, format!("a {kind} check that wins {prize}"))
}

fn attack(line: &Sequence, ply: usize, from: Square, target: Square) -> Option<(usize, String)> {
    let capture = line.steps.get(ply + 2)?;
    let effect = format!("a discovered attack on {}", the(&line.steps[ply].after, target));
    (capture.from() == from && capture.captures_on(target)).then_some((ply + 2, effect))
}
