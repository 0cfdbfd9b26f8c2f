//! Tabiya's engine, opponents and game review.

mod request;

pub use request::{Engine, EngineError, GameTime, Limits, Line, Report, Request, Stop};
