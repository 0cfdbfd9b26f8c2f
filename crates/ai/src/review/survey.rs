//! Searching a whole game: a glance at every position, then a close look where the score moves.

use tabiya_core::{Game, NodeId, Score, Status};

use super::Depth;
use super::crew::Crew;
use super::look::Look;
use super::sequence::Step;
use crate::control::hangs;
use crate::{Engine, EngineError, Line, Request, Stop};

const GLANCE_NODES: u64 = 20_000;
const CLOSE_NODES: u64 = 150_000;
/// The change of win%, up or down, that earns a move a close look: a little under an inaccuracy.
const SUSPECT_CHANGE: f32 = 4.0;
/// The same for the lead of the best move over the next: a little under a blunder.
const SUSPECT_MARGIN: f32 = 13.0;
/// The points of win% by which a move must beat the engine's for that not to be noise.
const CLEARLY_BETTER: f32 = 5.0;

/// The main line's positions, from the start, with what the engine makes of each.
pub(super) struct Survey<'a> {
    pub game: &'a Game,
    pub nodes: Vec<NodeId>,
    pub looks: Vec<Look>,
}

impl<'a> Survey<'a> {
    pub fn of(
        game: &'a Game,
        engines: &mut [Box<dyn Engine>],
        depth: Depth,
        stop: &Stop,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Option<Self>, EngineError> {
        if engines.is_empty() {
            return Err(EngineError::new("a review needs an engine"));
        }
        let scale = match depth {
            Depth::Quick => 1,
            Depth::Deep => 8,
        };
        let nodes: Vec<_> = [NodeId::ROOT].into_iter().chain(game.main_line()).collect();
        let looks = nodes.iter().map(|&node| Look::finished(game[node].position())).collect();
        let mut survey = Self { game, nodes, looks };
        let count = survey.nodes.len();
        let mut crew = Crew::new(engines, stop, progress);

        let glances = crew.search(&vec![true; count], 0.3, |engine, index| {
            survey.glance(engine, index, GLANCE_NODES * scale, stop)
        })?;
        glances.into_iter().for_each(|(index, look)| survey.looks[index] = look);

        // A close look can change a score enough to make the next move suspect too.
        let mut examined = vec![false; count];
        while !stop.is_stopped() {
            let wanted: Vec<_> =
                (0..count).map(|at| !examined[at] && survey.is_suspect(at)).collect();
            if !wanted.contains(&true) {
                progress(count, count);
                return Ok(Some(survey));
            }
            let looks = crew.search(&wanted, 0.8, |engine, index| {
                survey.examine(engine, index, CLOSE_NODES * scale, stop)
            })?;
            for (index, look) in looks {
                (survey.looks[index], examined[index]) = (look, true);
            }
            survey.learn_from_players(&examined);
        }
        Ok(None)
    }

    /// The move from position `index`, unless there is none or it is a null move.
    pub fn step(&self, index: usize) -> Option<Step> {
        let mv = self.game[*self.nodes.get(index + 1)?].mv()?;
        Step::new(*self.game[self.nodes[index]].position(), mv)
    }

    /// Whether the move from `index` was the best, and of a kind that takes some finding.
    pub fn may_be_only_move(&self, index: usize, look: &Look) -> bool {
        self.step(index).is_some_and(|step| {
            let previous = index.checked_sub(1).and_then(|index| self.step(index));
            let takes_back = previous.is_some_and(|previous| step.captures_on(previous.to()));
            let takes_gift = step.captured().is_some() && hangs(&step.before, step.to());
            let is_obvious = takes_back
                || takes_gift
                || step.before.is_check()
                || step.after.is_checkmate()
                || step.mv.promotion().is_some()
                || (step.captured().is_none() && hangs(&step.before, step.from()));
            look.best_move() == Some(step.mv) && !is_obvious
        })
    }

    /// Nothing if the game ends here by rule.
    fn request(&self, index: usize) -> Option<Request> {
        let node = self.nodes[index];
        let mut request = Request::new(*self.game.start(), self.game.moves_to(node));
        request.chess960 = self.game.is_chess960();
        (index + 1 < self.nodes.len() || self.game.status(node) == Status::Ongoing)
            .then_some(request)
    }

    fn glance(
        &self,
        engine: &mut dyn Engine,
        index: usize,
        nodes: u64,
        stop: &Stop,
    ) -> Result<Look, EngineError> {
        let Some(mut request) = self.request(index) else { return Ok(self.looks[index].clone()) };
        let mut look = Look::search(engine, &request, nodes, stop)?;
        if self.may_be_only_move(index, &look) {
            request.lines = 2;
            look.runner_up = Look::search(engine, &request, nodes / 2, stop)?.runner_up;
        }
        Ok(look)
    }

    fn examine(
        &self,
        engine: &mut dyn Engine,
        index: usize,
        nodes: u64,
        stop: &Stop,
    ) -> Result<Look, EngineError> {
        let Some(mut request) = self.request(index) else { return Ok(self.looks[index].clone()) };
        request.lines = if self.looks[index].margin() >= SUSPECT_MARGIN { 2 } else { 1 };
        let mut look = Look::search(engine, &request, nodes, stop)?;
        look.complete(engine, &request, stop)?;
        Ok(look)
    }

    fn is_suspect(&self, index: usize) -> bool {
        let changes = |from: usize| {
            let Some([before, after]) = self.looks.get(from..from + 2) else { return false };
            let lets_mate_go = match (before.best.score, after.score_for_mover()) {
                (Score::Mate(1), _) => after.best_move().is_some(),
                (Score::Mate(2..), Score::Centipawns(_)) => true,
                _ => false,
            };
            before.drop_to(after).abs() >= SUSPECT_CHANGE || lets_mate_go
        };
        changes(index)
            || index.checked_sub(1).is_some_and(changes)
            || self.looks[index].margin() >= SUSPECT_MARGIN
    }

    /// Where a player's move proves clearly better than the engine's, it becomes the best line.
    /// The fault then falls on the move that allowed it.
    fn learn_from_players(&mut self, examined: &[bool]) {
        for index in (0..self.nodes.len() - 1).rev() {
            let next = &self.looks[index + 1];
            if let Some(step) = self.step(index)
                && examined[index]
                && examined[index + 1]
                && self.looks[index].drop_to(next) <= -CLEARLY_BETTER
            {
                let score = match next.best.score {
                    Score::Mate(moves @ ..=0) => Score::Mate(1 - moves),
                    score => -score,
                };
                let moves = [&[step.mv], &next.best.moves[..]].concat();
                self.looks[index] = Look { best: Line { score, moves }, runner_up: None };
            }
        }
    }
}
