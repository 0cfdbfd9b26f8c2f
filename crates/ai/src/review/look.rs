//! What an engine makes of one position.

use tabiya_core::{Move, Position, Score};

use super::measure::win_percent;
use crate::{Engine, EngineError, Limits, Line, Request, Stop};

/// The plies that a line needs in order to show a tactic through to its end.
const FULL_LINE: usize = 8;
const NODES_TO_CONTINUE: u64 = 4_000;

#[derive(Clone)]
pub(super) struct Look {
    /// Has no moves if the game is over.
    pub best: Line,
    /// The second best move, if it was asked for.
    pub runner_up: Option<Line>,
}

impl Look {
    /// A position in which the game has ended.
    pub fn finished(position: &Position) -> Self {
        let score = if position.is_checkmate() { Score::Mate(0) } else { Score::Centipawns(0) };
        Self { best: Line { score, moves: Vec::new() }, runner_up: None }
    }

    pub fn search(
        engine: &mut dyn Engine,
        request: &Request,
        nodes: u64,
        stop: &Stop,
    ) -> Result<Self, EngineError> {
        let position = request.position();
        if position.legal_moves().is_empty() {
            return Ok(Self::finished(&position));
        }
        let request = request.clone().with_limits(Limits::nodes(nodes));
        let mut lines = engine.search(&request, stop, &mut |_| {})?.lines.into_iter();
        let best = lines.next().filter(|line| !line.moves.is_empty());
        let best =
            best.ok_or_else(|| EngineError::new(format!("{} found no move", engine.name())))?;
        Ok(Self { best, runner_up: lines.next() })
    }

    /// Carries on a best line that the engine's table cut short, a mate to its end.
    pub fn complete(
        &mut self,
        engine: &mut dyn Engine,
        request: &Request,
        stop: &Stop,
    ) -> Result<(), EngineError> {
        let line = &mut self.best;
        let wanted = match line.score {
            Score::Mate(moves) => 2 * moves.unsigned_abs().min(10) as usize,
            Score::Centipawns(_) => FULL_LINE,
        };
        while line.moves.len() < wanted && !stop.is_stopped() {
            let mut rest = Request::new(request.start, [&request.moves[..], &line.moves].concat());
            rest.chess960 = request.chess960;
            let more = Self::search(engine, &rest, NODES_TO_CONTINUE, stop)?.best.moves;
            if more.is_empty() {
                break;
            }
            line.moves.extend(more);
        }
        Ok(())
    }

    pub fn best_move(&self) -> Option<Move> {
        self.best.moves.first().copied()
    }

    /// The score for the side that has just moved.
    pub fn score_for_mover(&self) -> Score {
        match self.best.score {
            Score::Mate(0) => Score::Mate(1),
            score => -score,
        }
    }

    /// The points of win% lost by the move from here to `next`.
    pub fn drop_to(&self, next: &Self) -> f32 {
        win_percent(self.best.score) - win_percent(next.score_for_mover())
    }

    /// The points of win% between the best move and the second best.
    pub fn margin(&self) -> f32 {
        let margin = |second: &Line| win_percent(self.best.score) - win_percent(second.score);
        self.runner_up.as_ref().map_or(0.0, margin)
    }
}
