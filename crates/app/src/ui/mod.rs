//! Draws the model and emits actions.

#[allow(unused_imports)]
pub mod board;
pub mod editor;
pub mod game_list;
pub mod theme;
pub mod widgets;
