//! What the model has to say. [`crate::words`] puts it into English.

use std::path::PathBuf;

use tabiya_ai::endgame;
use tabiya_core::pgn::{Charset, Problem};
use tabiya_core::{Color, Move, Position};
use tabiya_library::import::Progress;

use super::board::ending::Ending;
use super::document::{BoardId, Limit};
use super::library::LibraryMessage;
use super::splice::Rest;
use super::training::TrainingMessage;

/// A `String` is a cause, in the words of the library or the engine that met it.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Saved(PathBuf),
    SavedInMyGames,
    KeptInMyGames,
    WorkOfAnotherWindow,
    FenCopied,
    PgnCopied,
    ImageCopied,
    /// "Review all" has been through so many games.
    AllReviewed(usize),
    ReviewsWritten(PathBuf, usize),
    DrawDeclined(Color),
    /// The computer now plays this side, or none.
    ComputerPlays(Option<Color>),
    NoFurtherGame,
    Imported(Progress),
    Training(TrainingMessage),
    EndingSolved(endgame::Ending),
    Corrected,
    /// This file is only read, so its game is saved to another.
    ReadOnly(PathBuf),
    Library(LibraryMessage),

    /// What was wrong in the text of the game on a board.
    Flaws(BoardId, Source, Vec<Problem>),
    FenMended(BoardId, String),
    Guessed(BoardId, Charset),
    /// What stood between the games of a file, beside this board's.
    Notes(BoardId, Vec<String>),
    CorrectedInPart(BoardId, Box<Rest>),
    Warning(String),

    Unreadable(Source, Vec<Problem>),
    BadFen {
        cause: String,
        column: usize,
    },
    NothingToPaste,
    CannotOpen(String),
    CannotSave(String),
    CannotKeep(String),
    CannotReviewAll(String),
    CannotImport(String),
    CannotRemember(String),
    PastLimit(Limit),
    BadTag(String),
    NoSuchChess960Position,
    EngineFailed(String),
    IllegalEngineMove,
    CannotSolve(String),
    CannotUsePieces(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    File(PathBuf),
    Clipboard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// Goes by itself.
    News,
    Warning,
    Error,
}

/// What an error is about. It goes when the same thing next succeeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Opening,
    Import,
    Saving,
    MyGames,
    Recovery,
    Reviews,
    Editing,
    Engine,
    Tables,
    Pieces,
    Training,
}

impl Message {
    pub fn severity(&self) -> Severity {
        match self {
            _ if self.topic().is_some() => Severity::Error,
            Message::Training(message) => message.severity(),
            Message::Warning(_) => Severity::Warning,
            _ if self.board().is_some() => Severity::Warning,
            _ => Severity::News,
        }
    }

    /// Every error has one.
    pub fn topic(&self) -> Option<Topic> {
        use Message::*;
        Some(match self {
            Unreadable(..) | BadFen { .. } | NothingToPaste | CannotOpen(_) => Topic::Opening,
            NoSuchChess960Position => Topic::Opening,
            CannotSave(_) => Topic::Saving,
            CannotKeep(_) => Topic::MyGames,
            CannotReviewAll(_) => Topic::Reviews,
            CannotImport(_) => Topic::Import,
            CannotRemember(_) => Topic::Recovery,
            PastLimit(_) | BadTag(_) => Topic::Editing,
            EngineFailed(_) | IllegalEngineMove => Topic::Engine,
            CannotSolve(_) => Topic::Tables,
            CannotUsePieces(_) => Topic::Pieces,
            Training(message) => return message.topic(),
            _ => return None,
        })
    }

    /// The one board beside which it shows.
    pub fn board(&self) -> Option<BoardId> {
        match *self {
            Message::Flaws(board, ..) | Message::FenMended(board, _) => Some(board),
            Message::Guessed(board, _) | Message::Notes(board, _) => Some(board),
            Message::CorrectedInPart(board, _) => Some(board),
            _ => None,
        }
    }
}

/// An event that screen readers speak.
#[derive(Clone, Debug, PartialEq)]
pub enum Announcement {
    /// A move with the position that it was made in, and the ending that it brought.
    Move(Box<Position>, Move, Option<Ending>),
    StartPosition,
    GameOver(Ending),
    NewGame,
    Opened,
    TakenBack,
    ShortOfTime(Color),
    ReviewReady,
}
