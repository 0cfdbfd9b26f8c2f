//! The user's results in unassisted games. Field names are the stored format.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use tabiya_ai::opponent::Level;
use tabiya_ai::rating::Rating;
use tabiya_core::GameResult;

use super::terms::Terms;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RatedGame {
    pub date: String,
    /// The rating of the level that was played.
    pub opponent: u32,
    /// The user's points: 0, 0.5 or 1.
    pub score: f64,
}

impl RatedGame {
    /// `None` unless a person played a level that has a rating.
    pub fn of(terms: &Terms, result: GameResult, date: Date) -> Option<RatedGame> {
        let person = terms.lone_person()?;
        let score = match result {
            GameResult::Draw => 0.5,
            _ if result == GameResult::win(person) => 1.0,
            _ => 0.0,
        };
        let opponent = terms.seat(!person).level()?.rating()?;
        Some(RatedGame { date: date.to_string(), opponent, score })
    }
}

/// Only the results are stored: the rating follows from them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub games: Vec<RatedGame>,
}

impl Record {
    /// The rating after each game.
    pub fn history(&self) -> impl Iterator<Item = Rating> {
        self.games.iter().scan(Rating::default(), |rating, game| {
            *rating = rating.after_game(Level::nearest(game.opponent), game.score.clamp(0.0, 1.0));
            Some(*rating)
        })
    }

    pub fn rating(&self) -> Option<Rating> {
        self.history().last()
    }

    /// Adds a game, and returns the rating before and after it.
    pub fn add(&mut self, game: RatedGame) -> [Rating; 2] {
        let before = self.rating();
        self.games.push(game);
        [before, self.rating()].map(Option::unwrap_or_default)
    }
}

/// A rating as players write it, with a question mark while it rests on few games.
pub fn rating_text(rating: &Rating) -> String {
    format!("{:.0}{}", rating.rating, if rating.is_provisional() { "?" } else { "" })
}
