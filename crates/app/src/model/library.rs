//! The lists of files' games: that of the Games section, and that beside an opened game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tabiya_library::Origin;
use tabiya_library::list::{Listing, Query};

use super::boards::{Boards, BoardsAction, Placement};
use super::env::Env;
use super::files::FileAction;
use super::message::Message;
use super::{Action, Effect, Section};

/// Going back to one of the last few files needs no second reading.
const MOST_LISTS: usize = 3;

pub struct Library {
    /// The file that the Games section shows.
    source: PathBuf,
    /// The most recently seen last.
    lists: Vec<List>,
}

pub struct List {
    pub path: PathBuf,
    pub query: Query,
    /// The latest answer, which may be to an earlier query.
    pub listing: Arc<Listing>,
}

pub enum LibraryAction {
    /// Goes to the Games section, with this file.
    Browse(PathBuf),
    Ask(PathBuf, Query),
    StopReading(PathBuf),
    /// The file's list is out of date.
    Changed(PathBuf),
    Listed(PathBuf, Arc<Listing>),
    /// Opens the game so many rows from the one on the board.
    Turn(isize),
}

pub enum ListTask {
    Read(PathBuf, Query),
    Ask(PathBuf, Query),
    Stop(PathBuf),
    Forget(PathBuf),
}

impl List {
    /// Where in the listing the game of `origin` is.
    pub fn place_of(&self, origin: &Origin) -> Option<usize> {
        let distance =
            |place| Some((origin.distance_to(&self.listing.get(place)?.1.locator)?, place));
        (0..self.listing.len()).filter_map(distance).min().map(|(_, place)| place)
    }
}

impl Library {
    pub(super) fn new(source: PathBuf) -> Library {
        Library { source, lists: Vec::new() }
    }

    pub fn source(&self) -> &Path {
        &self.source
    }

    pub fn list(&self, path: &Path) -> Option<&List> {
        self.lists.iter().find(|list| list.path == path)
    }

    fn list_mut(&mut self, path: &Path) -> Option<&mut List> {
        self.lists.iter_mut().find(|list| list.path == path)
    }

    pub(super) fn update(&mut self, action: LibraryAction, boards: &Boards, env: &mut Env) {
        match action {
            LibraryAction::Browse(path) => {
                self.source = path;
                env.then(Action::Boards(BoardsAction::Show(Section::Games)));
            }
            LibraryAction::Ask(path, query) => {
                if let Some(list) = self.list_mut(&path) {
                    list.query = query.clone();
                    env.effect(Effect::List(ListTask::Ask(path, query)));
                }
            }
            LibraryAction::StopReading(path) => env.effect(Effect::List(ListTask::Stop(path))),
            LibraryAction::Changed(path) => {
                if let Some(list) = self.list(&path) {
                    env.effect(Effect::List(ListTask::Read(path, list.query.clone())));
                }
            }
            LibraryAction::Listed(path, listing) => {
                if let Some(list) = self.list_mut(&path) {
                    list.listing = listing;
                }
            }
            LibraryAction::Turn(rows) => match self.neighbour(rows, boards) {
                Some(open) => env.then(Action::File(open)),
                None => env.tell(Message::NoFurtherGame),
            },
        }
    }

    fn neighbour(&self, rows: isize, boards: &Boards) -> Option<FileAction> {
        let board = boards.shown()?;
        let origin = &board.document().home()?.origin;
        let list = self.list(origin.path())?;
        let (_, row) = list.listing.get(list.place_of(origin)?.checked_add_signed(rows)?)?;
        Some(FileAction::Open(
            list.path.clone(),
            Some(row.locator),
            Placement::InsteadOf(board.id()),
        ))
    }

    /// Has the file that is on screen listed.
    pub(super) fn settle(&mut self, boards: &Boards, env: &mut Env) {
        let wanted = match boards.section() {
            Section::Games => Some(self.source.as_path()),
            Section::Analyse => boards.shown().and_then(|board| board.document().path()),
            _ => None,
        };
        let Some(path) = wanted else { return };
        if let Some(index) = self.lists.iter().position(|list| list.path == path) {
            return self.lists[index..].rotate_left(1);
        }
        if self.lists.len() == MOST_LISTS {
            env.effect(Effect::List(ListTask::Forget(self.lists.remove(0).path)));
        }
        let (path, query) = (path.to_owned(), Query::default());
        env.effect(Effect::List(ListTask::Read(path.clone(), query.clone())));
        self.lists.push(List { path, query, listing: Arc::default() });
    }
}
