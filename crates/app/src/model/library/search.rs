//! The filters as the user has typed them, which may be half finished.

use std::sync::Arc;

use tabiya_core::{Color, Position};
use tabiya_library::search::{Filter, Outcome, PawnStructure};
use tabiya_library::tags::{self, Date, Eco, Speed};

/// The fields mean what those of [`Filter`] do.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Search {
    pub player: String,
    pub color: Option<Color>,
    pub opponent: String,
    pub event: String,
    pub dates: String,
    pub ratings: String,
    pub outcome: Option<Outcome>,
    pub speed: Option<Speed>,
    pub eco: String,
    pub lengths: String,
    pub comment: String,
    pub material: String,
    pub pieces: String,
    pub position: Option<Position>,
    /// A position that has the pawn structure.
    pub pawns: Option<Position>,
    pub duplicates: bool,
    /// Only the games with these numbers, and what they have in common.
    pub among: Option<(String, Arc<[u32]>)>,
}

impl Search {
    /// A text that cannot be understood is left out. The form says so.
    pub fn filter(&self) -> Filter {
        let has_player = !self.player.trim().is_empty();
        let is_players = |it: &Outcome| !matches!(it, Outcome::Result(_));
        Filter {
            player: self.player.clone(),
            color: self.color.filter(|_| has_player),
            opponent: self.opponent.clone(),
            completes_names: true,
            event: self.event.clone(),
            dates: Date::parse_range(&self.dates).ok(),
            ratings: tags::parse_ratings(&self.ratings).ok(),
            outcome: self.outcome.filter(|it| has_player || !is_players(it)),
            speed: self.speed,
            eco: Eco::parse_range(&self.eco).ok(),
            lengths: tags::parse_lengths(&self.lengths).ok(),
            comment: self.comment.clone(),
            position: self.position,
            material: self.material.parse().ok(),
            pawns: self.pawns.as_ref().map(PawnStructure::of),
            pattern: self.pieces.parse().ok(),
            duplicates: self.duplicates,
        }
    }

    /// Only the filters that the explorer has.
    pub fn for_explorer(&self) -> Search {
        let Search { player, color, dates, ratings, outcome, speed, .. } = self.clone();
        Search { player, color, dates, ratings, outcome, speed, ..Search::default() }
    }

    /// The colour with which one player's games are asked for.
    pub fn players_color(&self) -> Option<Color> {
        self.color.filter(|_| !self.player.trim().is_empty())
    }
}
