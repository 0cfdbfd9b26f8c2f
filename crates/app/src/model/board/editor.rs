//! Setting up a position, in a tab of its own.

use tabiya_core::{Game, Position, Setup};

use super::draft::Draft;
use super::{Board, Mode};
use crate::model::document::{BoardId, Document};
use crate::model::env::Env;

pub struct Editor {
    draft: Draft,
    past: Vec<Setup>,
    future: Vec<Setup>,
    /// Where cancelling leads back to.
    pub came_from: Option<BoardId>,
}

impl Editor {
    fn new(setup: Setup, came_from: Option<BoardId>) -> Editor {
        Editor { draft: Draft::new(setup), past: Vec::new(), future: Vec::new(), came_from }
    }

    pub(super) fn restore(fen: &str) -> Option<Editor> {
        Some(Editor::new(Setup::from_fen(fen).ok()?, None))
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub(super) fn change(&mut self, draft: Draft) {
        if draft.setup() != self.draft.setup() {
            self.past.push(*self.draft.setup());
            self.future.clear();
        }
        self.draft = draft;
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub(super) fn undo(&mut self) {
        if let Some(setup) = self.past.pop() {
            self.future.push(*std::mem::replace(&mut self.draft, Draft::new(setup)).setup());
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(setup) = self.future.pop() {
            self.past.push(*std::mem::replace(&mut self.draft, Draft::new(setup)).setup());
        }
    }
}

impl Board {
    /// The editor, with the position that `source` shows.
    pub(in crate::model) fn setting_up(source: &Board, env: &mut Env) -> Board {
        let mode = Mode::Setup(Box::new(Editor::new(source.setup(), Some(source.id()))));
        Board { mode, bottom: source.bottom, ..Board::analysing(Game::default(), env) }
    }

    pub(in crate::model) fn use_position(&mut self, position: Position, env: &mut Env) {
        let mut document = Document::new(Game::new(position), &mut env.random);
        if position != Position::initial() {
            document.mark_edited();
        }
        *self = Board::new(document, self.bottom);
    }
}
