//! Rating and accuracy over time.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use jiff::civil::DateTime;

use super::figure::Numbered;
use super::peers::conditions;
use super::{Measure, Peers, Speed};

/// The games in a moving average.
const WINDOW: usize = 20;

/// The ratings of one site and speed, which are on one scale. `Display` names them.
#[derive(Clone, Debug, PartialEq)]
pub struct RatingTrend {
    pub site: Option<&'static str>,
    pub speed: Option<Speed>,
    /// One for each dated game, in order. There is at least one.
    pub points: Vec<(DateTime, u16)>,
}

impl fmt::Display for RatingTrend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match (self.site, self.speed) {
            (Some(site), Some(speed)) => format!("{site} {}", speed.keyword()),
            (Some(site), None) => site.to_owned(),
            (None, Some(speed)) => speed.to_string(),
            (None, None) => "Rating".to_owned(),
        })
    }
}

/// A dated game with evaluations. The figures go from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AccuracyPoint {
    pub game: usize,
    pub when: DateTime,
    pub accuracy: f32,
    /// Of the last twenty games up to this one.
    pub average: f32,
    /// What others at the same level would average in those.
    pub others: Option<f32>,
}

pub(super) fn ratings(games: &[Numbered]) -> Vec<RatingTrend> {
    let mut pools = BTreeMap::<_, Vec<_>>::new();
    for (_, game) in games {
        if let Some(point) = game.when.zip(game.rating) {
            // Tabiya has one rating for all speeds.
            let speed = game.speed.filter(|_| game.site != Some("Tabiya"));
            pools.entry((game.site, speed)).or_default().push(point);
        }
    }
    let trend = |((site, speed), points)| RatingTrend { site, speed, points };
    let mut trends: Vec<_> = pools.into_iter().map(trend).collect();
    trends.sort_by_key(|trend| Reverse(trend.points.len()));
    trends
}

pub(super) fn accuracy(games: &[Numbered], peers: &Peers) -> Vec<AccuracyPoint> {
    let curve = peers.curve(Measure::Accuracy);
    let point = |&(game, played): &Numbered| {
        let accuracy = played.analysis.as_ref()?.accuracy;
        let others = curve.zip(conditions(played)).map(|(curve, it)| 100.0 * curve.rate(it));
        Some(AccuracyPoint { game, when: played.when?, accuracy, average: accuracy, others })
    };
    let points: Vec<_> = games.iter().filter_map(point).collect();
    let smoothed = points.iter().enumerate().map(|(index, &point)| {
        let window = &points[(index + 1).saturating_sub(WINDOW)..=index];
        AccuracyPoint {
            average: mean(window.iter().map(|it| it.accuracy)).unwrap_or(point.accuracy),
            others: mean(window.iter().filter_map(|it| it.others)),
            ..point
        }
    });
    smoothed.collect()
}

fn mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
