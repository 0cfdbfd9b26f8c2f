//! The insights for programs.

use serde_json::{Value, json};
use tabiya_core::Color;
use tabiya_study::insights::{Figure, Finding, Insights, Opening, RatingTrend, Results};

/// `numbers` has each game's number in the file.
pub(super) fn of(insights: &Insights, numbers: &[usize]) -> Value {
    let figures = |figures: &[Figure]| figures.iter().map(figure).collect::<Value>();
    let accuracies = insights.accuracy_trend.iter().map(|point| {
        let date = point.when.date().to_string();
        json!({"game": numbers[point.game], "date": date, "accuracy": rounded(point.accuracy)})
    });
    json!({
        "games": insights.games,
        "evaluated": insights.accuracy.own.games,
        "white": results(&insights.colors[Color::White.index()]),
        "black": results(&insights.colors[Color::Black.index()]),
        "findings": insights.findings.iter().map(|it| finding(it, numbers)).collect::<Value>(),
        "notes": insights.caveats.iter().map(ToString::to_string).collect::<Value>(),
        "openings": insights.openings.iter().map(opening).collect::<Value>(),
        "accuracy": figure(&insights.accuracy),
        "mistakes": figure(&insights.mistakes),
        "phases": figures(&insights.phases),
        "clock": figures(&insights.clock),
        "reasons": figures(&insights.reasons),
        "converted": figure(&insights.converted),
        "saved": figure(&insights.saved),
        "lost_on_time": figure(&insights.lost_on_time),
        "time_trouble": figure(&insights.ran_short),
        "ratings": insights.ratings.iter().map(ratings).collect::<Value>(),
        "accuracies": accuracies.collect::<Value>(),
    })
}

fn finding(finding: &Finding, numbers: &[usize]) -> Value {
    let games = finding.games.iter().map(|it| json!({"game": numbers[it.game], "ply": it.ply}));
    json!({
        "text": finding.to_string(),
        "measure": finding.measure.key(),
        "points": rounded(finding.points),
        "count": rounded(finding.own.count),
        "out_of": rounded(finding.own.out_of),
        "others": finding.others.map(rounded),
        "games": games.collect::<Value>(),
    })
}

fn results(results: &Results) -> Value {
    json!({
        "wins": results.wins,
        "draws": results.draws,
        "losses": results.losses,
        "score": results.score.own.rate().map(rounded),
        "others": results.score.others().map(rounded),
    })
}

fn opening(opening: &Opening) -> Value {
    let mut value = results(&opening.results);
    value["name"] = opening.name.into();
    value["color"] = opening.color.to_string().to_lowercase().into();
    let goes_wrong = opening.goes_wrong.as_ref();
    value["goes_wrong"] = goes_wrong
        .map(|it| json!({"move": it.move_number, "san": it.san, "games": it.times}))
        .into();
    value
}

fn figure(figure: &Figure) -> Value {
    json!({
        "measure": figure.measure.key(),
        "count": rounded(figure.own.count),
        "out_of": rounded(figure.own.out_of),
        "rate": figure.own.rate().map(rounded),
        "others": figure.others().map(rounded),
    })
}

fn ratings(trend: &RatingTrend) -> Value {
    let points = trend.points.iter().map(|(when, rating)| json!([when.date().to_string(), rating]));
    json!({"name": trend.to_string(), "points": points.collect::<Value>()})
}

/// A whole number is written as one.
fn rounded(number: f32) -> Value {
    let number = (f64::from(number) * 1e4).round() / 1e4;
    if number.fract() == 0.0 { json!(number as i64) } else { json!(number) }
}
