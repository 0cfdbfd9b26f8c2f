//! Tabiya's engine, opponents and game review.

pub mod book;
#[allow(dead_code)]
mod classical;
pub mod control;
pub mod external;
pub mod opening;
mod request;
pub mod review;

pub use request::{Engine, EngineError, GameTime, Limits, Line, Report, Request, Stop};
