//! The ladder of playing strengths.

use std::fmt;

/// How strongly the computer plays.
///
/// Ratings are approximate, on the scale of Lichess blitz. Store a level as its
/// [`rating`](Self::rating) and restore it with [`nearest`](Self::nearest).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u32);

impl Level {
    /// The built-in engine with nothing held back.
    pub const FULL: Self = Self(u32::MAX);

    /// Every level, weakest first: 400 to 2400 by 100, then 2600, 2800, 3000 and full strength.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (4..=24).chain([26, 28, 30]).map(|hundreds| Self(100 * hundreds)).chain([Self::FULL])
    }

    /// The rated level closest to `rating`; of two as close, the weaker.
    pub fn nearest(rating: u32) -> Self {
        let rated = Self::all().filter(|&level| level != Self::FULL);
        rated.min_by_key(|level| level.0.abs_diff(rating)).unwrap_or(Self::FULL)
    }

    /// The rating that the level plays at, or `None` for full strength.
    pub fn rating(self) -> Option<u32> {
        (self != Self::FULL).then_some(self.0)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.rating() {
            Some(rating) => rating.fmt(f),
            None => f.pad("Full strength"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_ascend_and_are_found_by_their_rating() {
        assert!(Level::all().is_sorted());
        for level in Level::all() {
            assert_eq!(level.rating().map_or(Level::FULL, Level::nearest), level);
        }
        let found = [0, 1249, 1251, u32::MAX].map(|rating| Level::nearest(rating).to_string());
        assert_eq!(found, ["400", "1200", "1300", "3000"]);
    }
}
