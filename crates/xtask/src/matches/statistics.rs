//! Elo from pairs of games. The two games of an opening are not independent, so the pair is the unit.

use std::fmt;

/// How many pairs gave the first engine 0, ½, 1, 1½ and 2 points.
pub struct Pairs(pub [u32; 5]);

impl Pairs {
    fn count(&self) -> f64 {
        self.0.iter().sum::<u32>().into()
    }

    fn average(&self, of_score: impl Fn(f64) -> f64) -> f64 {
        let terms = (0..5)
            .zip(self.0)
            .map(|(quarters, n)| f64::from(n) * of_score(f64::from(quarters) / 4.0));
        terms.sum::<f64>() / self.count()
    }

    /// The share of the points, and the variance of that estimate.
    fn score(&self) -> (f64, f64) {
        let mean = self.average(|score| score);
        (mean, self.average(|score| (score - mean).powi(2)) / self.count())
    }

    /// The evidence for a difference of `high` Elo over one of `low`, in the normal approximation,
    /// which needs some pairs before it holds.
    pub fn log_likelihood_ratio(&self, low: f64, high: f64) -> f64 {
        let [low, high] = [low, high].map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        let (mean, variance) = self.score();
        if self.count() < 10.0 {
            return 0.0;
        }
        (high - low) * (2.0 * mean - low - high) / (2.0 * variance.max(0.001 / self.count()))
    }
}

impl fmt::Display for Pairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mean, variance) = self.score();
        let [elo, low, high] = [0.0, -1.96, 1.96].map(|deviations| {
            let score = (mean + deviations * variance.sqrt()).clamp(0.0, 1.0);
            400.0 * (score / (1.0 - score)).log10()
        });
        let (games, percent) = (2.0 * self.count(), 100.0 * mean);
        write!(f, "{games} games: {percent:.1}%, Elo {elo:+.0} (95%: {low:+.0} to {high:+.0})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_points_in_four_are_191_elo() {
        assert_eq!(
            Pairs([0, 0, 25, 50, 25]).to_string(),
            "200 games: 75.0%, Elo +191 (95%: +160 to +225)"
        );
    }

    #[test]
    fn the_evidence_follows_the_score() {
        assert!(Pairs([0, 0, 25, 50, 25]).log_likelihood_ratio(0.0, 10.0) > 3.0);
        assert!(Pairs([25, 50, 25, 0, 0]).log_likelihood_ratio(0.0, 10.0) < -3.0);
        assert!(Pairs([5, 25, 40, 25, 5]).log_likelihood_ratio(-5.0, 5.0).abs() < 1e-9);
    }
}
