//! What the explorer needs of a game, in one word.

use tabiya_core::{Color, GameResult};

use crate::tags::{Date, Speed};

/// From the lowest bit: two ratings of 16 bits, a date of 23, a result of 2, a speed of 3, and flags.
#[derive(Clone, Copy, Default)]
pub(crate) struct Summary(pub u64);

impl Summary {
    const DATE: u32 = 32;
    const RESULT: u32 = 55;
    const SPEED: u32 = 57;
    /// The text has a `{` or a `;`.
    pub const MAY_HAVE_COMMENTS: u64 = 1 << 60;
    pub const HAS_ERRORS: u64 = 1 << 61;

    pub fn new(ratings: [u16; 2], date: Date, result: GameResult, speed: Option<Speed>) -> Summary {
        let fields = [
            (u64::from(ratings[0]), 0),
            (u64::from(ratings[1]), 16),
            (u64::from(date.ordinal()), Summary::DATE),
            (result as u64, Summary::RESULT),
            (speed.map_or(0, |speed| speed as u64 + 1), Summary::SPEED),
        ];
        Summary(fields.iter().map(|(value, shift)| value << shift).sum())
    }

    /// 0 if there is none.
    #[inline]
    pub fn rating(self, color: Color) -> u16 {
        (self.0 >> (16 * color.index())) as u16
    }

    /// As [`Date::ordinal`] gives it.
    #[inline]
    pub fn date(self) -> u32 {
        (self.0 >> Summary::DATE) as u32 & ((1 << 23) - 1)
    }

    #[inline]
    pub fn result(self) -> GameResult {
        GameResult::ALL[(self.0 >> Summary::RESULT) as usize & 3]
    }

    #[inline]
    pub fn speed(self) -> Option<Speed> {
        Speed::ALL.get(((self.0 >> Summary::SPEED) as usize & 7).checked_sub(1)?).copied()
    }

    #[inline]
    pub fn has(self, flag: u64) -> bool {
        self.0 & flag != 0
    }
}
