//! Changing collections, and taking that back.

use std::path::{Path, PathBuf};

use tabiya_library::collection::Undo;

use super::{Library, LibraryAction, LibraryMessage, List, Picked};
use crate::model::Action;
use crate::model::action::DiskTask;
use crate::model::document::BoardId;
use crate::model::env::Env;
use crate::model::message::{Message, Topic};

const MOST_UNDOS: usize = 50;

/// More would make a game that nobody can read, and take a noticeable time.
pub const MOST_MERGED: usize = 500;
pub const MOST_ON_CLIPBOARD: usize = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Delete,
    /// Puts the games before the one with this number.
    Reorder(u32),
    CopyTo(PathBuf),
    MoveTo(PathBuf),
}

/// Work for the thread that reads and writes the user's files.
pub enum CollectionTask {
    Create(PathBuf),
    Change(Picked, Change),
    Undo(Done),
    ToClipboard(Picked),
    /// Reads the games, to merge them into this tab or a new one.
    Merge(Picked, Option<BoardId>),
}

/// A change that has been made.
#[derive(Clone)]
pub struct Done {
    pub path: PathBuf,
    pub change: Change,
    pub games: usize,
    /// In the order in which to apply them: whatever fails, no game is in neither file.
    pub undos: Vec<Undo>,
}

#[derive(Clone, Copy)]
pub enum Shift {
    Top,
    Up,
    Down,
    Bottom,
}

impl Change {
    fn target(&self) -> Option<&Path> {
        match self {
            Change::CopyTo(path) | Change::MoveTo(path) => Some(path),
            Change::Delete | Change::Reorder(_) => None,
        }
    }

    /// The numbers that the games have afterwards, if the change alters their own file.
    fn numbers_after(&self, numbers: &[u32], total: usize) -> Option<Vec<u32>> {
        match *self {
            Change::CopyTo(_) => None,
            Change::Delete | Change::MoveTo(_) => Some(Vec::new()),
            Change::Reorder(before) => {
                let passed = numbers.iter().filter(|&&number| number < before).count() as u32;
                Some((before.min(total as u32) - passed..).take(numbers.len()).collect())
            }
        }
    }
}

impl Shift {
    /// `None` if the list does not show the file's order, or the games would stay where they are.
    pub fn change(self, list: &List) -> Option<Change> {
        let (first, last) = list.selected_span().filter(|_| list.is_as_stored())?;
        let end = list.total() as u32;
        let before = match self {
            Shift::Top => 0,
            Shift::Up => first.saturating_sub(1),
            Shift::Down => end.min(last + 2),
            Shift::Bottom => end,
        };
        let are_together = (last - first) as usize + 1 == list.selected_count();
        (!are_together || !(first..=last + 1).contains(&before)).then_some(Change::Reorder(before))
    }
}

impl Done {
    fn files(&self) -> impl Iterator<Item = &Path> {
        [self.path.as_path()].into_iter().chain(self.change.target())
    }

    fn refresh(&self, env: &mut Env) {
        self.files().for_each(|it| env.then(Action::Library(LibraryAction::Changed(it.into()))));
    }
}

impl Library {
    /// The change that Undo takes back: the latest to the shown collection.
    pub fn undoable(&self) -> Option<&Change> {
        self.last_done().map(|place| &self.done[place].change)
    }

    fn last_done(&self) -> Option<usize> {
        self.done.iter().rposition(|done| done.files().any(|path| path == self.shown))
    }

    pub(super) fn change(&mut self, picked: Picked, change: Change, env: &mut Env) {
        if let Some(numbers) = change.numbers_after(&picked.numbers, picked.index.len()) {
            let Some(list) = self.list_mut(picked.path()).filter(|it| it.can_change()) else {
                return;
            };
            list.select_after_change(Some(numbers));
            // Those numbers are about to mean other games.
            list.search.among = None;
        }
        env.disk(DiskTask::Collection(CollectionTask::Change(picked, change)));
    }

    pub(super) fn done(&mut self, done: Done, env: &mut Env) {
        env.notices.resolve(Topic::Saving);
        env.tell(Message::Library(LibraryMessage::Done(done.change.clone(), done.games)));
        done.refresh(env);
        self.done.drain(..self.done.len().saturating_sub(MOST_UNDOS - 1));
        self.done.push(done);
    }

    pub(super) fn not_done(&mut self, path: PathBuf, cause: String, env: &mut Env) {
        self.list_mut(&path).into_iter().for_each(|list| list.select_after_change(None));
        env.tell(Message::CannotSave(cause));
        env.then(Action::Library(LibraryAction::Changed(path)));
    }

    pub(super) fn undo(&mut self, env: &mut Env) {
        if let Some(place) = self.last_done() {
            env.disk(DiskTask::Collection(CollectionTask::Undo(self.done.remove(place))));
        }
    }

    /// What could not be undone can be tried again: it may hold the only copy of deleted games.
    pub(super) fn undone(&mut self, done: Done, failure: Option<String>, env: &mut Env) {
        done.refresh(env);
        match failure {
            None => {
                env.notices.resolve(Topic::Saving);
                env.tell(Message::Library(LibraryMessage::Undone));
            }
            Some(cause) => {
                env.tell(Message::CannotSave(cause));
                // Behind the others, so that it does not bar the way to them.
                self.done.insert(0, done);
            }
        }
    }
}
