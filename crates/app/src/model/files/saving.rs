//! Writing games to the user's files.

use std::path::PathBuf;

use tabiya_core::{Color, pgn};
use tabiya_library::Origin;

use super::{Files, Format, IfExists, Purpose, Subject, Unsaved};
use crate::model::action::{Contents, DiskTask};
use crate::model::boards::{Boards, BoardsAction};
use crate::model::document::{BoardId, Snapshot};
use crate::model::env::Env;
use crate::model::library::{Change, LibraryAction};
use crate::model::message::{Message, Topic};
use crate::model::my_games::{Entry, MyGames, MyGamesAction, Overwrite};
use crate::model::{Action, Effect};

impl Files {
    /// Puts a game back where it came from, or asks where it should go.
    pub(super) fn save(
        &mut self,
        id: BoardId,
        then_close: bool,
        boards: &mut Boards,
        env: &mut Env,
    ) {
        let Some(board) = boards.get_mut(id) else { return };
        (self.prompt, self.closing) = (None, then_close.then_some(id));
        let is_tab = board.play().is_none();
        let document = board.document_mut();
        if !document.path().is_some_and(|path| self.is_pasted(path)) && document.save(env) {
            return;
        }
        if is_tab && document.file().is_none() && document.kept().is_some() {
            let entry = Entry { awaited: true, ..Entry::of(document, Overwrite::Always) };
            env.then(Action::MyGames(MyGamesAction::Keep(entry)));
            // The queue holds the game until it is written.
            return self.close_if_asked(id, BoardsAction::Discard(id), env);
        }
        if let Some(path) = self.destinations.get(&id) {
            return document.save_as(path.clone(), IfExists::Append, env);
        }
        if let Some(file) = document.file().filter(|it| it.origin.is_read_only()) {
            env.tell(Message::ReadOnly(file.origin.path().to_owned()));
        }
        self.subject = Subject::Board(id);
        self.pick(Purpose::Save(Format::Pgn), boards, env);
    }

    pub(super) fn converted(
        &mut self,
        id: BoardId,
        outcome: Result<PathBuf, String>,
        boards: &mut Boards,
        env: &mut Env,
    ) {
        match outcome {
            Ok(path) => {
                env.settings.set_encoding(&path, None);
                if let Some(document) = boards.get_mut(id).map(|board| board.document_mut()) {
                    let guess = document.file().and_then(|it| it.origin.charset());
                    guess.into_iter().for_each(|it| env.notices.dismiss(&Message::Guessed(id, it)));
                    document.save(env);
                }
            }
            Err(cause) => self.failed(Unsaved::Failed(cause), env),
        }
    }

    fn close_if_asked(&mut self, id: BoardId, close: BoardsAction, env: &mut Env) {
        if self.closing.take_if(|closing| *closing == id).is_some() {
            env.then(Action::Boards(close));
        }
    }

    /// For a game, a name made of its players.
    pub(super) fn suggested_name(&self, format: Format, boards: &Boards) -> String {
        let board = if let Subject::Board(id) = self.subject { boards.get(id) } else { None };
        let player = |color: Color| {
            let name = board?.document().game().tags().get(&color.to_string())?;
            let word: String = name.chars().take_while(|c| c.is_alphanumeric()).take(40).collect();
            (!word.is_empty()).then_some(word)
        };
        let stem = match (format, player(Color::White), player(Color::Black)) {
            (Format::Pgn, Some(white), Some(black)) => format!("{white}-{black}"),
            (Format::Pgn, ..) if board.is_some() => "game".into(),
            (Format::Pgn, ..) => "games".into(),
            _ => "position".into(),
        };
        format!("{stem}.{}", format.extension())
    }

    pub(super) fn write(
        &mut self,
        format: Format,
        path: PathBuf,
        if_exists: IfExists,
        boards: &mut Boards,
        my_games: &MyGames,
        env: &mut Env,
    ) {
        self.prompt = None;
        let contents = match &self.subject {
            Subject::Collection(source) => Contents::CopyOf(source.clone()),
            Subject::Games(games) if if_exists == IfExists::Append => {
                let copy = LibraryAction::Change(games.clone(), Change::CopyTo(path));
                return env.then(Action::Library(copy));
            }
            Subject::Games(games) => Contents::Games(games.clone()),
            Subject::UnsavedWork => {
                let games = unsaved_work(boards, my_games).into_iter();
                Contents::Bytes(
                    games.map(|it| pgn::write(&it.game) + "\n").collect::<String>().into(),
                )
            }
            &Subject::Board(id) => match (boards.get_mut(id), format) {
                (None, _) => return,
                (Some(board), Format::Pgn) => {
                    return board.document_mut().save_as(path, if_exists, env);
                }
                (Some(board), Format::Fen) => Contents::Bytes((board.setup().fen() + "\n").into()),
            },
        };
        env.disk(DiskTask::Export(format, contents, path, if_exists));
    }

    pub(super) fn saved(
        &mut self,
        id: BoardId,
        outcome: Result<Origin, Unsaved>,
        boards: &mut Boards,
        env: &mut Env,
    ) {
        let mut is_done = false;
        if let Some(document) = boards.get_mut(id).map(|board| board.document_mut()) {
            document.saved(outcome.as_ref().ok().cloned(), env);
            is_done = !document.is_saving();
        }
        match outcome {
            Ok(origin) => {
                self.wrote(Format::Pgn.names(origin.path()), origin.path().to_owned(), env);
                if is_done {
                    self.close_if_asked(id, BoardsAction::Close(id), env);
                }
            }
            Err(unsaved) => {
                self.subject = Subject::Board(id);
                self.failed(unsaved, env);
            }
        }
    }

    pub(super) fn exported(&mut self, outcome: Result<PathBuf, Unsaved>, env: &mut Env) {
        let path = match outcome {
            Ok(path) => path,
            Err(unsaved) => return self.failed(unsaved, env),
        };
        self.wrote(Format::Pgn.names(&path), path.clone(), env);
        match self.subject {
            Subject::Board(_) | Subject::Games(_) => {}
            Subject::Collection(_) => env.then(Action::Library(LibraryAction::Browse(path))),
            // It is asked for only on the way out.
            Subject::UnsavedWork if Format::Pgn.names(&path) => env.effect(Effect::CloseWindow),
            Subject::UnsavedWork => {}
        }
    }

    fn wrote(&self, holds_games: bool, path: PathBuf, env: &mut Env) {
        env.notices.resolve(Topic::Saving);
        if holds_games && path != self.my_games {
            env.settings.add_recent(&path);
        }
        env.tell(Message::Saved(path.clone()));
        env.then(Action::Library(LibraryAction::Changed(path)));
    }

    /// The window stays open for the user to see it.
    fn failed(&mut self, unsaved: Unsaved, env: &mut Env) {
        self.quitting = false;
        match unsaved {
            Unsaved::Ask(prompt) => self.prompt = Some(prompt),
            Unsaved::Failed(cause) => env.tell(Message::CannotSave(cause)),
        }
    }
}

/// The games that would be lost with the recovery file.
pub(super) fn unsaved_work(boards: &Boards, my_games: &MyGames) -> Vec<Snapshot> {
    let mut work: Vec<Snapshot> = my_games.waiting().cloned().collect();
    for snapshot in boards.unsaved().map(|board| board.document().snapshot()) {
        if work.iter().all(|other| other.revision != snapshot.revision) {
            work.push(snapshot);
        }
    }
    work
}
