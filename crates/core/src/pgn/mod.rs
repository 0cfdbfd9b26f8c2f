//! Reading and writing PGN.

#[allow(dead_code)]
mod problem;

pub use problem::{Problem, Severity};
