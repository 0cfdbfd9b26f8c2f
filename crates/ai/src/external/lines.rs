//! What an engine's `info` lines add up to.

use std::collections::BTreeMap;
use std::time::Instant;

use tabiya_core::{Move, Position, Score, UciMoveError};

use crate::{Line, Report, Request};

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
    claimed_speed: u64,
    by_rank: BTreeMap<usize, Line>,
    /// The latest best line whose score is only a bound. The engine may still play it.
    unproven: Option<Line>,
    /// Some engines give the best line and its score in separate messages, or only one of them.
    lone_score: Option<Score>,
    lone_moves: Vec<Move>,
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
            claimed_speed: 0,
            by_rank: BTreeMap::new(),
            unproven: None,
            lone_score: None,
            lone_moves: Vec::new(),
        }
    }

    pub fn wanted(&self) -> usize {
        self.wanted
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn has_line(&self) -> bool {
        !self.by_rank.is_empty()
    }

    /// Takes in an `info` line, and tells whether there is something new to show.
    pub fn read(&mut self, info: &str) -> bool {
        let words: Vec<_> = info.split_whitespace().take_while(|&word| word != "string").collect();
        let after = |key| words.iter().position(|&word| word == key).map(|at| &words[at + 1..]);
        let number = |key| after(key)?.first()?.parse::<u64>().ok();

        self.nodes = self.nodes.max(number("nodes").unwrap_or(0));
        self.claimed_speed = self.claimed_speed.max(number("nps").unwrap_or(0));
        let rank = number("multipv").unwrap_or(1) as usize;
        let moves = self.legal_part(after("pv").unwrap_or_default());
        // Beside `currmove` and with no line, a score is only that move's.
        let is_about_the_best = !moves.is_empty() || after("currmove").is_none();
        let score = after("score").and_then(parse_score).filter(|_| is_about_the_best);
        if !(1..=self.wanted).contains(&rank) || (score.is_none() && moves.is_empty()) {
            return false;
        }
        if after("lowerbound").or(after("upperbound")).is_some() {
            if let Some(score) = score.filter(|_| rank == 1 && !moves.is_empty()) {
                self.unproven = Some(Line { score, moves });
            }
            return false;
        }
        let line = if rank == 1 {
            self.depth = number("depth").and_then(|n| n.try_into().ok()).unwrap_or(self.depth);
            self.unproven = None;
            self.pair_up(score, moves)
        } else {
            score.filter(|_| !moves.is_empty()).map(|score| Line { score, moves })
        };
        let Some(line) = line else { return false };
        self.by_rank.insert(rank, line);
        // Lines come in batches, and half a batch would flicker.
        self.by_rank.keys().next_back() == Some(&rank)
    }

    /// The best line, once both of its halves have come.
    fn pair_up(&mut self, score: Option<Score>, moves: Vec<Move>) -> Option<Line> {
        self.lone_score = score.or(self.lone_score);
        if !moves.is_empty() {
            self.lone_moves = moves;
        }
        let score = self.lone_score.take_if(|_| !self.lone_moves.is_empty())?;
        Some(Line { score, moves: std::mem::take(&mut self.lone_moves) })
    }

    fn legal_part(&self, words: &[&str]) -> Vec<Move> {
        let mut position = self.position;
        let play = |word: &str| {
            let mv = match position.parse_uci(word) {
                Err(UciMoveError::Malformed(_)) => position.parse_san(word).ok()?,
                parsed => parsed.ok()?,
            };
            position = position.play(mv).ok()?;
            Some(mv)
        };
        let words = words.iter().copied().map(without_move_number).filter(|word| !word.is_empty());
        let moves: Vec<_> = words.map_while(play).collect();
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
        let line = known.clone().find(|line| line.moves[0] == mv);
        let score = self.lone_score.or(line.or(known.next()).map(|line| line.score));
        let moves = match line {
            _ if self.lone_moves.first() == Some(&mv) => self.lone_moves.clone(),
            Some(line) => line.moves.clone(),
            None => vec![mv],
        };
        let best = Line { score: score.unwrap_or(Score::Centipawns(0)), moves };
        let report = self.report_of([&best].into_iter().chain(self.by_rank.values()));
        Report { is_unscored: score.is_none(), claimed_speed: self.claimed_speed, ..report }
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
        Report::new(self.depth, self.nodes, self.started.elapsed(), lines)
    }
}

/// Takes "1." or "1..." off a word of a line in SAN.
fn without_move_number(word: &str) -> &str {
    let is_number = |text: &str| text.chars().all(|c| c.is_ascii_digit() || c == '.');
    word.rsplit_once('.').filter(|(number, _)| is_number(number)).map_or(word, |(_, mv)| mv)
}

/// With no unit, a whole number is in centipawns and a fraction in pawns.
fn parse_score(words: &[&str]) -> Option<Score> {
    let number = |word: &str, scale: f64| {
        let value = word.parse::<f64>().ok().filter(|value| value.is_finite())?;
        Some(((value * scale).round() as i32).clamp(-MAX_SCORE, MAX_SCORE))
    };
    match *words {
        ["cp", value, ..] => number(value, 1.0).map(Score::Centipawns),
        ["mate", value, ..] => number(value, 1.0).filter(|&moves| moves != 0).map(Score::Mate),
        ["lowerbound" | "upperbound", ref rest @ ..] if rest.len() > 1 => parse_score(&rest[..2]),
        [value, ..] => {
            number(value, if value.contains('.') { 100.0 } else { 1.0 }).map(Score::Centipawns)
        }
        [] => None,
    }
}
