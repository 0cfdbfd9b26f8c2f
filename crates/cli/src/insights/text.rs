//! The insights for people.

use std::io::{self, Write};

use tabiya_study::insights::{Figure, Insights, Results};

const OPENINGS: usize = 8;
const EXAMPLES: usize = 8;

/// `numbers` has each game's number in the file.
pub(super) fn write(
    out: &mut impl Write,
    insights: &Insights,
    numbers: &[usize],
) -> io::Result<()> {
    writeln!(
        out,
        "Games: {}, with evaluations: {}\n",
        insights.games, insights.accuracy.own.games
    )?;
    for (finding, place) in insights.findings.iter().zip(1..) {
        let games = finding.games.iter().take(EXAMPLES).map(|it| numbers[it.game].to_string());
        let more = if finding.games.len() > EXAMPLES { ", ..." } else { "" };
        writeln!(out, "{place}. {finding}")?;
        let games = games.collect::<Vec<_>>().join(", ");
        writeln!(out, "   Points lost: {:.1}. Games {games}{more}", finding.points)?;
    }
    insights.caveats.iter().try_for_each(|caveat| writeln!(out, "{caveat}"))?;
    if insights.games == 0 {
        return Ok(());
    }

    for (color, total) in insights.colors.iter().enumerate() {
        heading(out, &total.score.measure.to_string(), "Won-drawn-lost")?;
        writeln!(out, "{}", results("All games", total))?;
        for opening in
            insights.openings.iter().filter(|it| it.color.index() == color).take(OPENINGS)
        {
            let wrong = opening.goes_wrong.as_ref().map(|it| format!("  goes wrong: {it}"));
            writeln!(
                out,
                "{}{}",
                results(opening.name, &opening.results),
                wrong.unwrap_or_default()
            )?;
        }
    }
    let by_phase = [&[insights.mistakes][..], &insights.phases].concat();
    let outcomes = [insights.converted, insights.saved, insights.lost_on_time, insights.ran_short];
    table(out, "Mistakes and blunders", "Moves", &by_phase)?;
    table(out, "By time on the clock", "Moves", &insights.clock)?;
    table(out, "By reason", "Moves", &insights.reasons)?;
    table(out, "How games end", "Games", &outcomes)?;

    writeln!(out)?;
    if let Some(accuracy) = insights.accuracy.own.rate() {
        let others = insights.accuracy.others().map(|it| format!(", others {:.0}%", 100.0 * it));
        writeln!(out, "Accuracy: {:.0}%{}", 100.0 * accuracy, others.unwrap_or_default())?;
    }
    for trend in &insights.ratings {
        if let Some((first, last)) = trend.points.first().zip(trend.points.last()) {
            let [first, last] =
                [first, last].map(|(when, rating)| format!("{rating} on {}", when.date()));
            writeln!(out, "{trend}: from {first} to {last}")?;
        }
    }
    Ok(())
}

fn table(out: &mut impl Write, title: &str, unit: &str, figures: &[Figure]) -> io::Result<()> {
    let mut counted = figures.iter().filter(|figure| figure.own.games > 0).peekable();
    if counted.peek().is_some() {
        heading(out, title, unit)?;
    }
    counted.try_for_each(|figure| {
        let counts = format!("{} of {}", figure.own.count, figure.own.out_of);
        writeln!(out, "{}", row(&figure.measure.to_string(), &counts, figure))
    })
}

fn heading(out: &mut impl Write, title: &str, unit: &str) -> io::Result<()> {
    writeln!(out, "\n{title:<34}{unit:>16}{:>8}{:>8}", "You", "Others")
}

fn results(name: &str, results: &Results) -> String {
    row(name, &format!("{}-{}-{}", results.wins, results.draws, results.losses), &results.score)
}

fn row(name: &str, counts: &str, figure: &Figure) -> String {
    let percent =
        |rate: Option<f32>| rate.map_or("-".to_owned(), |it| format!("{:.1}%", 100.0 * it));
    format!(
        "  {name:<32}{counts:>16}{:>8}{:>8}",
        percent(figure.own.rate()),
        percent(figure.others())
    )
}
