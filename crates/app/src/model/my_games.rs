//! "My games": the queue of games on their way into it, written one at a time so that each write
//! knows where the last one put its game.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tabiya_core::{Game, NodeId, Notes};
use tabiya_library::Origin;

use super::Action;
use super::action::DiskTask;
use super::boards::Boards;
use super::document::{Document, Link, Revision, Snapshot};
use super::env::Env;
use super::library::LibraryAction;
use super::message::{Message, Topic};
use super::session::Games;

const RETRY_AFTER: Duration = Duration::from_secs(5);

pub struct MyGames {
    path: PathBuf,
    /// These stay in the recovery file until they are written.
    queue: VecDeque<Entry>,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Idle,
    /// The first of the queue.
    Writing,
    RestingUntil(Duration),
}

#[derive(Clone)]
pub struct Entry {
    pub snapshot: Snapshot,
    /// Its earlier version in the file.
    pub origin: Option<Origin>,
    pub overwrite: Overwrite,
    /// An earlier run may have written it just before it ended.
    pub recovered: bool,
    /// The user asked for it, and waits to hear.
    pub awaited: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Overwrite {
    Always,
    /// A stored game loses moves or notes only by Save. Otherwise both versions stay.
    IfNothingIsLost,
}

/// Field names are the recovery format.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedEntry {
    pub game: Revision,
    pub origin: Option<Origin>,
    pub overwrite: Overwrite,
}

pub enum MyGamesAction {
    Keep(Entry),
    Kept(Result<Link, String>),
}

impl Entry {
    pub fn of(document: &Document, overwrite: Overwrite) -> Entry {
        let origin = document.kept().map(|link| link.origin.clone());
        Entry { snapshot: document.snapshot(), origin, overwrite, recovered: false, awaited: false }
    }

    fn is_same_game(&self, other: &Entry) -> bool {
        self.snapshot.revision.board == other.snapshot.revision.board
    }
}

impl MyGames {
    pub(super) fn new(path: PathBuf) -> MyGames {
        MyGames { path, queue: VecDeque::new(), state: State::Idle }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_writing(&self) -> bool {
        self.state == State::Writing
    }

    pub(super) fn waiting(&self) -> impl Iterator<Item = &Snapshot> {
        self.queue.iter().map(|entry| &entry.snapshot)
    }

    pub(super) fn update(&mut self, action: MyGamesAction, boards: &mut Boards, env: &mut Env) {
        match action {
            MyGamesAction::Keep(entry) => {
                let revision = entry.snapshot.revision;
                if entry.awaited || self.waiting().all(|other| other.revision != revision) {
                    self.queue.push_back(entry);
                }
                if !self.is_writing() {
                    self.state = State::Idle;
                }
            }
            MyGamesAction::Kept(outcome) => self.kept(outcome, boards, env),
        }
    }

    fn kept(&mut self, outcome: Result<Link, String>, boards: &mut Boards, env: &mut Env) {
        let Some(entry) = self.queue.pop_front() else { return };
        match outcome {
            Ok(link) => {
                self.state = State::Idle;
                for later in self.queue.iter_mut().filter(|later| later.is_same_game(&entry)) {
                    later.origin = Some(link.origin.clone());
                }
                if let Some(board) = boards.get_mut(entry.snapshot.revision.board) {
                    board.document_mut().set_kept(link);
                }
                if entry.awaited {
                    env.tell(Message::SavedInMyGames);
                }
                if self.queue.is_empty() {
                    env.notices.resolve(Topic::MyGames);
                }
                env.then(Action::Library(LibraryAction::Changed(self.path.clone())));
            }
            Err(cause) => {
                // It waits behind the other games, which the cause may not concern.
                self.queue.push_front(entry.clone());
                self.queue.make_contiguous().sort_by_key(|other| other.is_same_game(&entry));
                self.state = State::RestingUntil(env.now + RETRY_AFTER);
                env.tell(Message::CannotKeep(cause));
            }
        }
    }

    pub(super) fn settle(&mut self, env: &mut Env) {
        if self.deadline().is_some_and(|due| due <= env.now) {
            self.state = State::Idle;
        }
        if let Some(entry) = self.queue.front().filter(|_| self.state == State::Idle) {
            env.disk(DiskTask::Keep(entry.clone(), self.path.clone()));
            self.state = State::Writing;
        }
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        match self.state {
            State::RestingUntil(due) => Some(due),
            State::Idle | State::Writing => None,
        }
    }

    pub(super) fn save(&self, games: &mut Games) -> Vec<SavedEntry> {
        let save = |entry: &Entry| SavedEntry {
            game: games.add(entry.snapshot.clone()),
            origin: entry.origin.clone().filter(|origin| origin.path().to_str().is_some()),
            overwrite: entry.overwrite,
        };
        self.queue.iter().map(save).collect()
    }

    pub(super) fn restore(&mut self, saved: &[SavedEntry], games: &Games) {
        self.queue.extend(saved.iter().cloned().filter_map(
            |SavedEntry { game, origin, overwrite }| {
                Some(Entry {
                    snapshot: games.get(game)?,
                    origin,
                    overwrite,
                    recovered: true,
                    awaited: false,
                })
            },
        ));
    }
}

/// Whether `game` has every move and note of `part`, in whatever order of lines.
pub fn holds_all_of(game: &Game, part: &Game) -> bool {
    let mut pending = vec![(vec![NodeId::ROOT], NodeId::ROOT)];
    // A move may stand twice among its siblings, so one node of `part` can have several matches.
    while let Some((matches, node)) = pending.pop() {
        if !matches.iter().any(|&found| has_notes(game[found].notes(), part[node].notes())) {
            return false;
        }
        for &child in part[node].children() {
            let next = matches.iter().flat_map(|&found| game[found].children()).copied();
            pending.push((next.filter(|&it| game[it].mv() == part[child].mv()).collect(), child));
        }
    }
    game.start() == part.start()
}

fn has_notes(notes: &Notes, part: &Notes) -> bool {
    // PGN may move a comment to the other side of its move, and wraps its lines.
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = words(&format!("{} {}", notes.before, notes.comment));
    [&part.before, &part.comment].iter().all(|comment| text.contains(&words(comment)))
        && part.nags.iter().all(|nag| notes.nags.contains(nag))
        && part.shapes.iter().all(|shape| notes.shapes.contains(shape))
}
