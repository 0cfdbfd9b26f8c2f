//! For the project's own measurements. Nothing here is stable.

use tabiya_core::{Move, Position, Score};

use super::analysis::Analyser;
use super::explain::material::ranked_tactics;
use super::sequence::{Sequence, Step};
use super::{Reason, motif};
use crate::{Engine, EngineError, Line, Request, Stop};

/// The line that a review would explain in the position of `request`.
pub fn best_line(
    engine: &mut dyn Engine,
    request: &Request,
    nodes: u64,
) -> Result<Line, EngineError> {
    Ok(Analyser { engine, stop: &Stop::default() }.search_line(request, nodes)?.best)
}

/// The motif that a review names in the `line` that answers `mv` in `position`, and the sentence.
pub fn told(position: &Position, mv: Move, line: &Line) -> Option<(Reason, String)> {
    let previous = Step::new(*position, mv)?;
    let sequence = Sequence::new(Some(previous), previous.after, &line.moves);
    let tactic = match line.score {
        Score::Mate(moves @ 1..) => motif::mate(&sequence, moves),
        _ => ranked_tactics(&sequence, false).into_iter().next(),
    };
    tactic.map(|tactic| (tactic.reason, tactic.allowed))
}
