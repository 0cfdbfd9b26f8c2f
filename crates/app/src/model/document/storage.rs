//! Where a document is stored, and whether those copies are up to date.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tabiya_core::Game;
use tabiya_library::Origin;

use super::{Document, Revision, Snapshot, Step};
use crate::model::action::DiskTask;
use crate::model::env::Env;
use crate::model::files::IfExists;
use crate::model::session::{Games, Route};

/// A stored copy of the document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub origin: Origin,
    /// `None` if no state of the document equals the copy.
    pub revision: Option<Revision>,
}

#[derive(Default)]
pub(super) struct Storage {
    /// The user's own file.
    file: Option<Link>,
    /// The entry in "My games".
    kept: Option<Link>,
    /// The game was played here, so it belongs in "My games" wherever else it is saved.
    played: bool,
    /// The saves under way, the oldest first.
    saves: VecDeque<(Snapshot, PathBuf)>,
    /// A save must know where the one before it left the game, so this one waits for those.
    save_again: bool,
}

/// Field names are the recovery format.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedDocument {
    pub game: Revision,
    pub cursor: Route,
    pub file: Option<Link>,
    pub kept: Option<Link>,
    pub played: bool,
    pub saves: Vec<(Revision, PathBuf)>,
}

impl Document {
    pub fn file(&self) -> Option<&Link> {
        self.storage.file.as_ref()
    }

    pub fn kept(&self) -> Option<&Link> {
        self.storage.kept.as_ref()
    }

    /// The copy that Save writes to.
    pub fn home(&self) -> Option<&Link> {
        self.file().or(self.kept())
    }

    pub fn path(&self) -> Option<&Path> {
        self.home().map(|link| link.origin.path())
    }

    pub fn set_file(&mut self, link: Link) {
        self.storage.file = Some(link);
    }

    pub fn set_kept(&mut self, link: Link) {
        self.storage.kept = Some(link);
    }

    /// Whether this is the game that `origin` names. If so, it learns that game's place.
    pub fn recognise(&mut self, origin: &Origin) -> bool {
        let mut links = self.storage.file.iter_mut().chain(&mut self.storage.kept);
        let link = links.find(|link| link.origin.is_same_game(origin));
        link.map(|link| link.origin = origin.clone()).is_some()
    }

    /// Adds what can be had again at any time, so that the stored copies stay up to date.
    pub fn supplement(&mut self, change: impl FnOnce(&mut Game)) {
        let before = Some(self.revision());
        self.amend(change);
        let after = Some(self.revision());
        let links = self.storage.file.iter_mut().chain(&mut self.storage.kept);
        links.filter(|link| link.revision == before).for_each(|link| link.revision = after);
    }

    pub fn is_played(&self) -> bool {
        self.storage.played
    }

    pub fn mark_played(&mut self) {
        self.storage.played = true;
    }

    /// Whether the copy that `link` points to is up to date.
    pub fn matches(&self, link: Option<&Link>) -> bool {
        link.is_some_and(|link| link.revision == Some(self.revision()))
    }

    /// Whether closing the document would lose something.
    pub fn is_unsaved(&self) -> bool {
        match self.home() {
            Some(link) => !self.matches(Some(link)),
            None => self.is_edited(),
        }
    }

    pub fn is_saving(&self) -> bool {
        !self.storage.saves.is_empty()
    }

    /// Saves to the user's file, now or after the saves under way. Returns whether there is one.
    pub fn save(&mut self, env: &mut Env) -> bool {
        if self.is_saving() {
            self.storage.save_again = true;
        } else if let Some(origin) = self.file().map(|link| link.origin.clone())
            && !origin.is_read_only()
        {
            self.storage.saves.push_back((self.snapshot(), origin.path().to_owned()));
            env.disk(DiskTask::Save(self.snapshot(), origin));
        }
        self.is_saving()
    }

    pub fn save_as(&mut self, path: PathBuf, if_exists: IfExists, env: &mut Env) {
        self.storage.saves.push_back((self.snapshot(), path.clone()));
        env.disk(DiskTask::SaveAs(self.snapshot(), path, if_exists));
    }

    /// Notes that the oldest save has ended, with the game at `origin` if it got through.
    pub fn saved(&mut self, origin: Option<Origin>, env: &mut Env) {
        let Some((snapshot, _)) = self.storage.saves.pop_front() else { return };
        if let Some(origin) = origin {
            self.set_file(Link { origin, revision: Some(snapshot.revision) });
        }
        if !self.is_saving() && std::mem::take(&mut self.storage.save_again) {
            self.save(env);
        }
    }

    pub fn save_state(&self, games: &mut Games) -> SavedDocument {
        // JSON cannot hold a path that is not Unicode; the game matters more than its address.
        let storable = |path: &Path| path.to_str().is_some();
        let link = |link: Option<&Link>| link.filter(|it| storable(it.origin.path())).cloned();
        let saves = self.storage.saves.iter().filter(|(_, path)| storable(path));
        SavedDocument {
            game: games.add(self.snapshot()),
            cursor: Route::to(self.game(), self.cursor()),
            file: link(self.file()),
            kept: link(self.kept()),
            played: self.storage.played,
            saves: saves.map(|(game, path)| (games.add(game.clone()), path.clone())).collect(),
        }
    }

    /// `None` if the game itself could not be recovered.
    pub fn restore(saved: &SavedDocument, games: &Games, env: &mut Env) -> Option<Document> {
        let mut document = Document::of(games.get(saved.game)?, &mut env.random);
        document.step(Step::To(saved.cursor.follow(document.game())));
        let SavedDocument { file, kept, played, saves, .. } = saved.clone();
        let saves: VecDeque<_> =
            saves.into_iter().filter_map(|(game, path)| Some((games.get(game)?, path))).collect();
        for (snapshot, path) in &saves {
            env.disk(DiskTask::FindSaved(snapshot.clone(), path.clone()));
        }
        document.storage = Storage { file, kept, played, saves, save_again: false };
        Some(document)
    }
}
