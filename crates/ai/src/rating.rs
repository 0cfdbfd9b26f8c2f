//! The player's own rating, estimated from games against the levels by Glickman's Glicko-2.

use std::f64::consts::PI;

use crate::opponent::Level;

/// Rating points to one unit of Glicko-2's inner scale.
const SCALE: f64 = 400.0 / std::f64::consts::LN_10;
/// How fast the volatility may change.
const TAU: f64 = 0.5;
/// The doubt about a level's own rating.
const LEVEL_DEVIATION: f64 = 60.0;
const MAX_DEVIATION: f64 = 350.0;
const PROVISIONAL_DEVIATION: f64 = 110.0;
const MIN_RATING: f64 = 100.0;
const MAX_RATING: f64 = 4000.0;

/// An estimate of a player's strength.
///
/// ```
/// use tabiya_ai::rating::Rating;
///
/// let before = Rating::default();
/// let after = before.after_game(before.suggested_level(), 1.0);
/// assert!(after.rating > before.rating && after.deviation < before.deviation);
/// assert!(after.is_provisional());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// The best guess, on the levels' scale.
    pub rating: f64,
    /// The true rating is very likely within twice this of the guess.
    pub deviation: f64,
    /// How erratic the results have been.
    pub volatility: f64,
}

impl Default for Rating {
    /// A player of whom nothing is known.
    fn default() -> Self {
        Self { rating: 1200.0, deviation: MAX_DEVIATION, volatility: 0.06 }
    }
}

impl Rating {
    /// The estimate after one more game, where `score` is 1 for a win, 0.5 for a draw and 0 for a
    /// loss. Full strength has no rating, so a game against it changes nothing.
    #[must_use]
    pub fn after_game(self, level: Level, score: f64) -> Self {
        let Some(rating) = level.rating().filter(|_| !score.is_nan()) else { return self };
        let score = score.clamp(0.0, 1.0);
        let game = Outcome { rating: rating.into(), deviation: LEVEL_DEVIATION, score };
        self.repaired().after(&[game]).repaired()
    }

    /// Whether there have been too few games to trust the estimate.
    pub fn is_provisional(self) -> bool {
        self.deviation > PROVISIONAL_DEVIATION
    }

    /// The level that should give an even game.
    pub fn suggested_level(self) -> Level {
        Level::nearest(self.repaired().rating.round() as u32)
    }

    /// Within sane bounds, since the fields may come from a damaged file.
    fn repaired(self) -> Self {
        if (self.rating + self.deviation + self.volatility).is_nan() {
            return Self::default();
        }
        Self {
            rating: self.rating.clamp(MIN_RATING, MAX_RATING),
            deviation: self.deviation.clamp(30.0, MAX_DEVIATION),
            volatility: self.volatility.clamp(0.01, 0.2),
        }
    }

    /// The estimate after one rating period.
    fn after(self, games: &[Outcome]) -> Self {
        let (mut information, mut surprise) = (0.0, 0.0);
        for game in games {
            let weight = (1.0 + 3.0 * (game.deviation / SCALE / PI).powi(2)).sqrt().recip();
            let expected = (1.0 + (weight * (game.rating - self.rating) / SCALE).exp()).recip();
            information += weight * weight * expected * (1.0 - expected);
            surprise += weight * (game.score - expected);
        }
        let variance = (self.deviation / SCALE).powi(2);
        let volatility =
            self.next_volatility(variance + information.recip(), surprise / information);
        let variance = ((variance + volatility * volatility).recip() + information).recip();
        Self {
            rating: self.rating + SCALE * variance * surprise,
            deviation: SCALE * variance.sqrt(),
            volatility,
        }
    }

    /// The likeliest volatility, by bisection on the logarithm of its square.
    fn next_volatility(self, variance: f64, improvement: f64) -> f64 {
        let old = 2.0 * self.volatility.ln();
        let slope = |x: f64| {
            let total = variance + x.exp();
            x.exp() * (improvement * improvement - total) / (2.0 * total * total)
                - (x - old) / (TAU * TAU)
        };
        let (mut low, mut high) = (old - 2.0, old + 2.0);
        for _ in 0..40 {
            let middle = low.midpoint(high);
            *if slope(middle) > 0.0 { &mut low } else { &mut high } = middle;
        }
        (low / 2.0).exp()
    }
}

/// The opponent in one game, and the player's score.
struct Outcome {
    rating: f64,
    deviation: f64,
    score: f64,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_glickmans_worked_example() {
        let games = [(1400.0, 30.0, 1.0), (1550.0, 100.0, 0.0), (1700.0, 300.0, 0.0)]
            .map(|(rating, deviation, score)| Outcome { rating, deviation, score });
        let after = Rating { rating: 1500.0, deviation: 200.0, volatility: 0.06 }.after(&games);
        assert!((after.rating - 1464.06).abs() < 0.02, "{after:?}");
        assert!((after.deviation - 151.52).abs() < 0.02, "{after:?}");
        assert!((after.volatility - 0.05999).abs() < 0.00001, "{after:?}");
    }

    #[test]
    fn following_the_suggestions_finds_the_players_strength() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut estimate = Rating::default();
        assert!(estimate.is_provisional());
        for _ in 0..60 {
            let level = estimate.suggested_level();
            let gap = f64::from(level.rating().unwrap()) - 1800.0;
            let won = rng.f64() < (1.0 + (gap / SCALE).exp()).recip();
            estimate = estimate.after_game(level, f64::from(won));
        }
        assert!(!estimate.is_provisional());
        assert!((estimate.rating - 1800.0).abs() < 2.0 * estimate.deviation, "{estimate:?}");
    }

    #[test]
    fn full_strength_is_unrated_and_nonsense_is_repaired() {
        assert_eq!(Rating::default().after_game(Level::FULL, 1.0), Rating::default());
        for bad in [f64::NAN, f64::INFINITY, -1.0, 0.0] {
            let after = Rating { rating: bad, deviation: bad, volatility: bad }
                .after_game(Level::nearest(3000), 1.0);
            assert!((MIN_RATING..=MAX_RATING).contains(&after.rating), "{after:?}");
        }
    }
}
