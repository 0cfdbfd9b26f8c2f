//! What the window shows of an exercise. Nothing here gives away more than the user has asked for.

use std::time::Duration;

use tabiya_core::{Brush, Color, Game, Move, NodeId, Position, Shape};

use super::{Exercise, Guess, Hint, Stage, Subject};
use crate::moves::after;
use crate::puzzle::Theme;
use crate::schedule::Grade;

impl Exercise {
    /// What it is made of.
    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// What it waits for.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// The side that the user plays, which belongs at the bottom of the board.
    pub fn solver(&self) -> Color {
        self.solver
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The moves on the board, with one that is being tried and its punishment so far.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = self.line();
        match &self.stage {
            Stage::Judging(mv) | Stage::Aside(mv) => moves.push(*mv),
            Stage::Wrong(refutation, shown) => {
                moves.push(refutation.mv);
                moves.extend(&refutation.punishment[..*shown]);
            }
            _ => {}
        }
        moves
    }

    /// The position on the board.
    pub fn position(&self) -> Position {
        after(&self.start, &self.moves())
    }

    /// How long to wait before [`advance`](Self::advance), if it is not for the user to call.
    pub fn pause(&self) -> Option<Duration> {
        let millis = match &self.stage {
            Stage::Replying => 400,
            Stage::Wrong(refutation, shown) if *shown < refutation.punishment.len() => 600,
            Stage::Wrong(refutation, 0) if refutation.reason.is_empty() => 700,
            Stage::Aside(_) => 900,
            _ => return None,
        };
        Some(Duration::from_millis(millis))
    }

    /// The move that is asked for, while one is.
    pub fn answer(&self) -> Option<Move> {
        (self.stage == Stage::Asking).then(|| self.steps[self.at].mv)
    }

    /// Whether it shows its moves, and grades nothing.
    pub fn is_lesson(&self) -> bool {
        self.steps.iter().filter_map(|step| step.question.as_ref()).any(|it| it.is_taught)
    }

    /// Whether the move in hand is being taught, not tested.
    pub fn is_teaching(&self) -> bool {
        self.stage == Stage::Reading || self.question().is_some_and(|question| question.is_taught)
    }

    /// Whether [`give_hint`](Self::give_hint) has anything to give.
    pub fn has_hints(&self) -> bool {
        self.hint() < Hint::Move && !matches!(self.subject, Subject::Guess { .. })
    }

    /// How much of the answer is on show.
    pub fn hint(&self) -> Hint {
        if self.is_teaching() { Hint::Move } else { self.hint }
    }

    /// What to look for, if that is known and this is the first move.
    pub fn idea(&self) -> Option<Theme> {
        match &self.subject {
            Subject::Puzzle(puzzle) if self.at <= 1 => puzzle.themes.iter().next(),
            _ => None,
        }
    }

    /// The worst grade so far, if a move has been graded.
    pub fn grade(&self) -> Option<Grade> {
        self.grade
    }

    /// The guesses so far.
    pub fn guesses(&self) -> &[Guess] {
        &self.guesses
    }

    /// The comment on the last move, in a lesson or when all is done.
    pub fn comment(&self) -> &str {
        self.notes().map_or("", |step| &step.comment)
    }

    /// The arrows and circles of the hint, and of the last move where its comment shows.
    pub fn shapes(&self) -> Vec<Shape> {
        let mut shapes = self.notes().map(|step| step.shapes.clone()).unwrap_or_default();
        if let Some(mv) = self.answer().filter(|_| self.hint() >= Hint::Piece) {
            let to = if self.hint() == Hint::Move { mv.king_destination() } else { mv.from() };
            shapes.push(Shape { from: mv.from(), to, brush: Brush::Blue });
        }
        shapes
    }

    fn notes(&self) -> Option<&super::Step> {
        let is_shown = match self.stage {
            Stage::Done | Stage::Reading => true,
            Stage::Asking => self.is_teaching(),
            _ => false,
        };
        self.steps[..self.at].last().filter(|_| is_shown)
    }

    /// The line so far as a game to analyse, and its last node.
    pub fn to_game(&self) -> (Game, NodeId) {
        let (mut game, mut node) = (Game::new(self.start), NodeId::ROOT);
        for step in &self.steps[..self.at] {
            let Ok(next) = game.play(node, step.mv) else { break };
            game.notes_mut(next).comment.clone_from(&step.comment);
            node = next;
        }
        (game, node)
    }
}
