//! What an engine's `info` lines add up to.

use std::collections::BTreeMap;
use std::time::Instant;

use tabiya_core::{Move, Position, Score};

use crate::{Line, Report, Request, evaluate};

/// Keeps arithmetic on a nonsensical score from overflowing.
const MAX_SCORE: i32 = 100_000;

/// The state of one search, holding only legal lines.
pub(super) struct Lines {
    position: Position,
    allowed: Vec<Move>,
    wanted: usize,
    started: Instant,
    depth: u32,
    nodes: u64,
    by_rank: BTreeMap<usize, Line>,
    /// The latest best line whose score is only a bound. The engine may still play it.
    unproven: Option<Line>,
}

impl Lines {
    pub fn new(position: Position, request: &Request) -> Self {
        let legal = position.legal_moves();
        let mut allowed: Vec<_> =
            legal.iter().copied().filter(|mv| request.only.contains(mv)).collect();
        if allowed.is_empty() {
            allowed = legal.to_vec();
        }
        Self {
            position,
            wanted: request.lines.min(allowed.len()).max(1),
            allowed,
            started: Instant::now(),
            depth: 0,
            nodes: 0,
            by_rank: BTreeMap::new(),
            unproven: None,
        }
    }

    pub fn wanted(&self) -> usize {
        self.wanted
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Takes in an `info` line, and tells whether there is something new to show.
    pub fn read(&mut self, info: &str) -> bool {
        let words: Vec<_> = info.split_whitespace().take_while(|&word| word != "string").collect();
        let after = |key| words.iter().position(|&word| word == key).map(|at| &words[at + 1..]);
        let number = |key| after(key)?.first()?.parse::<u64>().ok();

        self.nodes = self.nodes.max(number("nodes").unwrap_or(0));
        let rank = number("multipv").unwrap_or(1) as usize;
        let moves = self.legal_part(after("pv").unwrap_or_default());
        let Some(score) = after("score").and_then(parse_score) else { return false };
        if moves.is_empty() || !(1..=self.wanted).contains(&rank) {
            return false;
        }
        let line = Line { score, moves };
        if after("lowerbound").or(after("upperbound")).is_some() {
            if rank == 1 {
                self.unproven = Some(line);
            }
            return false;
        }
        if rank == 1 {
            self.depth = number("depth").and_then(|n| n.try_into().ok()).unwrap_or(self.depth);
            self.unproven = None;
        }
        self.by_rank.insert(rank, line);
        // Lines come in batches, and half a batch would flicker.
        self.by_rank.keys().next_back() == Some(&rank)
    }

    fn legal_part(&self, words: &[&str]) -> Vec<Move> {
        let mut position = self.position;
        let play = |word: &&str| {
            let mv = position.parse_uci(word).ok()?;
            position = position.play(mv).ok()?;
            Some(mv)
        };
        let moves: Vec<_> = words.iter().map_while(play).collect();
        if moves.first().is_some_and(|mv| self.allowed.contains(mv)) { moves } else { Vec::new() }
    }

    pub fn report(&self) -> Report {
        self.report_of(self.by_rank.values())
    }

    /// The last report, led by the engine's chosen move, or `None` if it may not play that.
    pub fn conclude(&self, best_move: &str) -> Option<Report> {
        Some(self.led_by(*self.legal_part(&[best_move]).first()?))
    }

    /// The last report of a search that chose nothing, led by its best line or else by any move.
    pub fn so_far(&self) -> Option<Report> {
        Some(self.led_by(self.report().best_move().or(self.allowed.first().copied())?))
    }

    fn led_by(&self, mv: Move) -> Report {
        let mut known = self.by_rank.values().chain(&self.unproven);
        let best = known.clone().find(|line| line.moves[0] == mv).cloned().unwrap_or_else(|| {
            // An engine may give a book move or a forced one with no score at all.
            let guess = || Score::Centipawns(evaluate(&self.position));
            let score = known.next().map_or_else(guess, |line| line.score);
            Line { score, moves: vec![mv] }
        });
        self.report_of([&best].into_iter().chain(self.by_rank.values()))
    }

    fn report_of<'a>(&self, candidates: impl Iterator<Item = &'a Line>) -> Report {
        let mut lines: Vec<Line> = Vec::new();
        for line in candidates {
            // A move that has changed rank is listed twice until the batch is complete.
            if lines.len() < self.wanted && lines.iter().all(|seen| seen.moves[0] != line.moves[0])
            {
                lines.push(line.clone());
            }
        }
        Report { depth: self.depth, nodes: self.nodes, elapsed: self.started.elapsed(), lines }
    }
}

fn parse_score(words: &[&str]) -> Option<Score> {
    let [unit, value, ..] = words else { return None };
    let value = value.parse::<i32>().ok()?.clamp(-MAX_SCORE, MAX_SCORE);
    match *unit {
        "cp" => Some(Score::Centipawns(value)),
        "mate" if value != 0 => Some(Score::Mate(value)),
        _ => None,
    }
}
