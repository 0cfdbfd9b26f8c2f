//! Training's messages in English.

use super::{collection, describe, sentence};
use crate::model::files::file_name;
use crate::model::message::Source;
use crate::model::training::{FileUse, TrainingMessage};

pub fn message(message: &TrainingMessage) -> String {
    use TrainingMessage::*;
    match message {
        NothingToTrain => "There is nothing to train there".into(),
        PuzzlesReady => "The puzzles are ready in Train".into(),
        LineAdded(path) => format!("Added to {}", collection(path)),
        LineIsKnown(path) => format!("{} has that line already", collection(path)),
        DamagedLog(path, lines) => format!(
            "Your training history is whole but for {}, the first at line {} of {}.",
            match lines.len() {
                1 => "one unreadable entry".into(),
                count => format!("{count} unreadable entries"),
            },
            lines.first().unwrap_or(&1),
            path.display()
        ),
        PartlyRead(path, problems) => format!(
            "A part of this repertoire cannot be trained. {}",
            describe(&Source::File(path.clone()), problems)
        ),
        Skipped(path, 1, cause) => {
            format!("One entry of {} is left out. {}", file_name(path), sentence(cause))
        }
        Skipped(path, count, cause) => {
            format!("{count} entries of {} are left out. {}", file_name(path), sentence(cause))
        }
        NothingInFile(what, path, cause) => {
            let lack = match what {
                FileUse::FindPuzzles => "has no tactic that makes a puzzle",
                FileUse::Guess => "has no game to guess",
                FileUse::Solve | FileUse::Repertoire(_) => "has nothing to solve",
            };
            let cause = cause.as_ref().map(sentence).unwrap_or_default();
            format!("{} {lack}. {cause}", file_name(path)).trim_end().into()
        }
        NameIsNotUnicode(path) => {
            format!("Rename {} first: its path is not valid Unicode.", path.display())
        }
        GameIsGone(title) => format!("That game is in none of your collections: {title}"),
        CannotLog(cause) => {
            format!(
                "Your latest training is not on disk, and Tabiya keeps trying. {}",
                sentence(cause)
            )
        }
    }
}
