//! Searching a whole game: a glance at every position, then a close look where the score moves.

use std::ops::Range;
use std::sync::Mutex;
use std::thread;

use tabiya_core::{Game, NodeId, Score, Status};

use super::Depth;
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
/// Positions go to an engine in stretches, each with a cleared table, so that the result does not
/// depend on which engine was free. A stretch is searched backwards: the table then knows what is
/// coming.
const LONGEST_STRETCH: usize = 8;

/// The main line's positions, from the start, with what the engine makes of each.
pub(super) struct Survey<'a> {
    pub game: &'a Game,
    pub nodes: Vec<NodeId>,
    pub looks: Vec<Look>,
}

/// The engines at work, and how far they have come.
struct Crew<'a> {
    engines: &'a mut [Box<dyn Engine>],
    stop: &'a Stop,
    progress: &'a (dyn Fn(usize, usize) + Sync),
    /// The share of the work that has been reported as done.
    done: f32,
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
        let mut crew = Crew { engines, stop, progress, done: 0.0 };

        let glance = |survey: &Self, engine: &mut dyn Engine, index| {
            survey.glance(engine, index, GLANCE_NODES * scale, stop)
        };
        crew.search(&mut survey, &vec![true; count], 0.3, glance)?;

        // A close look can change a score enough to make the next move suspect too.
        let mut examined = vec![false; count];
        while !stop.is_stopped() {
            let wanted: Vec<_> =
                (0..count).map(|at| !examined[at] && survey.is_suspect(at)).collect();
            if !wanted.contains(&true) {
                progress(count, count);
                return Ok(Some(survey));
            }
            crew.search(&mut survey, &wanted, 0.8, |survey, engine, index| {
                survey.examine(engine, index, CLOSE_NODES * scale, stop)
            })?;
            examined.iter_mut().zip(wanted).for_each(|(examined, wanted)| *examined |= wanted);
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
                && self.looks[index].drop_to(next) <= -5.0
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

impl Crew<'_> {
    /// Replaces the `wanted` looks, and counts that as `share` of the work that is left.
    fn search<'g>(
        &mut self,
        survey: &mut Survey<'g>,
        wanted: &[bool],
        share: f32,
        look: impl Fn(&Survey<'g>, &mut dyn Engine, usize) -> Result<Look, EngineError> + Sync,
    ) -> Result<(), EngineError> {
        let (stop, progress, total) = (self.stop, self.progress, wanted.len());
        let each = (1.0 - self.done) * share / wanted.iter().filter(|&&is| is).count() as f32;
        let queue = Mutex::new(stretches(wanted));
        let found = Mutex::new((Vec::new(), &mut self.done));
        let next_stretch = || queue.lock().ok()?.pop();

        let work = |engine: &mut dyn Engine| {
            while let Some(stretch) = next_stretch() {
                engine.new_game();
                for index in stretch.rev().take_while(|_| !stop.is_stopped()) {
                    let look = look(survey, engine, index)?;
                    if let Ok((looks, done)) = found.lock().as_deref_mut() {
                        looks.push((index, look));
                        **done += each;
                        progress((**done * total as f32) as usize, total);
                    }
                }
            }
            Ok(())
        };
        // One engine's failure ends the work of all.
        let abandon = |_: &EngineError| while next_stretch().is_some() {};
        let outcome = thread::scope(|scope| {
            let spawn = |engine| scope.spawn(|| work(engine).inspect_err(abandon));
            let workers: Vec<_> =
                self.engines.iter_mut().map(|engine| spawn(&mut **engine)).collect();
            let panicked = |_| Err(EngineError::new("the engine failed"));
            workers
                .into_iter()
                .map(|worker| worker.join().unwrap_or_else(panicked))
                .fold(Ok(()), Result::and)
        });
        for (index, look) in found.into_inner().map(|(looks, _)| looks).unwrap_or_default() {
            survey.looks[index] = look;
        }
        if stop.is_stopped() { Ok(()) } else { outcome }
    }
}

/// The runs of `true`, cut to size, with the longest last.
fn stretches(wanted: &[bool]) -> Vec<Range<usize>> {
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for index in (0..wanted.len()).filter(|&index| wanted[index]) {
        match stretches.last_mut() {
            Some(last) if last.end == index && last.len() < LONGEST_STRETCH => last.end += 1,
            _ => stretches.push(index..index + 1),
        }
    }
    stretches.sort_by_key(Range::len);
    stretches
}
