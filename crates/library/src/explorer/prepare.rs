//! A player's repertoire with one colour, and where it goes worst.

use std::cmp::Reverse;
use std::collections::HashMap;

use tabiya_core::{Color, Move, Position};

use super::Tally;
use crate::index::Row;
use crate::search::{Column, Selection, Sort};

/// How many half-moves of each game are looked at, and how many of the latest games.
const DEPTH: usize = 16;
const MOST_GAMES: usize = 20_000;

/// How many lines of each kind are named.
const LINES: usize = 6;

/// Moves from the initial position, and the games that reach its end by any order of moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub moves: Vec<Move>,
    pub tally: Tally,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repertoire {
    pub total: Tally,
    /// The commonest pairs of first moves, each followed for as long as most games agree.
    pub usual: Vec<Line>,
    /// Where the score is furthest below the player's own, for the number of games.
    pub worst: Vec<Line>,
}

#[derive(Default)]
struct Node {
    tally: Tally,
    /// The moves played here, and how often.
    moves: Vec<(Move, u32)>,
    /// The last game that was counted, which may come here twice.
    last_game: usize,
}

type Nodes = HashMap<u64, Node>;

impl Selection {
    /// For a selection of one player's games with `color`.
    pub fn repertoire(&self, color: Color) -> Repertoire {
        let latest = self.sorted(Sort { column: Column::Date, descending: true });
        let mut nodes = Nodes::new();
        for row in latest.iter().take(MOST_GAMES).filter_map(|&it| self.index().row(it as usize)) {
            add(&mut nodes, &row, color);
        }
        let Some(total) = nodes.get(&Position::initial().key()).map(|start| start.tally) else {
            return Repertoire::default();
        };
        let least = (total.games / 100).clamp(3, 20).min(total.games.div_ceil(4));
        let lines = lines(&nodes, least);
        Repertoire { total, usual: usual(&lines), worst: worst(&lines, &total, color) }
    }
}

fn add(nodes: &mut Nodes, row: &Row, color: Color) {
    for (position, mv) in row.positions().take(DEPTH + 1) {
        let node = nodes.entry(position.key()).or_default();
        if std::mem::replace(&mut node.last_game, row.number() + 1) == row.number() + 1 {
            continue;
        }
        node.tally.count(row.result(), row.rating(color).unwrap_or(0), row.date().0);
        match (node.moves.iter_mut().find(|it| Some(it.0) == mv), mv) {
            (Some(known), _) => known.1 += 1,
            (None, mv) => node.moves.extend(mv.map(|mv| (mv, 1))),
        }
    }
}

/// A line to each position that at least `least` games reach, by its commonest order of moves.
/// The shorter come first.
fn lines(nodes: &Nodes, least: u32) -> Vec<Line> {
    let mut seen = std::collections::HashSet::from([Position::initial().key()]);
    let (mut lines, mut level) = (Vec::new(), vec![(Position::initial(), Vec::new(), u32::MAX)]);
    while !level.is_empty() {
        let mut next = Vec::new();
        for (position, moves, weight) in level {
            for &(mv, games) in nodes.get(&position.key()).iter().flat_map(|node| &node.moves) {
                let after = position.play(mv).ok();
                next.extend(after.map(|it| (it, [&moves[..], &[mv]].concat(), games.min(weight))));
            }
        }
        next.sort_by_key(|(.., weight)| Reverse(*weight));
        next.retain(|(position, moves, _)| {
            let tally = nodes.get(&position.key()).map(|node| node.tally);
            let tally = tally.filter(|it| it.games >= least && seen.insert(position.key()));
            tally.map(|tally| lines.push(Line { moves: moves.clone(), tally })).is_some()
        });
        level = next;
    }
    lines
}

fn usual(lines: &[Line]) -> Vec<Line> {
    let mut usual: Vec<_> = lines.iter().filter(|line| line.moves.len() == 2).cloned().collect();
    usual.sort_by_key(|line| Reverse(line.tally.games));
    usual.truncate(LINES);
    for line in &mut usual {
        let games = line.tally.games;
        for longer in lines {
            let goes_on = longer.moves.split_last().is_some_and(|(_, start)| start == line.moves);
            if goes_on && (games / 2 + 1..=games).contains(&longer.tally.games) {
                *line = longer.clone();
            }
        }
    }
    usual.sort_by_key(|line| Reverse(line.tally.games));
    usual
}

fn worst(lines: &[Line], total: &Tally, color: Color) -> Vec<Line> {
    let Some(usual_score) = total.score(color) else { return Vec::new() };
    // Chance evens out with the root of the number of games.
    let shortfall = |line: &Line| {
        Some((usual_score - line.tally.score(color)?) * (line.tally.games as f32).sqrt())
    };
    let mut poor: Vec<_> = lines.iter().filter_map(|it| Some((shortfall(it)?, it))).collect();
    poor.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut worst: Vec<Line> = Vec::new();
    for (_, line) in poor.into_iter().take_while(|(shortfall, _)| *shortfall > 0.0) {
        let overlaps = |it: &Line| it.moves.iter().zip(&line.moves).all(|(a, b)| a == b);
        if worst.len() < LINES && !worst.iter().any(overlaps) {
            worst.push(line.clone());
        }
    }
    worst
}
