//! How each rating thinks. These numbers are the levels' calibration.

use tabiya_core::Position;

use super::Character;
use super::model::{Pace, Player};

/// The highest rating that plays by the move model.
pub(super) const TOP_RATING: u32 = 2400;

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Whose moves the model suggests. They are rated below the level, since to keep to people's
    /// likelier moves is to play better than they do.
    pub player: Player,
    /// How far the choice strays from the model's favourite: 1 is as far as people do.
    pub whim: f32,
    /// How much the search's verdict weighs against the model's.
    pub care: f32,
    /// How many of the opponent's replies come to mind, drawn from the model with repeats.
    pub attention: f32,
    /// The most plies looked ahead, before captures are played out.
    pub depth: i32,
    /// The most positions looked at, once each move has been looked at two plies deep.
    pub nodes: u64,
    /// The chance of knowing the book's move.
    pub theory: f32,
    pub character: Character,
    /// How many moves of its character's openings it knows.
    pub pet_moves: u32,
    /// The `care` taken when mating a bare king.
    technique: f32,
}

/// From 400 to 2400 by 200; the levels between take the geometric mean of their neighbours.
#[rustfmt::skip]
const TABLE: [[f32; 7]; 11] = [
    // instinct, whim, care, attention, depth,   nodes, technique
    [    400.0, 1.26, 0.02,       1.0,   2.0,   300.0,       0.5], // 400
    [    460.0, 0.94, 0.02,       1.0,   2.0,   300.0,       1.5], // 600
    [    560.0, 0.76, 0.03,       1.0,   2.0,   300.0,       4.0], // 800
    [    680.0, 0.69, 0.04,       1.0,   2.0,   500.0,      10.0], // 1000
    [    820.0, 0.65, 0.05,       1.0,   2.0,   800.0,      25.0], // 1200
    [    980.0, 0.61, 0.09,       1.0,   3.0,  1200.0,      80.0], // 1400
    [   1130.0, 0.58, 0.15,       1.0,   3.0,  2000.0,     200.0], // 1600
    [   1310.0, 0.56, 0.28,       1.0,   4.0,  3000.0,     400.0], // 1800
    [   1510.0, 0.54, 0.56,       1.1,   5.0,  5000.0,     800.0], // 2000
    [   1690.0, 0.53, 1.00,       1.2,   6.0,  8000.0,     800.0], // 2200
    [   1860.0, 0.52, 1.95,       2.0,   8.0, 14000.0,     800.0], // 2400
];

/// The nodes that a level above [`TOP_RATING`] may search with the built-in engine.
pub(super) fn engine_nodes(rating: u32) -> u64 {
    match rating {
        ..=2600 => 430,
        2601..=2800 => 960,
        _ => 2_150,
    }
}

impl Style {
    pub fn of(rating: u32, character: Character) -> Self {
        let rating = rating.clamp(400, TOP_RATING);
        let hundreds = (rating as usize - 400) / 100;
        let (below, above) = (TABLE[hundreds / 2], TABLE[hundreds.div_ceil(2)]);
        let [instinct, whim, care, attention, depth, nodes, technique] =
            std::array::from_fn(|i| (below[i] * above[i]).sqrt());
        Self {
            player: Player { rating: instinct as u32, pace: Pace::Blitz },
            whim,
            care: care * character.extra_care(),
            attention,
            depth: depth as i32,
            nodes: nodes as u64,
            theory: ((rating as f32 - 600.0) / 2000.0).max(0.0),
            character,
            pet_moves: rating / 200,
            technique,
        }
    }

    /// The style for this position: people concentrate when a game drags on, and mate a bare king
    /// by a method that they have learnt more or less well.
    pub fn suited_to(mut self, position: &Position) -> Self {
        if position.by_color(!position.turn()).len() == 1 {
            self.care = self.technique;
            self.attention = f32::INFINITY;
            self.depth += 2;
            self.nodes *= 3;
        }
        self.care *= 1.0 + position.halfmove_clock().saturating_sub(10).min(90) as f32 / 10.0;
        self
    }
}
