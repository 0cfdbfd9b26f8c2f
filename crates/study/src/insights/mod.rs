//! What a player's games say as a whole: figures beside those of people at the same level, and the
//! few weaknesses that cost most.
//!
//! ```
//! use tabiya_core::{Color, pgn};
//! use tabiya_study::insights::{Caveat, Filter, Insights, Peers, PlayedGame};
//!
//! let game = pgn::read_str("1. f3 e5 2. g4 Qh4# 0-1").remove(0).game.unwrap();
//! let games = [PlayedGame::of(&game, Color::Black).unwrap()];
//! let insights = Insights::of(&games, &Filter::default(), Peers::built_in());
//! assert_eq!(insights.colors[Color::Black.index()].wins, 1);
//! assert_eq!(insights.caveats[0], Caveat::TooFewGames(1));
//! ```

mod collection;
mod figure;
mod filter;
mod findings;
mod kinds;
mod measure;
mod openings;
pub mod peers;
mod played;
#[cfg(test)]
mod tests;
mod trends;
mod words;

use tabiya_ai::review::Reason;
use tabiya_core::Color;

pub use self::collection::{Collection, MOST_EXPLAINED};
use self::figure::Numbered;
pub use self::figure::{Comparison, Figure, Total};
pub use self::filter::{Filter, InvalidDate, period};
pub use self::findings::{FEWEST_GAMES, Finding, MOST_FINDINGS};
pub use self::kinds::{Phase, Speed, TimeLeft};
pub use self::measure::{Measure, Observation};
pub use self::openings::{GoesWrong, Opening, Results};
pub use self::peers::Peers;
pub use self::played::{Analysis, Error, Outcome, PlayedGame};
pub use self::trends::{AccuracyPoint, RatingTrend};

/// A game that shows something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    /// Its place among the games that [`Insights::of`] was given.
    pub game: usize,
    /// The move to look at, from 1.
    pub ply: Option<usize>,
}

/// What the games cannot tell, with the number of games concerned. `Display` puts it in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caveat {
    TooFewGames(usize),
    TooFewReviewed(usize),
    NothingStandsOut,
    NotCompared(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Insights {
    pub games: usize,
    pub findings: Vec<Finding>,
    pub caveats: Vec<Caveat>,
    /// The most played first.
    pub ratings: Vec<RatingTrend>,
    pub accuracy_trend: Vec<AccuracyPoint>,
    /// By [`Color::index`].
    pub colors: [Results; 2],
    /// The most played first.
    pub openings: Vec<Opening>,
    /// Its games are those with evaluations.
    pub accuracy: Figure,
    pub mistakes: Figure,
    pub phases: [Figure; 3],
    pub clock: [Figure; 4],
    /// Those that occur, the most frequent first.
    pub reasons: Vec<Figure>,
    pub converted: Figure,
    pub saved: Figure,
    pub lost_on_time: Figure,
    pub ran_short: Figure,
}

impl Insights {
    pub fn of(games: &[PlayedGame], filter: &Filter, peers: &Peers) -> Insights {
        let games = chosen(games, filter);
        let figure = |measure| Figure::of(measure, &games, peers);
        let mut reasons: Vec<_> =
            Reason::ALL.iter().map(|&it| figure(Measure::Reason(it))).collect();
        reasons.retain(|figure| figure.own.count > 0.0);
        reasons.sort_by(|a, b| b.own.count.total_cmp(&a.own.count));
        let mut insights = Insights {
            games: games.len(),
            findings: Vec::new(),
            caveats: Vec::new(),
            ratings: trends::ratings(&games),
            accuracy_trend: trends::accuracy(&games, peers),
            colors: Color::ALL.map(|color| Results::of(Measure::Score(color), &games, peers)),
            openings: openings::all(&games, peers),
            accuracy: figure(Measure::Accuracy),
            mistakes: figure(Measure::Mistakes),
            phases: Phase::ALL.map(Measure::Phase).map(figure),
            clock: TimeLeft::ALL.map(Measure::Clock).map(figure),
            reasons,
            converted: figure(Measure::Converted),
            saved: figure(Measure::Saved),
            lost_on_time: figure(Measure::LostOnTime),
            ran_short: figure(Measure::RanShort),
        };
        insights.findings = findings::find(&insights, &games);
        insights.caveats = insights.caveats(&games);
        insights
    }

    fn caveats(&self, games: &[Numbered]) -> Vec<Caveat> {
        let reviewed = self.accuracy.own.games;
        let first = if self.games < FEWEST_GAMES {
            Some(Caveat::TooFewGames(self.games))
        } else if reviewed < FEWEST_GAMES {
            Some(Caveat::TooFewReviewed(reviewed))
        } else {
            self.findings.is_empty().then_some(Caveat::NothingStandsOut)
        };
        let alone = games.iter().filter(|(_, game)| peers::conditions(game).is_none()).count();
        first.into_iter().chain((alone > 0).then_some(Caveat::NotCompared(alone))).collect()
    }
}

/// The games behind a figure, the latest first: those with such a mistake, a win let slip and so on.
pub fn examples(measure: Measure, games: &[PlayedGame], filter: &Filter) -> Vec<Example> {
    let counted =
        chosen(games, filter).into_iter().rev().filter(|it| measure.observe(it.1).is_some());
    let example = |(game, played)| Some(Example { game, ply: findings::cost(measure, played)?.0 });
    counted.filter_map(example).collect()
}

/// The oldest first.
fn chosen<'a>(games: &'a [PlayedGame], filter: &Filter) -> Vec<Numbered<'a>> {
    let mut chosen: Vec<_> = games.iter().enumerate().filter(|it| filter.passes(it.1)).collect();
    chosen.sort_by_key(|(_, game)| game.when);
    chosen
}
