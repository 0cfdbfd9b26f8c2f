//! A pawn gets through.

use super::{Reason, Sequence, Tactic};

pub(super) fn find(line: &Sequence, ply: usize) -> Option<Tactic> {
    let step = &line.steps[ply];
    step.mv.promotion()?;
    // After the win of a piece, a promotion is only what comes of it.
    if line.lead_before(ply) - line.lead_before(0) >= 3 && ply > 2 {
        return None;
    }
    let pawn = line.origin(step.from(), ply);

    // However far off the promotion is, it is told from the line's first move.
    let effect = match ply {
        0 => "promoting the pawn".to_owned(),
        _ => format!("after which the pawn from {pawn} goes on to promote"),
    };
    Some(Tactic::new(line, Reason::Promotion, 0, ply, &effect).showing([(pawn, pawn)]))
}
