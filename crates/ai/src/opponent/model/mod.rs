//! The move model: how likely a person of a given rating is to play each legal move.
//!
//! Public only for the trainer in `xtask`. Nothing here is stable.

mod features;
mod glance;
mod moment;
mod network;
mod scene;
mod tables;

pub use features::Encoder;
pub use moment::Moment;
pub use network::{Activation, Network, ROWS, Row, WIDTH, add_scaled, softmax};
pub use tables::Features;

/// Whose moves the model is asked about.
#[derive(Clone, Copy, Debug)]
pub struct Player {
    /// On the scale of Lichess.
    pub rating: u32,
    /// How fast the game is.
    pub pace: Pace,
}

/// How much time a game allows, by Lichess's names, and over the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    UltraBullet,
    Bullet,
    Blitz,
    Rapid,
    Tournament,
}

impl Player {
    /// The rating as the network takes it: about -1 to 1 over the training games.
    pub fn skill(self) -> f32 {
        (self.rating as f32 - 1700.0) / 900.0
    }
}
