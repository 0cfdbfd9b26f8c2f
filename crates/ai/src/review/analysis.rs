//! What an engine makes of one position.

use tabiya_core::{Move, Position, Score, Status};

use super::measure::win_percent;
use crate::{Engine, EngineError, Limits, Line, Request, Stop};

/// The plies that a line needs in order to show a tactic through to its end.
const FULL_LINE: usize = 12;
/// The plies that one search is trusted with. The far end of its line is hardly searched at all.
const TRUSTED_PLIES: usize = 3;
/// A search for the rest of a line gets this fraction of the first one's nodes.
const SHARE_TO_CONTINUE: u64 = 5;

#[derive(Clone)]
pub(super) struct Analysis {
    /// Has no moves if the game is over.
    pub best: Line,
    /// The second best move, if it was asked for.
    pub second_best: Option<Line>,
}

impl Analysis {
    /// A position in which the game has ended.
    pub fn finished(position: &Position) -> Self {
        let score = if position.is_checkmate() { Score::Mate(0) } else { Score::Centipawns(0) };
        Self { best: Line { score, moves: Vec::new() }, second_best: None }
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
        self.second_best.as_ref().map_or(0.0, margin)
    }
}

/// An engine, and the kinds of search that a review asks of it.
pub(super) struct Analyser<'a> {
    pub engine: &'a mut dyn Engine,
    pub stop: &'a Stop,
}

impl Analyser<'_> {
    pub fn search(&mut self, request: &Request, nodes: u64) -> Result<Analysis, EngineError> {
        let position = request.position();
        if position.legal_moves().is_empty() {
            return Ok(Analysis::finished(&position));
        }
        let request = request.clone().with_limits(Limits::nodes(nodes));
        let lines = self.engine.search(&request, self.stop, &mut |_| {})?.lines;
        let best = lines.into_iter().next().filter(|line| !line.moves.is_empty());
        let best =
            best.ok_or_else(|| EngineError::new(format!("{} found no move", self.engine.name())))?;
        Ok(Analysis { best, second_best: None })
    }

    /// A search whose line is long and sound enough to be explained: a mate is carried on to its
    /// end, and any other line is searched again every few plies.
    pub fn search_line(&mut self, request: &Request, nodes: u64) -> Result<Analysis, EngineError> {
        let mut analysis = self.search(request, nodes)?;
        let moves = &mut analysis.best.moves;
        let (wanted, trusted) = match analysis.best.score {
            Score::Mate(moves) => (2 * moves.unsigned_abs().min(10) as usize, usize::MAX),
            Score::Centipawns(_) => (FULL_LINE, TRUSTED_PLIES),
        };
        let mut sure = moves.len().min(trusted);
        while sure < wanted && !self.stop.is_stopped() {
            moves.truncate(sure);
            let rest = after(request, moves);
            if is_drawn(&rest) {
                break;
            }
            let more = self.search(&rest, nodes / SHARE_TO_CONTINUE)?.best.moves;
            if more.is_empty() {
                break;
            }
            sure += more.len().min(trusted);
            moves.extend(more);
        }
        Ok(analysis)
    }

    /// The best line that does not start with `best`.
    pub fn second_best(
        &mut self,
        request: &Request,
        best: Move,
        nodes: u64,
    ) -> Result<Option<Line>, EngineError> {
        self.best_of(request, |mv| mv != best, nodes)
    }

    /// The best line that starts with a move that `is_wanted`.
    pub fn best_of(
        &mut self,
        request: &Request,
        is_wanted: impl Fn(Move) -> bool,
        nodes: u64,
    ) -> Result<Option<Line>, EngineError> {
        let mut some = request.clone();
        some.only =
            request.position().legal_moves().into_iter().filter(|&mv| is_wanted(mv)).collect();
        if some.only.is_empty() {
            return Ok(None);
        }
        // Some engines pay no heed to the list of moves.
        Ok(Some(self.search(&some, nodes)?.best).filter(|line| is_wanted(line.moves[0])))
    }
}

/// The request for the position after `moves`.
pub(super) fn after(request: &Request, moves: &[Move]) -> Request {
    let mut next = Request::new(request.start, [&request.moves, moves].concat());
    next.chess960 = request.chess960;
    next
}

pub(super) fn is_drawn(request: &Request) -> bool {
    let position = request.position();
    let occurrences = request.positions().filter(|it| it.hash() == position.hash()).count();
    Status::of(&position, occurrences).is_draw()
}
