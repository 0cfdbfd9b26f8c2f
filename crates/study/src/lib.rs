//! Repertoires, puzzles, scheduling and insights. It does no I/O, and its API is not promised.

pub mod endgame;
pub mod exercise;
pub mod history;
pub mod insights;
pub mod mistake;
pub mod moves;
pub mod puzzle;
pub mod repertoire;
pub mod schedule;
pub mod session;
pub mod trainer;
