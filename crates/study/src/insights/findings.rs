//! The few things that cost a player most, each resting on more than chance.

use tabiya_ai::review::Reason;
use tabiya_core::Color;

use super::figure::Numbered;
use super::peers::conditions;
use super::{
    Comparison, Example, Figure, Insights, Measure, Observation, Opening, Outcome, PlayedGame,
    TimeLeft, Total,
};

pub const MOST_FINDINGS: usize = 5;
/// Fewer games show nothing, however they went.
pub const FEWEST_GAMES: usize = 10;
/// The games in which a thing must have happened.
const FEWEST_EXAMPLES: usize = 5;
/// A difference in mistakes that is smaller than this is not worth telling, however certain.
const LEAST_RATIO: f32 = 1.25;
/// A reason stands out among the player's own if it has more than this share of the mistakes.
const ORDINARY_SHARE: f32 = 0.1;

/// A weakness. `Display` puts it in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub measure: Measure,
    /// What the player did.
    pub own: Total,
    /// The rate of others at the same level.
    pub others: Option<f32>,
    /// Whether the difference from them is more than chance.
    pub differs_from_others: bool,
    /// The player's own rate in other openings, or with more time.
    pub elsewhere: Option<f32>,
    /// Whether no other reason has cost as much.
    pub is_costliest_reason: bool,
    /// The game points that are put down to it.
    pub points: f32,
    /// The latest first.
    pub games: Vec<Example>,
}

/// The costliest first.
pub(super) fn find(insights: &Insights, games: &[Numbered]) -> Vec<Finding> {
    let mut findings = reasons(&insights.reasons, games);
    let phases = insights.phases.iter().filter(|figure| has_too_many(figure, 3));
    let phases = phases.filter_map(|figure| Finding::of(figure, games));
    findings.extend(phases.max_by(|a, b| a.points.total_cmp(&b.points)));
    findings.extend(time_trouble(&insights.clock[TimeLeft::UnderTenth as usize], games));
    for figure in [&insights.converted, &insights.saved] {
        let is_low = figure.comparison.is_some_and(|it| it.is_low(2));
        findings.extend(is_low.then(|| Finding::of(figure, games)).flatten());
    }
    let on_time = &insights.lost_on_time;
    findings.extend(has_too_many(on_time, 2).then(|| Finding::of(on_time, games)).flatten());
    findings.extend(openings(insights, games));

    findings.retain(|it| it.games.len() >= FEWEST_EXAMPLES && it.points > 0.0);
    findings.sort_by(|a, b| b.points.total_cmp(&a.points));
    findings.truncate(MOST_FINDINGS);
    findings
}

impl Finding {
    /// Where there is a comparison, only its games count, so that all the numbers are of the same.
    fn of(figure: &Figure, games: &[Numbered]) -> Option<Finding> {
        let Figure { measure, own, comparison } = *figure;
        let comparison = comparison.filter(|it| 2 * it.own.games >= own.games);
        let counted = games.iter().rev().filter(|(_, game)| {
            measure.observe(game).is_some() && (comparison.is_none() || conditions(game).is_some())
        });
        let shown = counted.filter_map(|&(index, game)| Some((index, cost(measure, game)?)));
        let (examples, costs): (Vec<_>, Vec<_>) =
            shown.map(|(game, (ply, points))| (Example { game, ply }, points)).unzip();
        let own = comparison.map_or(own, |it| it.own);
        let points = match measure {
            Measure::Saved => comparison?.expected - own.count,
            // Many of these games were lost on the board too, for others as well.
            Measure::LostOnTime => own.count - comparison?.expected,
            _ => costs.iter().sum(),
        };
        (own.games >= FEWEST_GAMES).then_some(Finding {
            measure,
            own,
            others: comparison.map(|it| it.expected_rate()),
            differs_from_others: comparison.is_some_and(|it| it.is_high(1) || it.is_low(1)),
            elsewhere: None,
            is_costliest_reason: false,
            points,
            games: examples,
        })
    }
}

/// If the game shows the weakness: at which ply, and how many points it cost there.
pub(super) fn cost(measure: Measure, game: &PlayedGame) -> Option<(Option<usize>, f32)> {
    let dropped = 1.0 - game.outcome.points();
    let analysis = game.analysis.as_ref();
    match measure {
        _ if measure.counts_mistakes() => {
            let worst = measure.mistakes(game).max_by(|a, b| a.loss.total_cmp(&b.loss))?;
            let loss = |it: Measure| it.mistakes(game).map(|error| error.loss / 100.0).sum::<f32>();
            // The mistakes share what the game really dropped: in a won game they cost nothing.
            let share = (dropped / loss(Measure::Mistakes).max(f32::EPSILON)).min(1.0);
            Some((Some(worst.ply), loss(measure) * share))
        }
        Measure::Converted => (dropped > 0.0).then_some((Some(analysis?.winning_at?), dropped)),
        Measure::Saved => (game.outcome == Outcome::Loss).then_some((analysis?.losing_at, dropped)),
        Measure::LostOnTime => game.lost_on_time?.then_some((None, dropped)),
        Measure::RanShort => game.ran_short?.then_some((None, dropped)),
        _ => Some((None, dropped)),
    }
}

fn has_too_many(figure: &Figure, tests: usize) -> bool {
    figure.comparison.is_some_and(|it| it.is_high(tests) && it.ratio() >= LEAST_RATIO)
}

/// Those that the player has more of than others, and the costliest if it stands out.
fn reasons(figures: &[Figure], games: &[Numbered]) -> Vec<Finding> {
    let tests = Reason::ALL.len();
    let mut all: Vec<_> =
        figures.iter().filter_map(|it| Some((it, Finding::of(it, games)?))).collect();
    if let Some((_, costliest)) = all.iter_mut().max_by(|a, b| a.1.points.total_cmp(&b.1.points)) {
        costliest.is_costliest_reason = true;
    }
    let stands_out = |measure: Measure| {
        let among_mistakes = games.iter().filter_map(|(_, game)| {
            let (count, out_of) =
                (measure.observe(game)?.count, Measure::Mistakes.observe(game)?.count);
            Some((Observation { count, out_of, exposure: out_of }, ORDINARY_SHARE))
        });
        Comparison::of(&among_mistakes.collect::<Vec<_>>(), 0.0).is_some_and(|it| it.is_high(1))
    };
    all.retain(|(figure, finding)| {
        has_too_many(figure, tests) || (finding.is_costliest_reason && stands_out(figure.measure))
    });
    all.into_iter().map(|(_, finding)| finding).collect()
}

/// More mistakes when short of time than the same player makes otherwise.
fn time_trouble(figure: &Figure, games: &[Numbered]) -> Option<Finding> {
    let observe = |times: &[TimeLeft]| -> Vec<_> {
        let of = |game| times.iter().filter_map(move |&time| Measure::Clock(time).observe(game));
        games.iter().flat_map(|&(_, game)| of(game)).collect()
    };
    let (short, rest) = TimeLeft::ALL.split_last()?;
    let test = Comparison::with_rest(&observe(&[*short]), &observe(rest))?;
    let finding = Finding { elsewhere: Some(test.expected_rate()), ..Finding::of(figure, games)? };
    (test.is_high(1) && test.ratio() >= LEAST_RATIO).then_some(finding)
}

/// Those that score less than they do for others, and less than the player's other games.
fn openings(insights: &Insights, games: &[Numbered]) -> Vec<Finding> {
    let common: Vec<_> =
        insights.openings.iter().filter(|it| it.games.len() >= FEWEST_GAMES).collect();
    let judge = |opening: &&Opening| {
        let figure = &opening.results.score;
        let (inside, rest): (Vec<Numbered>, _) =
            games.iter().partition(|(_, game)| figure.measure.observe(game).is_some());
        let (inside, rest) = (scores(&inside), scores(&rest));
        let with_rest =
            Comparison::with_rest(&inside, &rest).filter(|_| rest.len() >= FEWEST_GAMES);
        let tests: Vec<_> = [figure.comparison, with_rest].into_iter().flatten().collect();
        // One test allows for the number of openings; the other must only agree.
        let is_weak = tests.iter().any(|test| test.is_low(common.len()))
            && tests.iter().all(|test| test.is_low(1));
        is_weak.then_some(Finding {
            elsewhere: with_rest.and(Total::of(rest).rate()),
            points: tests.first().map(|test| test.expected - test.own.count)?,
            games: opening.games.clone(),
            ..Finding::of(figure, games)?
        })
    };
    common.iter().filter_map(judge).collect()
}

fn scores(games: &[Numbered]) -> Vec<Observation> {
    let score = |color: Color, game| Measure::Score(color).observe(game);
    games.iter().filter_map(|&(_, game)| score(game.color, game)).collect()
}
