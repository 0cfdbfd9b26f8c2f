//! The user's collections: the lists of their games, changes to them, and the explorer.

mod changes;
pub mod explorer;
mod list;
mod search;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tabiya_core::Game;
use tabiya_core::pgn::Charset;
use tabiya_library::Locator;
use tabiya_library::collection::Merged;
use tabiya_library::index::Index;
use tabiya_library::search::{Column, Player, Sort};

pub use self::changes::{Change, CollectionTask, Done, MOST_MERGED, MOST_ON_CLIPBOARD, Shift};
use self::explorer::{Explorer, ExplorerAction, Question};
pub use self::list::{Details, List, Listing, Picked, Progress, Query, Select};
pub use self::search::Search;
use super::action::DiskTask;
use super::board::edit::Edit;
use super::board::{Board, BoardAction};
use super::boards::{Boards, BoardsAction, Placement};
use super::document::{BoardId, Step};
use super::env::Env;
use super::files::FileAction;
use super::message::Message;
use super::settings::Settings;
use super::{Action, Effect, Section};

/// The last few files keep their filters and selection.
const MOST_LISTS: usize = 8;

pub struct Library {
    my_games: PathBuf,
    /// The folder of pasted games, which are no collections.
    pasted: PathBuf,
    /// The file that the Games section shows.
    shown: PathBuf,
    /// The most recently seen last.
    lists: Vec<List>,
    /// The files that the screen needs.
    in_use: Vec<PathBuf>,
    /// The listing that is being made.
    asked: Option<Query>,
    /// The latest last.
    done: Vec<Done>,
    explorer: Explorer,
    /// What was typed, and the players whose names begin so.
    names: (String, Vec<Player>),
    /// The game that is being opened, and after how many half-moves.
    opening: Option<(Locator, usize)>,
    /// The revision of the stored reviews that the accuracies go by.
    reviews: u64,
}

pub enum LibraryAction {
    /// Goes to the Games section, with this file.
    Browse(PathBuf),
    /// The same, with these filters.
    Find(PathBuf, Box<Search>),
    /// Puts a file on the list of collections.
    Remember(PathBuf),
    /// Takes a file off the list of collections.
    Remove(PathBuf),
    /// The file's index is out of date.
    Changed(PathBuf),
    /// Another program may have changed the files on screen.
    Refresh,
    StopReading(PathBuf),
    Indexed(PathBuf, Option<Arc<Index>>, Progress),

    Ask(Box<Search>, Sort),
    Listed(Arc<Listing>),
    Select(Select),
    Describe(Picked),
    Described(PathBuf, Vec<(u64, Details)>),
    /// Looks for the players of this file whose names begin so.
    Complete(PathBuf, String),
    Completed(String, Vec<Player>),

    /// Opens a game after so many half-moves.
    Open(PathBuf, Locator, usize, Placement),
    /// Opens the game so many rows from the one on the board.
    Turn(isize),

    Task(CollectionTask),
    Change(Picked, Change),
    Done(Done),
    NotDone(PathBuf, String),
    Undo,
    Undone(Done, Option<String>),
    ToClipboard(String),
    Merge(Vec<Game>, Option<BoardId>),

    /// Opens a tab with the explorer on the shown collection and its filters.
    Explore,
    Explorer(ExplorerAction),
}

pub enum ListTask {
    /// In the encoding that the user chose for it, if any.
    Index(PathBuf, Option<Charset>),
    Stop(PathBuf),
    Forget(PathBuf),
    List(Box<Query>),
    Describe(Picked),
    Complete(Arc<Index>, String),
    Explore(Box<Question>, Arc<Game>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum LibraryMessage {
    /// To so many games.
    Done(Change, usize),
    Undone,
    Merged(Merged),
}

impl Library {
    pub(super) fn new(my_games: PathBuf, pasted: PathBuf, settings: &Settings) -> Library {
        Library {
            shown: my_games.clone(),
            my_games,
            pasted,
            lists: Vec::new(),
            in_use: Vec::new(),
            asked: None,
            done: Vec::new(),
            explorer: Explorer::new(settings.explorer.clone()),
            names: Default::default(),
            opening: None,
            reviews: 0,
        }
    }

    /// The file of the Games section.
    pub fn shown(&self) -> &Path {
        &self.shown
    }

    /// "My games" first.
    pub fn collections<'a>(&'a self, settings: &'a Settings) -> impl Iterator<Item = &'a Path> {
        [&self.my_games].into_iter().chain(&settings.collections).map(PathBuf::as_path)
    }

    pub fn list(&self, path: &Path) -> Option<&List> {
        self.lists.iter().find(|list| list.path == path)
    }

    fn list_mut(&mut self, path: &Path) -> Option<&mut List> {
        self.lists.iter_mut().find(|list| list.path == path)
    }

    fn shown_mut(&mut self) -> Option<&mut List> {
        self.lists.iter_mut().find(|list| list.path == self.shown)
    }

    pub fn explorer(&self) -> &Explorer {
        &self.explorer
    }

    /// The latest completion, unless it is for a text that has nothing to do with `typed`.
    pub fn names(&self, typed: &str) -> &[Player] {
        let (asked, names) = &self.names;
        if typed.starts_with(asked) || asked.starts_with(typed) { names } else { &[] }
    }

    /// Where in the list of its file a board's game is. It takes a pass over the index.
    pub fn place_of(&self, board: &Board) -> Option<usize> {
        let origin = &board.document().home()?.origin;
        let list = self.list(origin.path())?;
        list.place_of(list.listing()?.query.index.number_of(origin)?)
    }

    pub(super) fn update(&mut self, action: LibraryAction, boards: &mut Boards, env: &mut Env) {
        use LibraryAction::*;
        match action {
            Browse(path) => self.browse(path, env),
            Find(path, search) => {
                self.browse(path.clone(), env);
                self.touch(&path, env).search = *search;
            }
            Remember(path) => self.remember(&path, env),
            Remove(path) => self.remove(&path, env),
            Changed(path) if self.in_use.contains(&path) => read(&path, env),
            Changed(_) => {}
            Refresh => self.in_use.clear(),
            StopReading(path) => env.effect(Effect::List(ListTask::Stop(path))),
            Indexed(path, index, progress) => self.indexed(&path, index, progress, env),

            Ask(search, sort) => {
                if let Some(list) = self.shown_mut() {
                    (list.search, list.sort) = (*search, sort);
                }
            }
            Listed(listing) => {
                self.asked.take_if(|asked| *asked == listing.query);
                if let Some(list) = self.list_mut(listing.query.index.path()) {
                    list.answered(listing);
                }
            }
            Select(select) => self.shown_mut().into_iter().for_each(|list| list.select(select)),
            Describe(picked) => env.effect(Effect::List(ListTask::Describe(picked))),
            Described(path, details) => {
                if let Some(list) = self.list_mut(&path) {
                    list.described(details);
                }
            }
            Complete(path, typed) => self.complete(&path, typed, env),
            Completed(typed, names) => self.names = (typed, names),

            Open(path, locator, ply, placement) => {
                self.opening = Some((locator, ply));
                env.then(Action::File(FileAction::Open(path, Some(locator), placement)));
            }
            Turn(rows) => match self.neighbour(rows, boards) {
                Some(open) => env.then(Action::Library(open)),
                None => env.tell(Message::NoFurtherGame),
            },

            Task(task) => env.disk(DiskTask::Collection(task)),
            Change(picked, change) => self.change(picked, change, env),
            Done(done) => self.done(done, env),
            NotDone(path, cause) => self.not_done(path, cause, env),
            Undo => self.undo(env),
            Undone(done, failure) => self.undone(done, failure, env),
            ToClipboard(text) => {
                env.effect(Effect::Copy(text));
                env.tell(Message::PgnCopied);
            }
            Merge(games, into) => merge(games, into, boards, env),

            Explore => {
                let search = self.list(&self.shown).map(|list| list.search.for_explorer());
                let open =
                    ExplorerAction::Open(self.shown.clone(), search.unwrap_or_default().into());
                self.explorer.update(open, boards, env);
            }
            Explorer(action) => self.explorer.update(action, boards, env),
        }
    }

    fn browse(&mut self, path: PathBuf, env: &mut Env) {
        self.remember(&path, env);
        self.shown = path;
        env.then(Action::Boards(BoardsAction::Show(Section::Games)));
    }

    fn remember(&self, path: &Path, env: &mut Env) {
        let is_known = self.collections(&env.settings).any(|known| known == path);
        // JSON cannot hold a path that is not Unicode.
        if !is_known && path.parent() != Some(&self.pasted) && path.to_str().is_some() {
            env.settings.collections.push(path.to_owned());
        }
    }

    fn remove(&mut self, path: &Path, env: &mut Env) {
        env.settings.collections.retain(|known| known != path);
        if self.shown == path {
            self.shown.clone_from(&self.my_games);
        }
    }

    /// A file of several games becomes one of the collections when it is first read.
    fn indexed(
        &mut self,
        path: &Path,
        index: Option<Arc<Index>>,
        progress: Progress,
        env: &mut Env,
    ) {
        let Some(list) = self.list_mut(path) else { return };
        let has_several = |list: &List| list.index().is_some_and(|index| index.len() > 1);
        let had_several = has_several(list);
        list.indexed(index, progress);
        if has_several(list) && !had_several {
            self.remember(path, env);
        }
    }

    fn complete(&mut self, path: &Path, typed: String, env: &mut Env) {
        match self.touch(path, env).index().cloned() {
            Some(index) => env.effect(Effect::List(ListTask::Complete(index, typed))),
            None => {
                self.names = Default::default();
                read(path, env);
            }
        }
    }

    /// Once the game that was being opened is on screen, goes to the move that it was opened for.
    fn arrive(&mut self, boards: &mut Boards, env: &mut Env) -> Option<()> {
        let board = boards.shown().filter(|board| board.is_analysis())?;
        let origin = &board.document().home()?.origin;
        let (_, ply) =
            self.opening.take_if(|(locator, _)| origin.distance_to(locator).is_some())?;
        let node = board.document().game().main_line().nth(ply.checked_sub(1)?)?;
        boards.act(board.id(), BoardAction::Look(Step::To(node)), env);
        Some(())
    }

    fn neighbour(&self, rows: isize, boards: &Boards) -> Option<LibraryAction> {
        let board = boards.shown()?;
        let place = self.place_of(board)?.checked_add_signed(rows)?;
        self.list(board.document().path()?)?.open(place, None, Placement::InsteadOf(board.id()))
    }

    /// The list of a file, which is made if need be, and is now the last to be forgotten.
    fn touch(&mut self, path: &Path, env: &mut Env) -> &mut List {
        let known = self.lists.iter().position(|list| list.path == path);
        let list = known.map(|place| self.lists.remove(place)).unwrap_or_else(|| {
            let newest_first = Sort { column: Column::Date, descending: true };
            List::new(
                path.into(),
                if path == self.my_games { newest_first } else { Sort::default() },
            )
        });
        if self.lists.len() == MOST_LISTS {
            env.effect(Effect::List(ListTask::Forget(self.lists.remove(0).path)));
        }
        self.lists.push_mut(list)
    }

    /// Has the files on screen indexed, and asks what is to be shown of them.
    pub(super) fn settle(&mut self, boards: &mut Boards, reviews: u64, env: &mut Env) {
        if std::mem::replace(&mut self.reviews, reviews) != reviews {
            self.lists.iter_mut().for_each(List::forget_details);
        }
        self.arrive(boards, env);
        let board = boards.shown().filter(|_| boards.section() == Section::Analyse);
        let listed = match boards.section() {
            Section::Games => Some(self.shown.clone()),
            _ => board.and_then(|board| board.document().path()).map(Path::to_owned),
        };
        let explored = board.and_then(|board| self.explorer.collection(board)).cloned();
        let in_use: Vec<_> = listed.iter().cloned().chain(explored).collect();
        for path in &in_use {
            let is_new = !self.in_use.contains(path);
            if self.touch(path, env).progress != Progress::Stopped && is_new {
                read(path, env);
            }
        }
        self.in_use = in_use;

        if let Some(query) = listed.and_then(|path| self.list(&path)?.open_query()) {
            // While the index grows, one listing is finished before the next is begun.
            if !self.asked.as_ref().is_some_and(|asked| asked.asks_the_same(&query)) {
                self.asked = Some(query.clone());
                env.effect(Effect::List(ListTask::List(Box::new(query))));
            }
        }
        if let Some(board) = board {
            self.explorer.settle(board, &self.lists, env);
        }
    }
}

impl List {
    /// Opens the game at a place: after `ply` half-moves, or else where it shows what was sought.
    pub fn open(&self, place: usize, ply: Option<usize>, to: Placement) -> Option<LibraryAction> {
        let row = self.row(place)?;
        let ply = ply.or_else(|| self.search.filter().ply_in(&row)).unwrap_or(0);
        Some(LibraryAction::Open(self.path.clone(), row.locator()?, ply, to))
    }
}

fn read(path: &Path, env: &mut Env) {
    env.effect(Effect::List(ListTask::Index(path.into(), env.settings.encoding_of(path))));
}

fn merge(games: Vec<Game>, into: Option<BoardId>, boards: &mut Boards, env: &mut Env) {
    let Some(first) = games.first() else { return };
    match into.filter(|&id| boards.tabs().iter().any(|tab| tab.id() == id)) {
        Some(id) => boards.update(BoardsAction::Select(id), env),
        None => {
            boards.open(Board::analysing(Game::new(*first.start()), env), Placement::NewTab, env);
        }
    }
    if let Some(board) = boards.shown() {
        env.then(Action::Board(board.id(), BoardAction::Edit(Edit::Merge(games))));
    }
}
