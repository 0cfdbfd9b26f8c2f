//! Completing a player's name.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::index::Index;
use crate::index::segment::Segment;
use crate::{PlayerName, parallel};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub name: String,
    /// Under this spelling.
    pub games: usize,
}

impl Index {
    /// The players whose names begin like `typed`, those with the most games first.
    pub fn players(&self, typed: &str, most: usize) -> Vec<Player> {
        let typed = PlayerName::new(typed);
        let found = parallel::map(self.sections(), |section| {
            let counted = section.segment.names().zip(games_by_name(&section.segment));
            let fits = |&(name, games): &(&str, usize)| {
                games > 0 && !name.is_empty() && typed.begins(name)
            };
            counted.filter(fits).collect::<Vec<_>>()
        });
        let mut players = HashMap::<&str, usize>::new();
        for (name, games) in found.into_iter().flatten() {
            *players.entry(name).or_default() += games;
        }
        let mut players: Vec<_> =
            players.into_iter().map(|(name, games)| (Reverse(games), name)).collect();
        players.sort_unstable();
        players.truncate(most);
        players
            .into_iter()
            .map(|(Reverse(games), name)| Player { name: name.into(), games })
            .collect()
    }
}

/// By the id of each name, in how many games it is a player's.
pub(super) fn games_by_name(segment: &Segment) -> Vec<usize> {
    let mut games = vec![0; segment.names().len()];
    for slot in 0..segment.len() {
        for id in &segment.name_ids(slot)[..2] {
            if let Some(count) = games.get_mut(*id) {
                *count += 1;
            }
        }
    }
    games
}
