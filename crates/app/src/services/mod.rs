//! Carries out the effects that the model asks for.

pub mod sound;
