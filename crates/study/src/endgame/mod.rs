//! Endgame practice: a course of positions, and playing any position out to win or to hold it.
//!
//! A [`Practice`] is a state machine. Whatever takes time, it states as a [`Question`], which
//! another thread [answers](Question::answer) with the endgame tables and an engine.

mod course;
mod explain;
mod fresh;
mod judge;
mod lessons;
mod opponent;
mod practice;
#[cfg(test)]
mod tests;

pub use course::{Chapter, Lesson, Variant};
pub use explain::Slip;
pub use judge::{Answer, Goal, Question, Standing};
pub use practice::{End, HOLD_MOVES, Practice, Stage};
