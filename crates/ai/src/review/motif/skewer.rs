//! A piece must step out of an attack, and a lesser one behind it is taken.

use tabiya_core::Role;
use tabiya_core::exchange::stake;

use super::{Reason, Sequence, Tactic, behind, pair, reach, role_at};

pub(super) fn find(line: &Sequence, ply: usize) -> Option<Tactic> {
    let (position, skewer) = (&line.steps[ply].after, line.steps[ply].to());
    let fronts = reach(position, skewer) & position.by_color(position.turn());
    fronts.into_iter().find_map(|front| {
        let back = behind(position, skewer, front)?;
        let (greater, lesser) = (role_at(position, front), role_at(position, back));
        let payoff = line.falls(back, ply)?;
        let capture = &line.steps[payoff];
        let is_skewer = stake(greater) > stake(lesser).max(stake(Role::Bishop))
            && (capture.from(), capture.to()) == (skewer, back)
            && line.steps[payoff - 1].from() == front
            && !capture.after.is_checkmate()
            && line.collects(ply, payoff);
        is_skewer.then(|| {
            let effect = format!("skewering {}", pair(greater, lesser));
            Tactic::new(line, Reason::Skewer, ply, payoff, &effect).showing([(skewer, back)])
        })
    })
}
