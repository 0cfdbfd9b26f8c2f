//! "My games". Nothing asks "Save changes?": a game that is left with unsaved work is kept there.

use std::path::{Path, PathBuf};

use tabiya_core::Game;

use super::action::{DiskTask, Draft};
use super::document::{Document, Link, Revision};
use super::files::file_name;
use super::{Effect, Model};
use tabiya_library::Origin;

pub struct Keeper {
    pub path: PathBuf,
    /// Games that were left and are not yet in the file. They stay in the recovery file until then.
    pub shelf: Vec<Document>,
    /// The game in hand should be written too.
    due: bool,
    /// The user asked for that, and waits to hear that it is done.
    awaited: bool,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Idle,
    Writing,
    /// The last write failed; the next occasion tries again.
    Stuck,
}

impl Keeper {
    pub fn new(path: PathBuf) -> Keeper {
        Keeper { path, shelf: Vec::new(), due: false, awaited: false, state: State::Idle }
    }

    pub fn keep_soon(&mut self) {
        self.due = true;
        self.unstick();
    }

    fn unstick(&mut self) {
        if self.state == State::Stuck {
            self.state = State::Idle;
        }
    }
}

impl Model {
    pub fn my_games(&self) -> &Path {
        &self.keeper.path
    }

    pub(super) fn new_document(&mut self, game: Game) -> Document {
        self.documents_made += 1;
        Document::new(self.documents_made, game)
    }

    /// Puts another game on the board.
    pub(super) fn replace(&mut self, game: Game) {
        let new = self.new_document(game);
        let mut old = std::mem::replace(&mut self.document, new);
        if old.needs_keeping() {
            self.notices.news(match &old.file {
                Some(link) if !old.matches(Some(link)) => format!(
                    "Your unsaved changes to {} are kept in My games.",
                    file_name(link.origin.path())
                ),
                _ => "The previous game is kept in My games.".into(),
            });
            old.forget_history();
            self.keeper.shelf.push(old);
        }
        self.notices.forget_flaws();
        self.keeper.due = false;
        self.keeper.unstick();
        self.play = None;
        self.finished_terms = None;
        self.retry = None;
        self.reviewing = None;
        self.prompt = None;
    }

    pub(super) fn document_of(&mut self, revision: Revision) -> Option<&mut Document> {
        let mut documents = std::iter::once(&mut self.document).chain(&mut self.keeper.shelf);
        documents.find(|document| document.revision().document == revision.document)
    }

    /// Writes one game at a time, so that each write knows where the last one put its game.
    pub(super) fn keep(&mut self) {
        if self.keeper.state != State::Idle {
            return;
        }
        self.keeper.shelf.retain(Document::needs_keeping);
        let document = match self.keeper.shelf.first() {
            Some(left) => left,
            None if std::mem::take(&mut self.keeper.due) && self.document.needs_keeping() => {
                &self.document
            }
            None if std::mem::take(&mut self.keeper.awaited) => {
                return self.notices.news("Saved in My games");
            }
            None => return,
        };
        let draft = Draft { game: document.game().clone(), revision: document.revision() };
        let entry = document.kept.as_ref().map(|link| link.origin.clone());
        self.keeper.state = State::Writing;
        self.disk(DiskTask::Keep(draft, entry));
    }

    pub(super) fn kept(&mut self, revision: Revision, outcome: Result<Origin, String>) {
        match outcome {
            Ok(origin) => {
                self.keeper.state = State::Idle;
                if let Some(document) = self.document_of(revision) {
                    document.kept = Some(Link { origin, revision });
                }
                self.effects.push(Effect::Rewrote(self.keeper.path.clone()));
            }
            Err(cause) => {
                self.keeper.state = State::Stuck;
                self.keeper.awaited = false;
                self.notices.error(format!(
                    "{cause}\nThe game is held and goes to My games as soon as that works."
                ));
            }
        }
    }

    pub(super) fn save_in_my_games(&mut self) {
        self.keeper.keep_soon();
        self.keeper.awaited = true;
    }

    pub(super) fn show_my_games(&mut self) {
        if self.document.played {
            self.keeper.keep_soon();
        }
        self.keep();
        self.disk(DiskTask::FindMyGames);
    }
}
