//! How hard a position is for people, by the move model.

use tabiya_core::{Color, Game, Move};

use super::analysis::{Analyser, after};
use super::explain::Comparison;
use super::measure::win_percent;
use crate::opponent::model::{Moment, Network, Pace, Player};
use crate::{EngineError, Request};

/// Taken where the game gives neither player's rating.
const USUAL_RATING: u32 = 1500;
/// How many of the likeliest moves are searched, and the least likelihood that is worth it.
const MOVES_TRIED: usize = 6;
const LEAST_LIKELIHOOD: f32 = 0.03;

/// How many players of a rating get a position right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Odds {
    /// The mover's rating to the nearest hundred; failing that the opponent's, or else 1500.
    pub rating: u32,
    /// From 0 to 100.
    pub percent: u8,
}

impl Odds {
    pub(super) fn is_hard(self) -> bool {
        self.percent <= 25
    }

    /// Words for odds that are worth remarking on. `verb` is what it takes to get it right.
    pub(super) fn remark(self, is_found: bool, verb: &str) -> Option<String> {
        let players = format!("players rated {}", self.rating);
        let share = match self.percent {
            ..=25 if is_found => return Some(format!("Well found: few {players} would see it.")),
            _ if is_found => return None,
            ..=35 => return Some(format!("Most {players} go wrong here.")),
            36..65 => return None,
            65..75 => "Seven",
            75..85 => "Eight",
            85.. => "Nine",
        };
        Some(format!("{share} in ten {players} would {verb}."))
    }
}

/// The rating in a game's tags, if it is one that the model knows.
pub(super) fn rating(game: &Game, color: Color) -> Option<u32> {
    let rating: u32 = game.tags().get(&format!("{color}Elo"))?.parse().ok()?;
    (100..4000).contains(&rating).then(|| (rating.clamp(600, 2700) + 50) / 100 * 100)
}

/// What players like the mover would play.
pub(super) struct Prediction {
    rating: u32,
    /// Likeliest first.
    moves: Vec<(Move, f32)>,
}

impl Prediction {
    pub fn of(game: &Game, request: &Request) -> Self {
        let moment = request.moves.iter().fold(Moment::new(request.start), |at, &mv| at.after(mv));
        let mover = moment.position.turn();
        let rating = rating(game, mover).or(rating(game, !mover)).unwrap_or(USUAL_RATING);
        let moves = Network::embedded().predict(&moment, Player { rating, pace: Pace::Blitz });
        Self { rating, moves }
    }

    /// The odds of this very move.
    pub fn odds_of(&self, mv: Move) -> Odds {
        self.odds(self.moves.iter().find(|it| it.0 == mv).map_or(0.0, |it| it.1))
    }

    /// The odds of a move that loses less than half as much as the one played.
    pub fn odds_of_better(
        &self,
        analyser: &mut Analyser,
        request: &Request,
        comparison: &Comparison,
        nodes: u64,
    ) -> Result<Odds, EngineError> {
        let (best, played) = (comparison.best.steps[0].mv, comparison.played.mv);
        let halfway = win_percent(comparison.before).midpoint(win_percent(comparison.after));
        let (mut good, mut tried) = (0.0, 0.0);
        for (rank, &(mv, likelihood)) in self.moves.iter().enumerate() {
            let is_good = if mv == best || mv == played {
                mv == best
            } else if rank < MOVES_TRIED && likelihood >= LEAST_LIKELIHOOD {
                let score = analyser.search(&after(request, &[mv]), nodes)?.score_for_mover();
                // Where a mate is the whole difference, the win% hardly tells the moves apart.
                win_percent(score) >= halfway
                    && score > comparison.after
                    && super::Judgement::of_scores(comparison.before, score) != comparison.fault()
            } else {
                continue;
            };
            tried += likelihood;
            good += if is_good { likelihood } else { 0.0 };
        }
        Ok(self.odds(good / tried.max(f32::MIN_POSITIVE)))
    }

    fn odds(&self, share: f32) -> Odds {
        Odds { rating: self.rating, percent: (100.0 * share).round() as u8 }
    }
}
