//! The disk thread's work on collections.

use std::path::Path;

use tabiya_core::Game;
use tabiya_library::StorageError;
use tabiya_library::collection::{self, Undo};

use crate::model::Action;
use crate::model::library::{Change, CollectionTask, Done, LibraryAction, Picked};
use crate::model::message::Message;
use crate::services::home::create_folder;

pub fn carry_out(task: CollectionTask) -> Action {
    let unreadable = |error: StorageError| Action::Tell(Message::CannotOpen(error.to_string()));
    Action::Library(match task {
        CollectionTask::Create(path) => match create(&path) {
            Ok(()) => LibraryAction::Browse(path),
            Err(error) => return Action::Tell(Message::CannotSave(error.to_string())),
        },
        CollectionTask::Change(picked, change) => {
            let path = picked.path().to_owned();
            match make(&picked, &change) {
                Ok(undos) => {
                    LibraryAction::Done(Done { path, change, games: picked.numbers.len(), undos })
                }
                Err(error) => LibraryAction::NotDone(path, error.to_string()),
            }
        }
        CollectionTask::Undo(mut done) => {
            let mut failure = None;
            done.undos.retain(|undo| {
                failure = failure.take().or_else(|| undo.apply().err());
                failure.is_some()
            });
            LibraryAction::Undone(done, failure.map(|error| error.to_string()))
        }
        CollectionTask::ToClipboard(picked) => match text(&picked) {
            Ok(text) => LibraryAction::ToClipboard(text),
            Err(error) => return unreadable(error),
        },
        CollectionTask::Merge(picked, into) => match games(&picked) {
            Ok(games) => LibraryAction::Merge(games, into),
            Err(error) => return unreadable(error),
        },
    })
}

fn create(path: &Path) -> Result<(), StorageError> {
    path.parent().map_or(Ok(()), create_folder)?;
    collection::create(path)
}

fn make(Picked { index, numbers }: &Picked, change: &Change) -> Result<Vec<Undo>, StorageError> {
    Ok(match change {
        Change::Delete => vec![collection::delete(index, numbers)?],
        Change::Reorder(before) => vec![collection::reorder(index, numbers, *before)?],
        Change::CopyTo(path) => vec![collection::copy(index, numbers, path)?],
        Change::MoveTo(path) => {
            let copied = collection::copy(index, numbers, path)?;
            vec![collection::delete(index, numbers).inspect_err(|_| _ = copied.apply())?, copied]
        }
    })
}

fn text(picked: &Picked) -> Result<String, StorageError> {
    collection::texts(&picked.index, &picked.numbers)?.map(|it| Ok(it? + "\n\n")).collect()
}

fn games(picked: &Picked) -> Result<Vec<Game>, StorageError> {
    picked.rows().filter_map(|row| row.read().map(|entry| entry.game).transpose()).collect()
}
