//! Annotating: every change to the game other than a move on the board.

use tabiya_core::{Game, GameResult, Nag, NodeId, Shape};

use super::Model;
use super::ending::follow_rules;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Shape(Shape),
    ClearShapes,
    Glyph(Nag),
    Comment(NodeId, Place, String),
    Promote(NodeId),
    MakeMainLine(NodeId),
    Delete(NodeId),
    /// The tags to set or remove, and a new result.
    Tags(Vec<(String, Option<String>)>, Option<GameResult>),
    /// Gives up the text after a fault, which is otherwise kept on saving.
    DiscardFault,
}

/// Where a comment stands beside its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Before,
    After,
}

impl Model {
    pub(super) fn edit(&mut self, edit: Edit) {
        let cursor = self.document.cursor();
        match edit {
            Edit::Shape(shape) => {
                self.document.edit(|game| game.notes_mut(cursor).toggle_shape(shape));
            }
            Edit::ClearShapes => self.document.edit(|game| game.notes_mut(cursor).shapes.clear()),
            Edit::Glyph(_) if cursor == NodeId::ROOT => {}
            Edit::Glyph(nag) => self.document.edit(|game| game.notes_mut(cursor).toggle_nag(nag)),
            Edit::Comment(node, ..) if !self.document.game().contains(node) => {}
            Edit::Comment(node, place, text) => self.comment(node, place, text),
            Edit::Promote(node) => self.restructure(node, |game| game.promote(node)),
            Edit::MakeMainLine(node) => self.restructure(node, |game| game.make_main_line(node)),
            Edit::Delete(node) => self.restructure(node, |game| game.delete(node)),
            Edit::Tags(tags, result) => self.retag(&tags, result),
            Edit::DiscardFault => self.document.edit(Game::discard_fault),
        }
    }

    /// A run of keystrokes in one comment is one step of undo.
    fn comment(&mut self, node: NodeId, place: Place, text: String) {
        let write = |game: &mut Game| match place {
            Place::Before if node != NodeId::ROOT => game.notes_mut(node).before = text,
            _ => game.notes_mut(node).comment = text,
        };
        if self.typing == Some((self.document.revision(), node, place)) {
            self.document.amend(write);
        } else {
            self.document.edit(write);
        }
        self.typing = Some((self.document.revision(), node, place));
    }

    /// Whether lines may be reordered or deleted: not under a game that runs on its own time.
    pub fn can_restructure(&self) -> bool {
        !self.play.as_ref().is_some_and(|play| play.only_browses())
    }

    fn restructure(&mut self, node: NodeId, change: impl FnOnce(&mut Game)) {
        if node == NodeId::ROOT || !self.document.game().contains(node) || !self.can_restructure() {
            return;
        }
        let claims = self.settings.claim_draws;
        self.document.edit(|game| follow_rules(game, claims, change));
        self.after_rewrite();
    }

    fn retag(&mut self, changes: &[(String, Option<String>)], result: Option<GameResult>) {
        let mut edited = self.document.game().clone();
        for (name, value) in changes {
            match value.as_ref().map(|value| edited.tags_mut().set(name, value)) {
                None => drop(edited.tags_mut().remove(name)),
                Some(Ok(())) => {}
                Some(Err(error)) => return self.notices.error(error.to_string()),
            }
        }
        edited.set_result(result.unwrap_or(edited.result()));
        self.document.edit(|game| *game = edited);
        if result.is_some() {
            self.after_rewrite();
        }
    }

    pub(super) fn travel(&mut self, through_history: fn(&mut super::Document)) {
        self.retry = None;
        let state = |model: &Model| (model.document.main_end(), model.document.game().result());
        let (before, cursor) = (state(self), self.document.cursor());
        through_history(&mut self.document);
        let live_is_gone =
            self.play.as_ref().is_some_and(|play| !self.document.game().contains(play.live));
        if state(self) != before || live_is_gone {
            self.after_rewrite();
        } else if self.document.cursor() != cursor {
            self.follow_cursor();
        }
    }
}
