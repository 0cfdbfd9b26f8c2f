//! Annotating: every change to the game other than a move on the board.

use tabiya_core::{Game, GameResult, Nag, NodeId, Shape};

use super::Model;
use super::ending::follow_rules;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Shape(Shape),
    ClearShapes,
    Glyph(Nag),
    Comment(Place, String),
    Promote(NodeId),
    MakeMainLine(NodeId),
    Delete(NodeId),
    Tags(Vec<(String, String)>, GameResult),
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
            Edit::Comment(place, text) => self.comment(place, text),
            Edit::Promote(node) => self.restructure(node, |game| game.promote(node)),
            Edit::MakeMainLine(node) => self.restructure(node, |game| game.make_main_line(node)),
            Edit::Delete(node) => self.restructure(node, |game| game.delete(node)),
            Edit::Tags(tags, result) => self.retag(&tags, result),
            Edit::DiscardFault => self.document.edit(Game::discard_fault),
        }
    }

    /// A run of keystrokes in one comment is one step of undo.
    fn comment(&mut self, place: Place, text: String) {
        let cursor = self.document.cursor();
        let write = |game: &mut Game| match place {
            Place::Before if cursor != NodeId::ROOT => game.notes_mut(cursor).before = text,
            _ => game.notes_mut(cursor).comment = text,
        };
        if self.typing == Some((self.document.revision(), cursor, place)) {
            self.document.amend(write);
        } else {
            self.document.edit(write);
        }
        self.typing = Some((self.document.revision(), cursor, place));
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

    fn retag(&mut self, tags: &[(String, String)], result: GameResult) {
        let mut edited = self.document.game().clone();
        let names: Vec<String> = edited.tags().iter().map(|(name, _)| name.to_string()).collect();
        for name in names.iter().filter(|name| !tags.iter().any(|(kept, _)| kept == *name)) {
            edited.tags_mut().remove(name);
        }
        for (name, value) in tags {
            if !edited.tags().iter().any(|tag| tag == (name, value))
                && let Err(error) = edited.tags_mut().set(name, value)
            {
                return self.notices.error(error.to_string());
            }
        }
        let decided = result != edited.result();
        edited.set_result(result);
        self.document.edit(|game| *game = edited);
        if decided {
            self.after_rewrite();
        }
    }

    pub(super) fn travel(&mut self, through_history: fn(&mut super::Document)) {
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
