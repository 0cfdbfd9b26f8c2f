//! What training has to say.

use std::path::PathBuf;

use tabiya_core::pgn::Problem;

use super::FileUse;
use crate::model::Action;
use crate::model::message::{Message, Severity, Topic};

#[derive(Clone, Debug, PartialEq)]
pub enum TrainingMessage {
    NothingToTrain,
    PuzzlesReady,
    LineAdded(PathBuf),
    LineIsKnown(PathBuf),

    /// With the numbers of the lines.
    DamagedLog(PathBuf, Vec<usize>),
    /// The errors in a repertoire's file.
    PartlyRead(PathBuf, Vec<Problem>),
    /// How many of a file's exercises cannot be set, and why the first cannot.
    Skipped(PathBuf, usize, String),

    /// With the first cause, if there is one.
    NothingInFile(FileUse, PathBuf, Option<String>),
    NameIsNotUnicode(PathBuf),
    /// By its title.
    GameIsGone(String),
    CannotLog(String),
}

impl TrainingMessage {
    /// Of those that are no errors.
    pub fn severity(&self) -> Severity {
        match self {
            Self::DamagedLog(..) | Self::PartlyRead(..) | Self::Skipped(..) => Severity::Warning,
            _ => Severity::News,
        }
    }

    pub fn topic(&self) -> Option<Topic> {
        match self {
            Self::NothingInFile(..) | Self::NameIsNotUnicode(_) | Self::GameIsGone(_) => {
                Some(Topic::Opening)
            }
            Self::CannotLog(_) => Some(Topic::Training),
            _ => None,
        }
    }
}

impl From<TrainingMessage> for Action {
    fn from(message: TrainingMessage) -> Action {
        Action::Tell(Message::Training(message))
    }
}
