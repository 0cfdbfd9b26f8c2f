//! A repertoire cut into lines that ask for each move once, and their exercises.

use std::collections::{HashSet, VecDeque};

use tabiya_core::{Color, Move, Position};

use super::{Chapter, Edge, Repertoire, item_at};
use crate::exercise::{Exercise, Question, Refutation, Step, Subject};
use crate::moves::after;
use crate::schedule::Item;

/// The plies that are played through before the first question. Earlier ones are on the board.
const RUN_UP: usize = 3;

/// A part of a repertoire. The default is all of it but the examples.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scope {
    /// Only this chapter.
    pub chapter: Option<usize>,
    /// Only what follows these moves from this position.
    pub branch: Option<(Position, Vec<Move>)>,
    /// Only up to the move of this number.
    pub depth: Option<u32>,
}

/// A way through a repertoire.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    start: Position,
    moves: Vec<Move>,
    /// How many of the moves an earlier line has.
    shared: usize,
    /// The chapter of its last move.
    chapter: usize,
}

impl Line {
    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The moves of both sides.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move with the position before it.
    pub(super) fn turns(&self) -> impl Iterator<Item = (Position, Move)> {
        self.moves.iter().scan(self.start, |position, &mv| {
            Some((std::mem::replace(position, position.play_unchecked(mv)), mv))
        })
    }

    pub(super) fn shared(&self) -> usize {
        self.shared
    }

    /// The items of `color` that no earlier line has.
    pub fn items(&self, color: Color) -> impl Iterator<Item = Item> {
        let own =
            self.turns().skip(self.shared).filter(move |(position, _)| position.turn() == color);
        own.map(|(position, _)| item_at(&position))
    }
}

impl Repertoire {
    /// The lines of `scope`: a main line first, then those that leave it earliest. A line ends
    /// where it transposes into an earlier one.
    pub fn lines(&self, scope: &Scope) -> Vec<Line> {
        let is_core =
            self.chapters.iter().any(|it| !it.is_example && it.game.main_line().next().is_some());
        let is_in = |index: usize| match scope.chapter {
            Some(chapter) => index == chapter,
            None => !is_core || !self.chapters[index].is_example,
        };
        let roots: Vec<_> = match &scope.branch {
            Some(branch) => vec![branch.clone()],
            None => (0..self.chapters.len())
                .filter(|&index| is_in(index))
                .map(|index| (*self.chapters[index].game.start(), Vec::new()))
                .collect(),
        };
        let (mut lines, mut seen) = (Vec::new(), HashSet::new());
        for (start, moves) in roots {
            let mut pending =
                VecDeque::from([Line { start, shared: moves.len(), moves, chapter: 0 }]);
            while let Some(mut line) = pending.pop_front() {
                let mut position = after(&start, &line.moves);
                while scope.depth.is_none_or(|depth| position.fullmove_number() <= depth)
                    && seen.insert(position.key())
                {
                    let mut edges = self.edges(&position).iter().filter_map(|edge| {
                        Some((edge.mv, edge.nodes.iter().find(|(index, _)| is_in(*index))?.0))
                    });
                    let Some((mv, chapter)) = edges.next() else { break };
                    pending.extend(edges.map(|(mv, chapter)| {
                        let moves = [&line.moves[..], &[mv]].concat();
                        Line { start, shared: line.moves.len(), moves, chapter }
                    }));
                    line.moves.push(mv);
                    (line.chapter, position) = (chapter, position.play_unchecked(mv));
                }
                if line.items(self.color()).next().is_some() {
                    lines.push(line);
                }
            }
        }
        lines
    }

    /// The line that asks for `item`.
    pub(crate) fn home(&self, item: Item) -> Option<&Line> {
        self.homes.get(&item).map(|&index| &self.lines[index])
    }

    /// The exercise that asks for, or teaches, those of the line's own items that are `wanted`.
    /// Moves before the first of them are played through, and it ends with the last.
    pub fn exercise(
        &self,
        line: &Line,
        is_taught: bool,
        mut wanted: impl FnMut(Item) -> bool,
    ) -> Option<Exercise> {
        let step = |(ply, (position, mv)): (usize, (Position, Move))| {
            let is_own = ply >= line.shared && position.turn() == self.color();
            let question = (is_own && wanted(item_at(&position)))
                .then(|| Question { is_taught, ..self.question(&position, mv) });
            Step { question, ..self.step(&position, mv, line.chapter) }
        };
        let mut steps: Vec<_> = line.turns().enumerate().map(step).collect();
        let first = steps.iter().position(|step| step.question.is_some())?;
        let last = steps.iter().rposition(|step| step.question.is_some())?;
        // The opponent's answer may be the end of the line, with the author's conclusion.
        if last + 2 != steps.len() {
            steps.truncate(last + 1);
        }
        let subject = Subject::Line { chapter: self.chapters[line.chapter].name.clone() };
        Some(Exercise::new(subject, line.start, self.color(), steps, first.saturating_sub(RUN_UP)))
    }

    /// The move with its notes: the line's own chapter's, or else the first that has any.
    fn step(&self, position: &Position, mv: Move, chapter: usize) -> Step {
        let edges = self.edges(position).iter().filter(|edge| edge.mv == mv);
        let noted = edges.flat_map(|edge| &edge.nodes).filter_map(|&(index, node)| {
            let Chapter { game, is_example, .. } = &self.chapters[index];
            let notes = game[node].notes();
            let is_bare =
                notes.comment.is_empty() && notes.before.is_empty() && notes.shapes.is_empty();
            (!is_bare && (index == chapter || !is_example)).then_some((index, game, node))
        });
        let best = noted.min_by_key(|&(index, ..)| index != chapter);
        best.map_or_else(|| Step::played(mv), |(_, game, node)| Step::of(game, node))
    }

    fn question(&self, position: &Position, mv: Move) -> Question {
        let refute = |edge: &Edge| {
            let (index, node) = edge.nodes[0];
            Refutation::of(&self.chapters[index].game, node)
        };
        Question {
            item: Some(item_at(position)),
            is_taught: false,
            also: self.moves(position).into_iter().filter(|&other| other != mv).collect(),
            refutations: self
                .rejected
                .get(&position.key())
                .into_iter()
                .flatten()
                .map(refute)
                .collect(),
        }
    }
}
