//! What can happen to the model, and what it asks of the world in return.

use std::path::PathBuf;

use tabiya_ai::external::EngineOption;
use tabiya_ai::review::Depth;
use tabiya_core::{Game, Move, Position};

use super::analysis::Aid;
use super::document::{Revision, Step};
use super::edit::Edit;
use super::files::{FileAction, Format, IfExists, Purpose};
use super::moves::Gesture;
use super::record::{RatedGame, Record};
use super::retry::RetryAction;
use super::search::{Answer, Job, Lane};
use super::session::Session;
use super::settings::Settings;
use super::terms::NewGame;
use crate::look::Sound;
use tabiya_library::{Locator, Origin};

pub enum Action {
    /// Only time has passed.
    Tick,

    Gesture(Gesture),
    Move(Move),
    /// A line of the engine's, from the position on the board.
    Line(Vec<Move>),
    CancelPremove,
    Step(Step),
    Edit(Edit),
    Undo,
    Redo,
    Flip,

    NewGame(NewGame),
    /// A fresh analysis board.
    Analyse(Position),
    Restart,
    Rematch,
    SwitchOpponent,
    TakeBack,
    /// Waves the coach's warning away.
    PlayOn,
    TogglePause,
    Resign,
    OfferDraw,
    AnswerDrawOffer(bool),

    Toggle(Aid),
    Hint,
    PlayBestMove,
    Review(Depth),
    CancelReview,
    Retry(RetryAction),
    Answered(Lane, u64, Answer),

    File(FileAction),
    Configure(Box<Settings>),
    /// A change to the settings as they then are, so that two quick key presses count twice.
    Adjust(fn(&mut Settings)),
    EnginesFound(Vec<PathBuf>),
    Probe(PathBuf),
    Probed(PathBuf, Result<Probed, String>),
    Rated(Record),
    Warn(String),
    Fail(String),
    Dismiss(String),
}

/// What an engine says of itself.
pub struct Probed {
    pub name: String,
    pub options: Vec<EngineOption>,
}

pub enum Effect {
    Sound(Sound, f32),
    Copy(String),
    Search(Lane, Box<Job>),
    Stop(Lane),
    /// Starts an engine to learn its name and options.
    Probe(PathBuf),
    /// Opens a native dialog at a suggested place.
    Pick(Purpose, PathBuf),
    Disk(Box<DiskTask>),
    /// Writes the board as it now looks.
    Picture(PathBuf, IfExists),
    Rate(RatedGame),
    /// Writes the recovery file.
    Remember(Box<Session>),
    StoreSettings(Box<Settings>),
    ShowList(PathBuf),
    /// A list of this file's games is out of date.
    Rewrote(PathBuf),
}

/// Carried out in order.
pub enum DiskTask {
    Open(PathBuf, Option<Locator>),
    /// Puts the game back where it came from.
    Save(Draft, Origin),
    SaveAs(Draft, PathBuf, IfExists),
    /// Updates the game's entry in "My games", or adds one.
    Keep(Draft, Option<Origin>),
    Export(Format, Vec<u8>, PathBuf, IfExists),
    /// Finds out whether "My games" exists yet.
    FindMyGames,
}

/// The document as it was when a write began.
pub struct Draft {
    pub game: Game,
    pub revision: Revision,
}
