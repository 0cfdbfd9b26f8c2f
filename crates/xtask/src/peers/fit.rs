//! Fitting one measure's curve: Poisson regression, with slopes that stay modest where games are few.

use std::collections::BTreeMap;

use tabiya_study::insights::peers::{Curve, conditions};
use tabiya_study::insights::{Measure, Observation, PlayedGame};

/// A measure that happened less often gets no curve.
const FEWEST_EVENTS: f32 = 4.0;
/// How far a slope is expected to lie from its prior, before any game is seen.
const PRIOR_SPREAD: f32 = 0.25;
const ROUNDS: usize = 100;
/// The cells in one unit of a condition.
const STEPS: f32 = 16.0;
/// A rate away from the sample's middle is less sure than its mean, by about this in variance.
const LEVERAGE: f32 = 2.0;
/// A few accounts play most of the games with clocks, so more games do not make these rates surer.
const LEAST_CLOCK_ERROR: f32 = 0.15;

/// The games that count, and the curve. Its slopes lean towards those of `like`, or else to none.
pub fn fit(measure: Measure, games: &[PlayedGame], like: Option<Curve>) -> Option<(usize, Curve)> {
    let rows: Vec<(Observation, [f32; 4])> =
        games.iter().filter_map(|game| measure.observe(game).zip(conditions(game))).collect();
    // Games in nearly the same conditions are summed, which leaves a few hundred cells.
    let mut cells = BTreeMap::<_, (f32, f32)>::new();
    for (it, conditions) in &rows {
        let cell = cells.entry(conditions.map(|it| (it * STEPS).round() as i32)).or_default();
        *cell = (cell.0 + it.count, cell.1 + it.exposure);
    }
    let (events, exposure) = cells.values().fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
    if events < FEWEST_EVENTS {
        return None;
    }
    let prior = like.map_or([0.0; 4], |curve| curve.weights);
    let mut curve = Curve { weights: prior, error: 0.0 };
    curve.weights[0] = f32::ln(events / exposure);
    let residuals = rows.iter().map(|(it, at)| it.count - it.exposure * curve.rate(*at));
    let dispersion = residuals.map(|it| it * it).sum::<f32>() / events;
    curve.error = (LEVERAGE * dispersion / events).sqrt();
    if matches!(measure, Measure::LostOnTime | Measure::RanShort) {
        curve.error = curve.error.max(LEAST_CLOCK_ERROR);
    }

    // Newton's method, for one weight at a time. The constant comes last, so the total is right.
    for index in (0..4).rev().cycle().take(4 * ROUNDS) {
        let mut bend = if index == 0 { 0.0 } else { dispersion / PRIOR_SPREAD.powi(2) };
        let mut slope = bend * (prior[index] - curve.weights[index]);
        for (steps, (count, exposure)) in &cells {
            let at = steps.map(|it| it as f32 / STEPS);
            let expected = exposure * curve.rate(at);
            slope += at[index] * (count - expected);
            bend += at[index].powi(2) * expected;
        }
        curve.weights[index] += slope / bend;
    }
    Some((rows.len(), curve))
}
