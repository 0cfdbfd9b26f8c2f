//! A capture is answered only after another forcing move.

use super::{Reason, Sequence, Tactic};

pub(super) fn find(line: &Sequence, ply: usize) -> Option<Tactic> {
    let square = line.previous.filter(|it| ply == 0 && it.captured().is_some())?.to();
    let [first, reply, recapture] = line.steps.get(..3)? else { return None };
    let could_take_back = line.start.legal_moves().iter().any(|mv| mv.to() == square);
    let is_in_between = could_take_back
        && first.is_forcing()
        && first.to() != square
        && reply.from() != square
        && recapture.captures_on(square);
    is_in_between.then(|| {
        let effect = format!("an in-between move before taking back on {square}");
        Tactic::new(line, Reason::InBetweenMove, 0, 2, &effect).showing([(square, square)])
    })
}
