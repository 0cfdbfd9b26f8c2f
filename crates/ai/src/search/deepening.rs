//! Iterative deepening, aspiration windows and several lines at the root.

use std::sync::atomic::Ordering::Relaxed;

use tabiya_core::{Move, Score};

use super::mate::{MateSearch, Proof};
use super::negamax::RootNode;
use super::time::Confidence;
use super::value::{self, INFINITE, MAX_PLY, Window};
use super::worker::{Aborted, Worker};
use crate::{Line, Report};

const MAX_DEPTH: u32 = MAX_PLY as u32 - 8;
const DEPTH_WITHOUT_MATE: u32 = 10;

#[derive(Clone)]
struct Variation {
    score: i32,
    /// Never empty.
    moves: Vec<Move>,
}

/// The moves to choose from, and what the iterations have found out about them.
#[derive(Clone)]
pub struct Root {
    /// The depth of the iteration under way.
    pub depth: i32,
    /// Each move, with the nodes spent on it.
    choices: Vec<(Move, u64)>,
    /// The lines of the last complete iteration, best first.
    previous: Vec<Variation>,
    /// The lines that this iteration has finished.
    finished: Vec<Variation>,
    /// The best so far for the line being searched.
    candidate: Option<Variation>,
}

impl Root {
    pub fn new(moves: &[Move]) -> Root {
        let choices = moves.iter().map(|&mv| (mv, 0)).collect();
        Root { depth: 0, choices, previous: Vec::new(), finished: Vec::new(), candidate: None }
    }

    /// Whether the move may start the line being searched.
    pub fn allows(&self, mv: Move) -> bool {
        self.choices.iter().any(|&(choice, _)| choice == mv)
            && self.finished.iter().all(|line| line.moves[0] != mv)
    }

    /// Whether the best of the allowed moves is the best of all.
    pub fn is_first_line(&self) -> bool {
        self.finished.is_empty()
    }

    /// The move to try first.
    pub fn favourite(&self) -> Option<Move> {
        self.expected().map(|line| line.moves[0])
    }

    fn expected(&self) -> Option<&Variation> {
        self.candidate.iter().chain(&self.previous).find(|line| self.allows(line.moves[0]))
    }

    pub fn spend(&mut self, mv: Move, nodes: u64) {
        self.choices
            .iter_mut()
            .filter(|choice| choice.0 == mv)
            .for_each(|choice| choice.1 += nodes);
    }

    pub fn propose(&mut self, score: i32, moves: &[Move]) {
        self.candidate = Some(Variation { score, moves: moves.to_vec() });
    }

    fn finish_iteration(&mut self) {
        self.finished.sort_by_key(|line| -line.score);
        self.previous = std::mem::take(&mut self.finished);
    }

    /// Keeps what a broken-off iteration has proved: that another move is better than the last best.
    fn salvage(&mut self) {
        let Some(best) = self.finished.drain(..).next().or(self.candidate.take()) else { return };
        if self.previous.first().is_none_or(|old| old.moves[0] != best.moves[0]) {
            self.lead_with(best);
        }
    }

    fn lead_with(&mut self, best: Variation) {
        let wanted = self.previous.len().max(1);
        self.previous.retain(|line| line.moves[0] != best.moves[0]);
        self.previous.iter_mut().for_each(|line| line.score = line.score.min(best.score));
        self.previous.insert(0, best);
        self.previous.truncate(wanted);
    }
}

impl Worker<'_> {
    /// Searches ever deeper until a limit is reached. There must be a move to choose.
    pub fn deepen(&mut self, progress: &mut dyn FnMut(&Report)) -> Report {
        let shared = self.shared;
        let limits = &shared.request.limits;
        let (mut completed, mut trend) = (0, None);
        let mut mate_search = limits.mate.map(MateSearch::new);
        for depth in 1..=limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            if self.iterate(depth as i32).is_err() {
                self.root.salvage();
                break;
            }
            completed = depth;
            let is_settled = mate_search.as_mut().is_some_and(|it| self.settles_mate(it, depth));
            let report = self.report(depth);
            progress(&report);
            let confidence = self.confidence(&mut trend);
            let has_time = shared.budget.allows_iteration(report.elapsed, &confidence)
                || shared.pondering.load(Relaxed);
            if is_settled || !has_time || self.has_mate_to_play(report.lines[0].score, depth) {
                break;
            }
        }
        if self.root.previous.is_empty() {
            let score = self.raw_eval(&shared.position);
            self.root.previous.push(Variation { score, moves: vec![self.root.choices[0].0] });
        }
        self.report(completed)
    }

    /// Deepens alongside the main thread, to fill the table for it.
    pub fn help(&mut self) {
        let _ = (1..=MAX_DEPTH).try_for_each(|depth| self.iterate(depth as i32));
        self.total_nodes();
    }

    /// Lets the exhaustive search catch up in nodes, or after the last iteration take all that it
    /// needs. True if there is no more to search for.
    fn settles_mate(&mut self, search: &mut MateSearch, depth: u32) -> bool {
        if self.has_mate_to_play(
            value::to_score(self.root.previous[0].score, &self.shared.position),
            depth,
        ) {
            return true;
        }
        let nodes =
            if depth == MAX_DEPTH { u64::MAX } else { self.nodes.saturating_sub(2 * search.nodes) };
        match search.resume(self, nodes) {
            Ok(Proof::Open) => false,
            Ok(Proof::Mate(moves)) => {
                self.root.lead_with(Variation { score: value::mate_in(moves.len()), moves });
                true
            }
            // The move that goes with "no mate" should still be a considered one.
            Ok(Proof::NoMate) => depth >= DEPTH_WITHOUT_MATE,
            Err(Aborted) => true,
        }
    }

    /// Whether the mate asked for is found, or one so sure that the clock is better saved.
    fn has_mate_to_play(&self, score: Score, depth: u32) -> bool {
        let limits = &self.shared.request.limits;
        let Score::Mate(moves @ 1..) = score else { return false };
        let moves = moves.unsigned_abs();
        limits.mate.is_some_and(|wanted| moves <= wanted)
            || (limits.clock.is_some() && depth > 4 * moves + 4)
    }

    fn iterate(&mut self, depth: i32) -> Result<(), Aborted> {
        self.root.depth = depth;
        for _ in 0..self.shared.request.lines.clamp(1, self.root.choices.len()) {
            self.aspirate(depth)?;
            self.root.finished.extend(self.root.candidate.take());
        }
        self.root.finish_iteration();
        Ok(())
    }

    /// Searches a narrow window around the expected score, and widens it until the score fits.
    fn aspirate(&mut self, full_depth: i32) -> Result<(), Aborted> {
        let expected = self.root.expected().filter(|_| full_depth >= 4).map(|line| line.score);
        let least = self.settings.aspiration_width.max(2);
        let (centre, mut width) =
            expected.map_or((0, INFINITE), |at| (at, least + at * at / 16_000));
        let below = |score: i32, width: i32| (score - width).max(-INFINITE);
        let above = |score: i32, width: i32| (score + width).min(INFINITE);
        let mut window = Window { alpha: below(centre, width), beta: above(centre, width) };
        let mut depth = full_depth;
        loop {
            let score = self.negamax::<RootNode>(&self.shared.position, depth, window, false)?;
            if score <= window.alpha {
                let beta = window.alpha.midpoint(window.beta).max(window.alpha + 1);
                window = Window { alpha: below(score, width), beta };
                depth = full_depth;
            } else if score >= window.beta {
                window.beta = above(score, width);
                // A move that has proved too good needs less depth to be confirmed.
                depth = if value::is_mate(score) { depth } else { (depth - 1).max(full_depth - 3) };
            } else {
                return Ok(());
            }
            width += width / 2;
        }
    }

    /// Updates the trend (best move, its stability, the average score) with the last iteration.
    fn confidence(&self, trend: &mut Option<(Move, u32, i32)>) -> Confidence {
        let Variation { score, moves } = &self.root.previous[0];
        let (last_best, stability, average) = trend.unwrap_or((moves[0], 0, *score));
        let stability = if last_best == moves[0] { stability + 1 } else { 0 };
        *trend = Some((moves[0], stability, (3 * average + score) / 4));
        let spent = self.root.choices.iter().find(|choice| choice.0 == moves[0]);
        let effort = spent.map_or(0, |choice| choice.1) as f64 / self.nodes.max(1) as f64;
        Confidence { effort, stability, score_drop: average - score }
    }

    fn report(&mut self, depth: u32) -> Report {
        let line = |found: &Variation| Line {
            score: value::to_score(found.score, &self.shared.position),
            moves: found.moves.clone(),
        };
        let lines = self.root.previous.iter().map(line).collect();
        Report::new(depth, self.total_nodes(), self.shared.started.elapsed(), lines)
    }
}
