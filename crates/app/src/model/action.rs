//! What can happen to the model, and what it asks of the world in return.

use std::path::PathBuf;

use tabiya_library::Origin;

use super::board::BoardAction;
use super::boards::BoardsAction;
use super::document::{BoardId, Snapshot};
use super::engines::EnginesAction;
use super::export::{ExportAction, ExportTask};
use super::files::{FileAction, Format, IfExists, OpenTask, Purpose};
use super::import::{ImportAction, ImportTask};
use super::insights::{InsightsAction, InsightsTask};
use super::library::{CollectionTask, LibraryAction, ListTask, Picked};
use super::message::{Message, Topic};
use super::my_games::{Entry, MyGamesAction};
use super::record::{RatedGame, Record};
use super::reviews::{ReviewTask, ReviewsAction};
use super::search::{Answer, Job, Lane};
use super::session::Recovery;
use super::settings::{EngineSpec, Settings};
use super::tables::{SolverAction, SolverTask};
use super::training::{TrainingAction, TrainingTask};
use crate::look::Sound;

pub enum Action {
    /// Only time has passed.
    Tick,
    Board(BoardId, BoardAction),
    Boards(BoardsAction),
    Answered(Lane, u64, Answer),
    Reviews(ReviewsAction),
    File(FileAction),
    MyGames(MyGamesAction),
    Library(LibraryAction),
    Engines(EnginesAction),
    Import(ImportAction),
    Insights(InsightsAction),
    Export(ExportAction),
    Training(TrainingAction),
    Solver(SolverAction),

    Configure(Box<Settings>),
    /// A change to the settings as they then are, so that two quick key presses count twice.
    Adjust(fn(&mut Settings)),
    /// A folder of twelve pieces.
    UsePieces(PathBuf),
    Rated(Record),
    Tell(Message),
    /// The cause of the notices on this topic is gone.
    Resolved(Topic),
    Dismiss(Message),
}

pub enum Effect {
    Sound(Sound, f32),
    Copy(String),
    Search(Lane, Box<Job>),
    Stop(Lane),
    Solver(SolverTask),
    Review(ReviewTask),
    /// Starts an engine to learn its name and options.
    Probe(EngineSpec),
    /// Opens a native dialog at a suggested place.
    Pick(Purpose, PathBuf),
    Disk(Box<DiskTask>),
    List(ListTask),
    Import(ImportTask),
    Insights(Box<InsightsTask>),
    Export(ExportTask),
    Training(Box<TrainingTask>),
    Rate(RatedGame),
    StoreSettings(Box<Settings>),
    /// Writes the recovery file.
    Remember(Box<Recovery>),
    /// The same, and answers with [`FileAction::Remembered`].
    RememberAndQuit(Box<Recovery>),
    CloseWindow,
}

/// Work on the user's files.
pub enum DiskTask {
    Open(Box<OpenTask>),
    /// Makes a file of pasted games in this folder, and opens it.
    Collect(String, PathBuf),
    /// Puts the game back where it came from.
    Save(Snapshot, Origin),
    SaveAs(Snapshot, PathBuf, IfExists),
    /// Rewrites the file of this board's game as UTF-8.
    Convert(BoardId, Origin),
    /// Finds out whether a save that the last run began got through.
    FindSaved(Snapshot, PathBuf),
    /// Writes a game to "My games", which is at this path.
    Keep(Entry, PathBuf),
    Export(Format, Contents, PathBuf, IfExists),
    Collection(CollectionTask),
}

impl DiskTask {
    /// Whether the recovery file must know of the task before it begins.
    pub fn changes_a_game(&self) -> bool {
        matches!(self, DiskTask::Save(..) | DiskTask::SaveAs(..) | DiskTask::Keep(..))
    }
}

pub enum Contents {
    Bytes(Vec<u8>),
    CopyOf(PathBuf),
    Games(Picked),
}
