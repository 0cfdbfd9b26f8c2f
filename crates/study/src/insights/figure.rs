//! A measure over many games, beside what others would do in them, and whether a difference is
//! more than chance.

use super::peers::{Peers, conditions};
use super::{Measure, Observation, PlayedGame};

/// How often a family of tests may find something in a player with nothing to find.
const FALSE_ALARMS: f32 = 0.03;

/// A game, with its place among those that the caller gave.
pub(super) type Numbered<'a> = (usize, &'a PlayedGame);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Total {
    pub games: usize,
    pub count: f32,
    pub out_of: f32,
}

impl Total {
    pub(super) fn of(observations: impl IntoIterator<Item = Observation>) -> Total {
        observations.into_iter().fold(Total::default(), |sum, it| Total {
            games: sum.games + 1,
            count: sum.count + it.count,
            out_of: sum.out_of + it.out_of,
        })
    }

    /// From 0 to 1, unless nothing was counted.
    pub fn rate(&self) -> Option<f32> {
        (self.out_of > 0.0).then(|| self.count / self.out_of)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub measure: Measure,
    pub own: Total,
    /// With others of the same rating, over the games that allow it.
    pub comparison: Option<Comparison>,
}

impl Figure {
    pub(super) fn of(measure: Measure, games: &[Numbered], peers: &Peers) -> Figure {
        let observed = || games.iter().filter_map(|(_, game)| Some((game, measure.observe(game)?)));
        let comparison = peers.curve(measure).and_then(|curve| {
            let rates =
                observed().filter_map(|(game, it)| Some((it, curve.rate(conditions(game)?))));
            Comparison::of(&rates.collect::<Vec<_>>(), curve.error)
        });
        Figure { measure, own: Total::of(observed().map(|(_, it)| it)), comparison }
    }

    /// The rate that others would have in these games.
    pub fn others(&self) -> Option<f32> {
        self.comparison.map(|comparison| comparison.expected_rate())
    }
}

/// A count beside the one that was to be expected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub own: Total,
    pub expected: f32,
    /// In standard deviations; positive if the count is the greater.
    pub deviation: f32,
}

impl Comparison {
    /// From each game's observation and expected rate, and the relative error of those rates.
    ///
    /// This is a likelihood-ratio test. It is weakened as far as the counts cluster in games, so
    /// that one bad day proves nothing, and as far as the expectation is itself in doubt.
    pub(super) fn of(games: &[(Observation, f32)], error: f32) -> Option<Comparison> {
        let own = Total::of(games.iter().map(|&(it, _)| it));
        let share = own.rate()?;
        let expect = |&(it, rate): &(Observation, f32)| {
            (it.exposure * rate).clamp(1e-4 * it.out_of, 0.98 * it.out_of)
        };
        let expected: f32 = games.iter().map(expect).sum();

        let term = |seen: f32, due: f32| if seen > 0.0 { seen * (seen / due).ln() } else { 0.0 };
        let deviance =
            2.0 * (term(own.count, expected) + term(own.out_of - own.count, own.out_of - expected));
        let residual =
            |game: &(Observation, f32)| game.0.count - expect(game) * own.count / expected;
        let scatter: f32 = games.iter().map(|game| residual(game).powi(2)).sum();
        let clustering = (scatter / (own.count * (1.0 - share)).max(1.0)).max(1.0);
        let doubt = expected * error.powi(2) / (1.0 - expected / own.out_of);
        let size = (deviance.max(0.0) / (clustering + doubt)).sqrt();
        Some(Comparison { own, expected, deviation: size.copysign(own.count - expected) })
    }

    /// Some games beside the rest of the same player's.
    pub(super) fn with_rest(games: &[Observation], rest: &[Observation]) -> Option<Comparison> {
        let total = Total::of(rest.iter().copied());
        let exposure: f32 = rest.iter().map(|it| it.exposure).sum();
        // Half an event keeps a rest without any from making everything certain.
        let count = total.count.max(0.5);
        let error = ((1.0 - total.rate()?) / count).max(0.0).sqrt();
        Comparison::of(&games.iter().map(|&it| (it, count / exposure)).collect::<Vec<_>>(), error)
    }

    pub fn expected_rate(&self) -> f32 {
        self.expected / self.own.out_of
    }

    pub fn ratio(&self) -> f32 {
        self.own.count / self.expected
    }

    /// Whether the count is higher than chance allows in the highest of so many `tests`.
    pub(super) fn is_high(&self, tests: usize) -> bool {
        is_beyond_chance(self.deviation, tests)
    }

    pub(super) fn is_low(&self, tests: usize) -> bool {
        is_beyond_chance(-self.deviation, tests)
    }
}

fn is_beyond_chance(deviation: f32, tests: usize) -> bool {
    // Lin's approximation of the normal distribution's tail.
    let tail = 0.5 * (-0.717 * deviation - 0.416 * deviation * deviation).exp();
    deviation > 0.0 && tail * (tests as f32) < FALSE_ALARMS
}
