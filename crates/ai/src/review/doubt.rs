//! Checking a reason by searching along its line, where a defence is nearer and easier to see.

use tabiya_core::{Move, Score};

use super::analysis::{Analyser, after, is_drawn};
use super::explain::Comparison;
use super::measure::win_percent;
use super::{Explanation, Kind};
use crate::{EngineError, Request};

/// The points of win% that must still lie between the two moves at the line's end.
const LEAST_LOSS: f32 = 5.5;
/// The points by which the defender must do better than was thought for a defence to count.
const DEFENCE: f32 = 4.0;
/// A mistake that loses less may be none.
const CLEAR_LOSS: f32 = 12.5;

/// How a reason stands up to more searching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Check {
    Holds,
    /// It may hold, but a deeper search could say otherwise.
    Doubtful,
    /// Its line does not show the loss.
    Fails,
}

/// Checks the reason for the move of `comparison`, played in the position of `request`.
pub(super) fn check(
    analyser: &mut Analyser,
    request: &Request,
    comparison: &Comparison,
    explanation: &Explanation,
    nodes: u64,
) -> Result<Check, EngineError> {
    let is_mate = |score| matches!(score, Score::Mate(_));
    if is_mate(comparison.before) || is_mate(comparison.after) || comparison.is_exact() {
        return Ok(Check::Holds);
    }
    let (best, played) = (win_percent(comparison.before), win_percent(comparison.after));
    let (mover, line) = (comparison.played.before.turn(), &explanation.line);
    // What the move is seen to lose after these moves of the line, and the best move there.
    let mut loss_after = |moves: &[Move]| {
        let request = match explanation.kind {
            Kind::Allows => after(request, &[&[comparison.played.mv], moves].concat()),
            Kind::Misses => after(request, moves),
        };
        let analysis = analyser.search(&request, nodes)?;
        let chance = if is_drawn(&request) { 50.0 } else { win_percent(analysis.best.score) };
        let chance = if request.position().turn() == mover { chance } else { 100.0 - chance };
        let loss = match explanation.kind {
            Kind::Allows => best - chance,
            Kind::Misses => chance - played,
        };
        Ok::<_, EngineError>((loss, analysis.best_move()))
    };
    let (shown, _) = loss_after(line)?;
    if shown < LEAST_LOSS {
        return Ok(Check::Fails);
    }
    let mut is_doubtful = shown.min(best - played) < CLEAR_LOSS;
    if let ([first, reply, ..], false) = (&line[..], is_doubtful) {
        let (loss, defence) = loss_after(&[*first])?;
        is_doubtful = defence != Some(*reply) && loss < shown - DEFENCE;
    }
    Ok(if is_doubtful { Check::Doubtful } else { Check::Holds })
}
