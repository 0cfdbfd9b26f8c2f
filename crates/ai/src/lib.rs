//! Tabiya's engine, opponents and game review.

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
    pub use crate::search::bench;
    pub use tabiya_core::exchange::gains_at_least;
}
