//! Draws the model and emits actions.

pub mod theme;
pub mod widgets;
