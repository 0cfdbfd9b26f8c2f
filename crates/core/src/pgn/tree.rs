//! Builds a [`Game`] from what the replay meets, deciding which move each comment belongs to.

use std::collections::HashSet;
use std::mem::take;
use std::ops::Range;

use super::comment::{self, Comment};
use super::header::Header;
use super::replay::Visitor;
use super::{Problem, commands, conventions};
use crate::{Fault, Game, GameResult, Move, Nag, NodeId, Notes, Tags};

pub(super) struct TreeBuilder {
    game: Game,
    /// The node that the next move follows.
    at: NodeId,
    /// Where to return to when each open variation closes.
    outer: Vec<NodeId>,
    stage: Stage,
    /// Notes that wait for the next move.
    pending: Notes,
    /// The nodes with several shapes, which are put in order at the end.
    with_shapes: HashSet<NodeId>,
    has_commands: bool,
}

/// What came last, comments and glyphs aside.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// A move, or the start of the game. Comments belong to it.
    Move,
    /// A move number or a closed variation. Comments lead up to the next move.
    Between,
    /// An opening bracket. Everything belongs to the next move.
    Opened,
}

impl TreeBuilder {
    pub fn new(header: &Header) -> Self {
        let mut game = Game::new(header.start());
        let needs_chess960 = game.is_chess960();
        *game.tags_mut() = Tags::of(&header.tags);
        if needs_chess960 {
            game.set_chess960(true);
        }
        game.has_fen_tag = header.start.is_some();
        if !header.operations.is_empty() {
            game.notes_mut(NodeId::ROOT).comment =
                comment::printable(header.operations).trim().into();
        }
        Self {
            game,
            at: NodeId::ROOT,
            outer: Vec::new(),
            stage: Stage::Move,
            pending: Notes::default(),
            with_shapes: HashSet::new(),
            has_commands: false,
        }
    }

    pub fn into_game(self) -> Game {
        self.game
    }

    fn obey(&mut self, commands: Vec<String>) {
        self.has_commands = true;
        let notes = self.game.notes_mut(self.at);
        commands::read(commands, notes);
        if notes.shapes.len() > 1 {
            self.with_shapes.insert(self.at);
        }
    }

    /// Gives the last move the notes that no next move came for.
    fn settle(&mut self) {
        if !self.pending.is_empty() {
            let pending = take(&mut self.pending);
            let notes = self.game.notes_mut(self.at);
            comment::append(&mut notes.comment, &pending.before);
            notes.nags.extend(pending.nags);
            self.obey(pending.commands_before);
        }
    }
}

impl Visitor for TreeBuilder {
    fn play(&mut self, mv: Move) {
        let after = self.game[self.at].position().play_unchecked(mv);
        self.at = self.game.push(self.at, mv, after);
        self.stage = Stage::Move;
        if !self.pending.is_empty() {
            *self.game.notes_mut(self.at) = take(&mut self.pending);
        }
    }

    fn number(&mut self) {
        if self.stage == Stage::Move {
            self.stage = Stage::Between;
        }
    }

    fn nag(&mut self, nag: Nag) {
        match self.stage {
            Stage::Opened => self.pending.nags.push(nag),
            Stage::Move | Stage::Between => self.game.notes_mut(self.at).nags.push(nag),
        }
    }

    fn comment(&mut self, text: &str, body: Range<usize>) {
        let Comment { text, mut commands } = Comment::read(text, body);
        let is_marked = commands.first().is_some_and(|first| first == commands::BEFORE);
        commands.retain(|command| command != commands::BEFORE);
        if is_marked || self.stage == Stage::Opened {
            self.pending.commands_before.append(&mut commands);
        } else if !commands.is_empty() {
            self.obey(commands);
        }
        if is_marked || self.stage != Stage::Move {
            comment::append(&mut self.pending.before, &text);
        } else if !text.is_empty() {
            comment::append(&mut self.game.notes_mut(self.at).comment, &text);
        }
    }

    fn open(&mut self) {
        self.settle();
        self.outer.push(self.at);
        self.at = self.game[self.at].parent().unwrap_or(NodeId::ROOT);
        self.stage = Stage::Opened;
    }

    fn close(&mut self) {
        if self.stage != Stage::Opened {
            self.settle();
        }
        self.at = self.outer.pop().unwrap_or(NodeId::ROOT);
        // Brackets that held no move are a remark on the move before them.
        self.settle();
        self.stage = Stage::Between;
    }

    fn fault(&mut self, problem: &Problem, text: String) {
        if self.stage == Stage::Opened {
            // What followed the bracket is in the unread text already.
            self.pending = Notes::default();
        }
        self.game.push_fault(Fault { node: self.at, problem: problem.clone(), text });
    }

    fn finish(&mut self, result: GameResult) {
        self.settle();
        for id in self.with_shapes.drain() {
            let (notes, mut seen) = (self.game.notes_mut(id), HashSet::new());
            notes.shapes.retain(|&shape| seen.insert(shape));
            notes.sort_shapes();
        }
        if self.has_commands {
            conventions::apply(&mut self.game);
        }
        self.game.set_result(result);
    }
}
