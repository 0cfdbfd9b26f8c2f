//! The thread that reads and writes the user's files, one task after another.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, io};

use tabiya_core::GameResult;
use tabiya_library::{self as library, Origin, StorageError};

use super::Mailbox;
use super::home::create_folder;
use super::worker::Worker;
use crate::model::Action;
use crate::model::action::{Contents, DiskTask};
use crate::model::boards::Placement;
use crate::model::document::{Link, Snapshot};
use crate::model::files::{
    FileAction, Format, IfExists, OpenTask, Prompt, Unsaved, Wanted, absolute,
};
use crate::model::message::{Message, Source};
use crate::model::my_games::{Entry, MyGamesAction, Overwrite, holds_all_of};

const PASTED_GAMES_STAY: Duration = Duration::from_secs(30 * 24 * 60 * 60);

pub fn start(mailbox: Mailbox) -> Worker<DiskTask> {
    // An archive may take any time to read, and neither a save nor the exit is to wait for that.
    let (opener, openings) = mpsc::channel();
    mailbox.spawn(|mailbox| openings.into_iter().for_each(|task| mailbox.post(carry_out(task))));
    Worker::start(move |tasks| {
        for task in tasks {
            match task {
                DiskTask::Open(_) => _ = opener.send(task),
                task => mailbox.post(carry_out(task)),
            }
        }
    })
}

pub fn carry_out(task: DiskTask) -> Action {
    Action::File(match task {
        DiskTask::Open(task) => open(*task),
        DiskTask::Collect(text, folder) => match collect(&text, &folder) {
            Ok(path) => FileAction::Open(path, None, Placement::NewTab),
            Err(error) => return Action::Tell(Message::CannotOpen(error.to_string())),
        },
        DiskTask::Convert(board, origin) => {
            let converted = library::convert_to_utf8(&origin).map(|()| origin.path().to_owned());
            FileAction::Converted(board, converted.map_err(|error| error.to_string()))
        }
        DiskTask::Save(snapshot, origin) => {
            let saved = library::save(&origin, &snapshot.game).map_err(|error| match error {
                StorageError::Changed { .. } => Unsaved::Ask(Prompt::Changed(origin.path().into())),
                StorageError::DoesNotFit { path, letter, charset } => {
                    Unsaved::Ask(Prompt::DoesNotFit {
                        board: snapshot.revision.board,
                        path,
                        letter,
                        charset,
                    })
                }
                error => failed(error),
            });
            FileAction::Saved(snapshot.revision.board, saved)
        }
        DiskTask::SaveAs(snapshot, path, if_exists) => FileAction::Saved(
            snapshot.revision.board,
            save_as(&snapshot, &absolute(path), if_exists),
        ),
        DiskTask::FindSaved(snapshot, path) => {
            let found = library::find_saved(&absolute(path), &snapshot.game);
            FileAction::FoundSaved(snapshot.revision.board, found.ok().flatten())
        }
        DiskTask::Keep(entry, path) => {
            let kept = keep(&entry, &path).map_err(|error| error.to_string());
            return Action::MyGames(MyGamesAction::Kept(kept));
        }
        DiskTask::Collection(task) => return super::lists::changes::carry_out(task),
        DiskTask::Export(format, contents, path, if_exists) => {
            let path = absolute(path);
            FileAction::Exported(export(format, contents, &path, if_exists).map(|()| path))
        }
    })
}

fn failed(error: StorageError) -> Unsaved {
    Unsaved::Failed(error.to_string())
}

fn open(OpenTask { path, wanted, opening, placement }: OpenTask) -> FileAction {
    let opened = match wanted {
        Wanted::First => opening.first(&path),
        Wanted::Row(locator) => opening.at(&path, locator),
        Wanted::Again(origin) => opening.again(&origin),
    };
    let outcome = opened.map(Box::new).map_err(|error| match error {
        StorageError::Refused { path, problem } => {
            Message::Unreadable(Source::File(path), vec![problem])
        }
        error => Message::CannotOpen(error.to_string()),
    });
    FileAction::Opened(opening.watch, outcome, placement)
}

/// Writes pasted games to a new file of `folder`, and clears old ones out.
fn collect(text: &str, folder: &Path) -> Result<PathBuf, StorageError> {
    create_folder(folder)?;
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age =
            entry.metadata().and_then(|it| it.modified()).ok().and_then(|it| it.elapsed().ok());
        if age.is_some_and(|age| age > PASTED_GAMES_STAY) {
            _ = fs::remove_file(entry.path());
        }
    }
    let named = |number: u32| folder.join(format!("Pasted games {number}.pgn"));
    let path = named((1..).find(|&number| !named(number).exists()).unwrap_or_default());
    library::write_atomically(&path, text.as_bytes())?;
    Ok(path)
}

fn may_write(format: Format, path: &Path, if_exists: IfExists) -> Result<(), Unsaved> {
    let holds_something = || path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    if if_exists == IfExists::Ask && holds_something() {
        return Err(Unsaved::Ask(Prompt::Exists(format, path.to_owned())));
    }
    Ok(())
}

fn export(
    format: Format,
    contents: Contents,
    path: &Path,
    if_exists: IfExists,
) -> Result<(), Unsaved> {
    may_write(format, path, if_exists)?;
    let unreadable = |path: PathBuf| |cause: io::Error| failed(StorageError::Read { path, cause });
    let bytes = match contents {
        Contents::Bytes(bytes) => bytes,
        Contents::CopyOf(source) => fs::read(&source).map_err(unreadable(source))?,
        Contents::Games(games) => {
            return library::collection::export(&games.index, &games.numbers, path).map_err(failed);
        }
    };
    match if_exists {
        IfExists::Append => {
            let entries = tabiya_core::pgn::Reader::new(&bytes[..]).map_while(Result::ok);
            let games: Vec<_> = entries.filter_map(|entry| entry.game).collect();
            library::append_all(path, &games).map(drop)
        }
        IfExists::Ask | IfExists::Replace => library::write_atomically(path, &bytes),
    }
    .map_err(failed)
}

fn save_as(snapshot: &Snapshot, path: &Path, if_exists: IfExists) -> Result<Origin, Unsaved> {
    may_write(Format::Pgn, path, if_exists)?;
    match if_exists {
        IfExists::Append => library::append(path, &snapshot.game),
        IfExists::Ask | IfExists::Replace => library::create(path, &snapshot.game),
    }
    .map_err(failed)
}

/// Updates a game's entry in "My games". Where that would lose anything, both versions are kept.
fn keep(entry: &Entry, path: &Path) -> Result<Link, StorageError> {
    let Snapshot { game, revision } = &entry.snapshot;
    let link = |origin| Link { origin, revision: Some(*revision) };
    path.parent().map_or(Ok(()), create_folder)?;
    if entry.recovered
        && let Ok(Some(origin)) = library::find_saved(path, game)
    {
        return Ok(link(origin));
    }
    let Some((origin, stored)) =
        entry.origin.as_ref().and_then(|it| Some((it, library::read_again(it).ok()?)))
    else {
        return library::append(path, game).map(link);
    };
    if entry.overwrite == Overwrite::IfNothingIsLost {
        let loses_nothing = holds_all_of(game, &stored);
        let is_reopened =
            game.result() == GameResult::Unfinished && stored.result() != game.result();
        if (is_reopened || !loses_nothing)
            && holds_all_of(&stored, game)
            && (is_reopened || stored.result() == game.result())
        {
            return Ok(Link { origin: origin.clone(), revision: None });
        } else if !loses_nothing {
            return library::append(path, game).map(link);
        }
    }
    library::save(origin, game).map(link)
}
