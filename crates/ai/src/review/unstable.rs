//! For the project's own measurements. Nothing here is stable.

use tabiya_core::{Move, Score};

use super::look::Look;
pub use super::motif::Motif;
use super::sequence::{Sequence, Step};
use super::{explain, motif};
use crate::{Engine, EngineError, Line, Request, Stop};

/// The line that a review would explain in the position of `request`.
pub fn best_line(
    engine: &mut dyn Engine,
    request: &Request,
    nodes: u64,
) -> Result<Line, EngineError> {
    let stop = Stop::default();
    let mut look = Look::search(engine, request, nodes, &stop)?;
    look.complete(engine, request, &stop)?;
    Ok(look.best)
}

/// What is recognised in a line.
pub struct Reading {
    pub motifs: Vec<Motif>,
    /// The motif that the sentence names, and the sentence.
    pub told: Option<(Motif, String)>,
}

/// Reads the `line` that answers `mv` in `position`.
pub fn read_line(position: &tabiya_core::Position, mv: Move, line: &Line) -> Option<Reading> {
    let previous = Step::new(*position, mv)?;
    let sequence = Sequence::new(Some(previous), previous.after, &line.moves);
    let (mate, told) = match line.score {
        Score::Mate(moves @ 1..) => (motif::mate(&sequence, moves), motif::mate(&sequence, moves)),
        _ => (None, explain::tellable(&sequence, false)),
    };
    Some(Reading {
        motifs: motif::tactics(&sequence).into_iter().chain(mate).map(|it| it.motif).collect(),
        told: told.map(|tactic| (tactic.motif, tactic.allowed)),
    })
}
