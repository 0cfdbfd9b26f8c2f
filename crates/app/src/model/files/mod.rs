//! Opening, saving, copying, pasting and quitting. What cannot be read leaves the boards untouched.

mod opening;
mod reading;
mod saving;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use tabiya_core::Game;
use tabiya_core::pgn::{self, Charset};
use tabiya_library::unpack::Watch;
use tabiya_library::{Locator, Opened, Origin};

use self::reading::Reading;
pub use self::reading::{OpenTask, Wanted};
use super::action::DiskTask;
use super::board::Board;
use super::boards::{Boards, Placement};
use super::document::BoardId;
use super::engines::EnginesAction;
use super::env::Env;
use super::export::ExportAction;
use super::library::explorer::{ExplorerAction, Source};
use super::library::{LibraryAction, Picked};
use super::message::Message;
use super::my_games::MyGames;
use super::training::{FileUse, TrainingAction};
use super::{Action, Effect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pgn,
    Fen,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Format::Pgn => "pgn",
            Format::Fen => "fen",
        }
    }

    fn names(self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(self.extension()))
    }
}

/// Why the user is asked for a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save(Format),
    Export(tabiya_diagram::Format),
    Pieces,
    Engine,
    Train(FileUse),
    /// To list its games.
    Collection,
    /// A file that the subject is added to.
    AddTo,
    Book,
}

impl Purpose {
    pub fn title(self) -> &'static str {
        match self {
            Purpose::Open => "Open a game or position",
            Purpose::Save(Format::Pgn) => "Save the game",
            Purpose::Save(Format::Fen) => "Save the position",
            Purpose::Export(_) => "Export",
            Purpose::Pieces => "Choose a folder of twelve pieces",
            Purpose::Engine => "Choose a UCI engine",
            Purpose::Train(FileUse::Repertoire(_)) => "Choose a repertoire",
            Purpose::Train(FileUse::Solve) => "Choose a file of puzzles",
            Purpose::Train(_) => "Choose a file of games",
            Purpose::Collection => "Open a collection",
            Purpose::AddTo => "Add to a PGN file",
            Purpose::Book => "Choose a Polyglot book",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfExists {
    Ask,
    Replace,
    Append,
}

/// A question that a file operation waits on.
#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    Exists(Format, PathBuf),
    /// Another program changed the game in this file.
    Changed(PathBuf),
    /// The encoding of this board's file lacks a letter of its game.
    DoesNotFit {
        board: BoardId,
        path: PathBuf,
        letter: char,
        charset: Charset,
    },
    /// No native dialog can open; the path is a suggestion.
    TypePath(Purpose, PathBuf),
    /// This tab is to be closed, and has unsaved work.
    Close(BoardId),
    /// The window is to be closed, and its work is nowhere on disk, for this reason.
    Quit(String),
}

/// What is to be written once there is a path for it.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Board(BoardId),
    /// The games of this file.
    Collection(PathBuf),
    Games(Picked),
    /// Every game that is in no file.
    UnsavedWork,
}

pub enum FileAction {
    /// Asks for a path. One for saving is for the subject that was last given.
    Pick(Purpose),
    /// `confirmed`: a native dialog has asked about replacing this very path.
    Picked {
        purpose: Purpose,
        path: PathBuf,
        confirmed: bool,
    },
    Ask(Option<Prompt>),

    Open(PathBuf, Option<Locator>, Placement),
    /// Reads this board's file in another encoding from now on, or with `None` by a guess.
    ReopenAs(BoardId, Option<Charset>),
    Opened(Watch, Result<Box<Opened>, Message>, Placement),
    StopOpening,
    LoadFen(String, Placement),
    Paste(String),
    CopyFen(BoardId),
    CopyPgn(BoardId),

    Save(BoardId),
    SaveAndClose(BoardId),
    SaveAs(Subject, Format),
    /// Adds games to the end of a file, which is asked for if there is none.
    AddTo(Subject, Option<PathBuf>),
    /// Opens a tab whose game Save adds to this file.
    NewGameIn(PathBuf),
    Write(Format, PathBuf, IfExists),
    /// Rewrites this board's file as UTF-8, and then saves.
    Convert(BoardId),
    Converted(BoardId, Result<PathBuf, String>),
    Saved(BoardId, Result<Origin, Unsaved>),
    /// Where a save of the last run put this board's game, if it got through.
    FoundSaved(BoardId, Option<Origin>),
    Exported(Result<PathBuf, Unsaved>),

    /// Closes the window once all work is on disk.
    Quit,
    Remembered(Result<(), String>),
    QuitAnyway,
}

pub enum Unsaved {
    Ask(Prompt),
    Failed(String),
}

pub struct Files {
    my_games: PathBuf,
    /// The folder of pasted collections.
    pasted: PathBuf,
    prompt: Option<Prompt>,
    subject: Subject,
    reading: Reading,
    /// The collections that new games were begun for.
    destinations: HashMap<BoardId, PathBuf>,
    /// The tab to close once it is saved.
    closing: Option<BoardId>,
    /// The user has asked to quit, and saves are still running.
    quitting: bool,
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

impl Files {
    pub(super) fn new(my_games: PathBuf, pasted: PathBuf, board: BoardId) -> Files {
        Files {
            my_games,
            pasted,
            prompt: None,
            subject: Subject::Board(board),
            reading: Reading::default(),
            destinations: HashMap::new(),
            closing: None,
            quitting: false,
        }
    }

    pub fn prompt(&self) -> Option<&Prompt> {
        self.prompt.as_ref()
    }

    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    /// Whether these are pasted games, which have no file of the user's yet.
    pub fn is_pasted(&self, path: &Path) -> bool {
        path.parent() == Some(&self.pasted)
    }

    /// True once for each wish to quit, when no save is left.
    pub(super) fn is_ready_to_quit(&mut self, is_saving: bool) -> bool {
        !is_saving && std::mem::take(&mut self.quitting)
    }

    pub(super) fn update(
        &mut self,
        action: FileAction,
        boards: &mut Boards,
        my_games: &MyGames,
        env: &mut Env,
    ) {
        match action {
            FileAction::Pick(purpose) => self.pick(purpose, boards, env),
            FileAction::Picked { purpose, path, confirmed } => {
                self.prompt = None;
                env.then(picked(purpose, path, confirmed));
            }
            FileAction::Ask(prompt) => self.prompt = prompt,

            FileAction::Open(path, locator, placement) => {
                self.reading.start(
                    path,
                    locator.map_or(Wanted::First, Wanted::Row),
                    placement,
                    env,
                );
            }
            FileAction::ReopenAs(id, charset) => self.reopen(id, charset, boards, env),
            FileAction::Opened(watch, outcome, placement) => match outcome {
                _ if !self.reading.end(&watch) => {}
                Ok(opened) => self.opened(*opened, placement, boards, env),
                Err(message) => env.tell(message),
            },
            FileAction::StopOpening => self.reading.stop(),
            FileAction::LoadFen(fen, placement) => opening::load_fen(&fen, placement, boards, env),
            FileAction::Paste(text) => self.paste(text, boards, env),
            FileAction::CopyFen(id) => {
                copy(boards.get(id).map(|it| it.setup().fen()), Message::FenCopied, env);
            }
            FileAction::CopyPgn(id) => {
                copy(
                    boards.get(id).map(|it| pgn::write(it.document().game())),
                    Message::PgnCopied,
                    env,
                );
            }

            FileAction::Save(id) => self.save(id, false, boards, env),
            FileAction::SaveAndClose(id) => self.save(id, true, boards, env),
            FileAction::SaveAs(subject, format) => {
                (self.subject, self.closing) = (subject, None);
                self.pick(Purpose::Save(format), boards, env);
            }
            FileAction::AddTo(subject, path) => {
                (self.subject, self.closing) = (subject, None);
                env.then(match path {
                    Some(path) => picked(Purpose::AddTo, path, true),
                    None => Action::File(FileAction::Pick(Purpose::AddTo)),
                });
            }
            FileAction::NewGameIn(path) => {
                let board = Board::analysing(Game::default(), env);
                self.destinations.insert(board.id(), path);
                boards.open(board, Placement::NewTab, env);
            }
            FileAction::Write(format, path, if_exists) => {
                self.write(format, path, if_exists, boards, my_games, env)
            }
            FileAction::Convert(id) => {
                let file = boards.get(id).and_then(|board| board.document().file());
                file.into_iter().for_each(|it| env.disk(DiskTask::Convert(id, it.origin.clone())));
            }
            FileAction::Converted(id, outcome) => self.converted(id, outcome, boards, env),
            FileAction::Saved(id, outcome) => self.saved(id, outcome, boards, env),
            FileAction::FoundSaved(id, origin) => {
                if let Some(board) = boards.get_mut(id) {
                    board.document_mut().saved(origin, env);
                }
            }
            FileAction::Exported(outcome) => self.exported(outcome, env),

            FileAction::Quit => self.quitting = true,
            FileAction::Remembered(Err(cause))
                if !saving::unsaved_work(boards, my_games).is_empty() =>
            {
                self.prompt = Some(Prompt::Quit(cause));
            }
            FileAction::Remembered(_) | FileAction::QuitAnyway => env.effect(Effect::CloseWindow),
        }
    }

    fn pick(&mut self, purpose: Purpose, boards: &Boards, env: &mut Env) {
        self.prompt = None;
        let folder = env.settings.recent.first().and_then(|path| path.parent());
        let mut place = folder.unwrap_or(Path::new("")).to_owned();
        if let Purpose::Save(format) = purpose {
            place.push(self.suggested_name(format, boards));
        }
        env.effect(Effect::Pick(purpose, place));
    }
}

fn picked(purpose: Purpose, mut path: PathBuf, mut confirmed: bool) -> Action {
    match purpose {
        Purpose::Open => Action::File(FileAction::Open(path, None, Placement::NewTab)),
        Purpose::Export(_) => Action::Export(ExportAction::Write { path, replace: confirmed }),
        Purpose::Pieces => Action::UsePieces(path),
        Purpose::Engine => Action::Engines(EnginesAction::Probe(path)),
        Purpose::Train(what) => Action::Training(TrainingAction::UseFile(what, path)),
        Purpose::Collection => Action::Library(LibraryAction::Browse(absolute(path))),
        Purpose::AddTo => {
            Action::File(FileAction::Write(Format::Pgn, absolute(path), IfExists::Append))
        }
        Purpose::Book => Action::Library(LibraryAction::Explorer(ExplorerAction::Use(
            Source::Book(absolute(path)),
        ))),
        Purpose::Save(mut format) => {
            if format == Format::Pgn && Format::Fen.names(&path) {
                format = Format::Fen;
            }
            if !format.names(&path) {
                path.add_extension(format.extension());
                confirmed = false;
            }
            // A PGN file may hold a life's games, so replacing one is always asked about.
            let replace = confirmed && format != Format::Pgn;
            Action::File(FileAction::Write(
                format,
                path,
                if replace { IfExists::Replace } else { IfExists::Ask },
            ))
        }
    }
}

/// Paths outlive the working directory, in the settings and the recovery file.
pub fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}

fn copy(text: Option<String>, done: Message, env: &mut Env) {
    if let Some(text) = text {
        env.effect(Effect::Copy(text));
        env.tell(done);
    }
}
