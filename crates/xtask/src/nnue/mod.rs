//! Making the evaluation network: labelled positions first, then training.

pub mod datagen;
mod gradient;
mod habits;
mod labeller;
mod model;
mod optimizer;
mod sample;
pub mod train;
pub mod train_gpu;
mod walk;
