//! What can go wrong with an engine.

use std::io;
use std::process::ExitStatus;

/// Each message follows the engine's name.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("could not be started: {0}")]
    Spawn(#[from] io::Error),
    #[error("is not a UCI chess engine: it {0}")]
    NoEngine(Box<Failure>),
    #[error(
        "quit unexpectedly{}{}",
        .status.map_or(String::new(), |status| format!(" ({status})")),
        .last_words.as_ref().map_or(String::new(), |words| format!(", saying \"{words}\""))
    )]
    Ended { status: Option<ExitStatus>, last_words: Option<String> },
    #[error("said \"{0}\"")]
    GaveUp(String),
    #[error("did not answer \"{0}\" in time")]
    Hung(&'static str),
    #[error("flooded its output")]
    Flood,
    #[error("answered with \"{0}\", which it may not play here")]
    IllegalMove(String),
    #[error("does not play Chess960")]
    NoChess960,
    #[error("was shut down")]
    ShutDown,
}

/// An engine's line, fit to be part of a message.
pub(super) fn quotable(line: &str) -> String {
    line.trim().chars().filter(|letter| !letter.is_control()).take(300).collect()
}
