//! A piece must step out of an attack, and a lesser one behind it is taken.

use super::{Motif, Sequence, Tactic, behind, pair, reach, role_at};
use crate::control::worth;

pub(super) fn find(line: &Sequence, ply: usize) -> Option<Tactic> {
    let [attack, flight, capture] = line.steps.get(ply..ply + 3)? else { return None };
    let (position, skewer, front) = (&attack.after, attack.to(), flight.from());
    let back = behind(position, skewer, front)?;
    let roles = (role_at(position, front), role_at(position, back));
    let is_skewer = reach(position, skewer).contains(front)
        && worth(roles.0) > worth(roles.1)
        && capture.from() == skewer
        && capture.captures_on(back);
    is_skewer.then(|| {
        let effect = format!("skewering {}", pair(roles.0, roles.1));
        Tactic::new(line, Motif::Skewer, ply, ply + 2, &effect).showing([(skewer, back)])
    })
}
