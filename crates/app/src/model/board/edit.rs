//! Annotating: every change to the game other than a move on the board, and undoing it.

use tabiya_core::{Game, GameResult, Nag, NodeId, Notes, Shape};
use tabiya_library::collection::{self, Merged};

use super::ending::follow_rules;
use super::{Board, Mode};
use crate::model::document::{CommentSide, Document, Step};
use crate::model::env::Env;
use crate::model::library::LibraryMessage;
use crate::model::message::Message;

/// Another way to ask for a diagram, in other programs' files.
pub const DIAGRAM_GLYPH: Nag = Nag(201);

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Shape(Shape),
    /// Clears the shapes drawn since the game was opened.
    ClearDrawn,
    ClearShapes,
    Glyph(Nag),
    /// Sets or removes the mark for a diagram in print.
    Diagram,
    Comment(NodeId, CommentSide, String),
    Promote(NodeId),
    MakeMainLine(NodeId),
    Delete(NodeId),
    /// Adds other games, or pasted ones, as variations.
    Merge(Vec<Game>),
    MergeText(String),
    /// The tags to set or remove, and a new result.
    Tags(Vec<(String, Option<String>)>, Option<GameResult>),
    /// Gives up the text after a fault, which is otherwise kept on saving.
    DiscardFault,
}

impl Board {
    pub(super) fn edit(&mut self, edit: Edit, env: &mut Env) {
        match &mut self.mode {
            Mode::Exercise(exercise) => return exercise.sketch(&edit),
            Mode::Endgame(_) | Mode::Setup(_) | Mode::Diagram(_) => return,
            Mode::Analysis(_) | Mode::Play(_) => {}
        }
        let cursor = self.document.cursor();
        match edit {
            Edit::Shape(shape) => {
                self.drawn.push((cursor, shape));
                self.change(env, |game| game.notes_mut(cursor).toggle_shape(shape));
            }
            Edit::ClearDrawn => {
                let drawn: Vec<Shape> = self.drawn_shapes().collect();
                self.change(env, |game| {
                    game.notes_mut(cursor).shapes.retain(|it| !drawn.contains(it))
                });
            }
            Edit::ClearShapes => _ = self.change(env, |game| game.notes_mut(cursor).shapes.clear()),
            Edit::Glyph(_) if cursor == NodeId::ROOT => {}
            Edit::Glyph(nag) => _ = self.change(env, |game| game.notes_mut(cursor).toggle_nag(nag)),
            Edit::Diagram => _ = self.change(env, |game| toggle_diagram(game.notes_mut(cursor))),
            Edit::Comment(node, ..) if !self.document.game().contains(node) => {}
            Edit::Comment(node, side, text) => {
                if let Err(limit) = self.document.comment(node, side, text) {
                    env.tell(Message::PastLimit(limit));
                }
            }
            Edit::Promote(node) => self.restructure(node, env, |game| game.promote(node)),
            Edit::MakeMainLine(node) => {
                self.restructure(node, env, |game| game.make_main_line(node))
            }
            Edit::Delete(node) => self.restructure(node, env, |game| game.delete(node)),
            Edit::Merge(games) => {
                self.merge(env, |game| Some(collection::merge(game, cursor, &games)))
            }
            Edit::MergeText(text) => {
                self.merge(env, |game| collection::merge_text(game, cursor, &text).ok())
            }
            Edit::Tags(tags, result) => self.retag(&tags, result, env),
            Edit::DiscardFault => _ = self.change(env, Game::discard_fault),
        }
    }

    /// The shapes on the board that did not come with the game.
    pub fn drawn_shapes(&self) -> impl Iterator<Item = Shape> {
        let (shapes, all) = match self.exercise().map(|it| it.sketched()).or(self.practice_sketch())
        {
            Some(sketch) => (sketch, true),
            None => (&self.document.node().notes().shapes[..], false),
        };
        let is_new =
            move |shape: &Shape| all || self.drawn.contains(&(self.document.cursor(), *shape));
        shapes.iter().copied().filter(is_new)
    }

    /// Lines are reordered and deleted in Analyse only, so a game in Play never loses a move.
    fn restructure(&mut self, node: NodeId, env: &mut Env, change: impl FnOnce(&mut Game)) {
        if node != NodeId::ROOT && self.document.game().contains(node) && self.is_analysis() {
            let claims = env.settings.claim_draws;
            self.change(env, |game| follow_rules(game, claims, change));
        }
    }

    fn merge(&mut self, env: &mut Env, merge: impl FnOnce(&mut Game) -> Option<Merged>) {
        if self.is_analysis()
            && let Some(merged) = self.change(env, merge).flatten()
        {
            merged.first.into_iter().for_each(|node| self.document.step(Step::To(node)));
            env.tell(Message::Library(LibraryMessage::Merged(merged)));
        }
    }

    fn retag(
        &mut self,
        changes: &[(String, Option<String>)],
        result: Option<GameResult>,
        env: &mut Env,
    ) {
        let mut edited = self.document.game().clone();
        for (name, value) in changes {
            match value.as_ref().map(|value| edited.tags_mut().set(name, value)) {
                None => drop(edited.tags_mut().remove(name)),
                Some(Ok(())) => {}
                Some(Err(error)) => return env.tell(Message::BadTag(error.to_string())),
            }
        }
        edited.set_result(result.unwrap_or(edited.result()));
        self.change(env, |game| *game = edited);
        if result.is_some() {
            self.after_rewrite(env);
        }
    }

    pub fn can_undo(&self) -> bool {
        match &self.mode {
            Mode::Exercise(_) | Mode::Diagram(_) => false,
            Mode::Endgame(_) => self.practice().is_some_and(|it| it.can_take_back()),
            Mode::Setup(editor) => editor.can_undo(),
            Mode::Play(play) if !self.document.can_undo() => match play.runs_by_itself() {
                true => play.is_over() && self.takeback_target().is_some(),
                false => self.document.cursor() != NodeId::ROOT,
            },
            Mode::Play(_) | Mode::Analysis(_) => self.document.can_undo(),
        }
    }

    pub fn can_redo(&self) -> bool {
        match &self.mode {
            Mode::Exercise(_) | Mode::Endgame(_) | Mode::Diagram(_) => false,
            Mode::Setup(editor) => editor.can_redo(),
            Mode::Play(play) if !play.runs_by_itself() && self.document.next().is_some() => true,
            Mode::Play(_) | Mode::Analysis(_) => self.document.can_redo(),
        }
    }

    /// In a game, the edits since the last move go first. Then moves are taken back, and stay in it.
    pub(super) fn undo(&mut self, env: &mut Env) {
        let can_undo = self.can_undo();
        match &mut self.mode {
            _ if !can_undo => {}
            Mode::Setup(editor) => editor.undo(),
            _ if self.document.can_undo() => self.through_history(Document::undo, env),
            Mode::Play(play) if play.runs_by_itself() => self.take_back(env),
            _ => self.step(Step::Back, env),
        }
    }

    pub(super) fn redo(&mut self, env: &mut Env) {
        let can_redo = self.can_redo();
        match &mut self.mode {
            _ if !can_redo => {}
            Mode::Setup(editor) => editor.redo(),
            Mode::Play(play) if !play.runs_by_itself() && self.document.next().is_some() => {
                self.step(Step::Forward, env);
            }
            _ => self.through_history(Document::redo, env),
        }
    }

    fn through_history(&mut self, go: fn(&mut Document), env: &mut Env) {
        let state = |board: &Board| (board.document.main_end(), board.document.game().result());
        let before = state(self);
        go(&mut self.document);
        let live_is_gone =
            self.play().is_some_and(|play| !self.document.game().contains(play.live));
        if state(self) != before || live_is_gone {
            self.after_rewrite(env);
        }
    }
}

fn toggle_diagram(notes: &mut Notes) {
    notes.diagram = !notes.wants_diagram();
    notes.nags.retain(|&nag| nag != DIAGRAM_GLYPH);
}
