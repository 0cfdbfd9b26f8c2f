//! Tabiya's engine, opponents and game review, on the positions and games of [`tabiya_core`].
//!
//! # Asking an engine
//!
//! Every [`Engine`], [ours](Builtin) or [another program](external::External), takes a [`Request`]
//! and answers with a [`Report`]. Scores are from the side to move.
//!
//! ```
//! use tabiya_ai::{Builtin, Engine, Limits, Request, Stop};
//! use tabiya_core::Position;
//!
//! let position = Position::from_fen("q3k3/7p/8/3N4/8/8/6PP/7K w - - 0 1")?;
//! let mut request = Request::new(position, Vec::new()).with_limits(Limits::depth(6));
//! request.lines = 2;
//!
//! let (megabytes, threads) = (16, 1);
//! let report = Builtin::new(megabytes, threads).search(&request, &Stop::default(), &mut |_| {})?;
//! assert_eq!(report.best_move().map(|mv| position.san(mv)).as_deref(), Some("Nc7+"));
//! assert_eq!(report.lines.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Stopping
//!
//! Slow calls block the calling thread, report as they go, and end early when a [`Stop`] is raised
//! from any thread. A stopped search still answers with its best move so far.
//!
//! ```
//! use tabiya_ai::{Builtin, Engine, Request, Stop};
//! use tabiya_core::Position;
//!
//! let (endless, stop) = (Request::new(Position::initial(), Vec::new()), Stop::default());
//! let report = Builtin::new(16, 1).search(&endless, &stop, &mut |so_far| {
//!     if so_far.depth >= 4 {
//!         stop.stop();
//!     }
//! })?;
//! assert!(report.depth >= 4 && report.best_move().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | Play like a person of some rating | [`opponent`], and [`rating`] for the other side's |
//! | Find and explain a game's mistakes | [`review`] |
//! | Know the exact result of an ending | [`endgame`] |
//! | Name an opening, or play one | [`opening`], [`book`] |
//! | See what hangs, with no search | [`control`], [`evaluate`] |
//! | Start engines and keep them warm | [`pool`] |
//! | Be a UCI engine | [`uci`] |

pub mod book;
mod classical;
pub mod control;
pub mod endgame;
mod eval;
pub mod external;
pub mod opening;
pub mod opponent;
pub mod pool;
pub mod rating;
mod request;
pub mod review;
mod search;
pub mod uci;

pub use eval::evaluate;
pub use request::{Engine, EngineError, GameTime, Limits, Line, Report, Request, Stop};
pub use search::Builtin;

/// What the project's own tools need. Not stable: any of it may change in any version.
#[doc(hidden)]
pub mod unstable {
    pub use crate::eval::network;
    pub use crate::search::{Settings, bench, engine_with};
    pub use tabiya_core::exchange::gains_at_least;
}
