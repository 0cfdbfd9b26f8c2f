//! Tabiya's engine, opponents and game review.

pub mod book;
#[allow(dead_code)]
mod classical;
mod request;

pub use request::{Engine, EngineError, GameTime, Limits, Line, Report, Request, Stop};
