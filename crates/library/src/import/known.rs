//! Telling whether a file has a game already.
//!
//! A game is known by its address on the site, which outlives notes and a review. One that has
//! been saved without its address is known by its players, date and moves.

use std::collections::HashSet;

use tabiya_core::Game;
use tabiya_core::pgn::Record;

use super::source::{game_id, split_address};
use crate::file::hash;

#[derive(Default)]
pub(super) struct Known {
    keys: HashSet<u64>,
    /// The same, as they stand in the file.
    order: Vec<u64>,
}

impl Known {
    /// Takes note of a game in the file. With a `player`, only that player's games are replayed.
    pub fn note(&mut self, record: &Record, player: Option<&str>) {
        let (mut address, mut may_arrive) = (Address::default(), player.is_none());
        record.for_each_tag(|name, value| {
            address.consider(name, value);
            may_arrive |= matches!(name, "White" | "Black")
                && player.is_some_and(|player| player.eq_ignore_ascii_case(value.trim()));
        });
        let content = || Some(content_key(&may_arrive.then(|| record.read().game)??));
        if let Some(key) = address.key().or_else(content) {
            self.insert(key);
        }
    }

    /// Takes note of a game that has arrived, and tells whether it is new.
    pub fn admit(&mut self, game: &Game) -> bool {
        let mut address = Address::default();
        game.tags().iter().for_each(|(name, value)| address.consider(name, value));
        let content = content_key(game);
        !self.keys.contains(&content) && self.insert(address.key().unwrap_or(content))
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Stands for the first `count` games, if there are so many.
    pub fn digest(&self, count: usize) -> Option<u64> {
        Some(self.order.get(..count)?.iter().fold(0, |sum, key| sum ^ key))
    }

    fn insert(&mut self, key: u64) -> bool {
        let is_new = self.keys.insert(key);
        self.order.extend(is_new.then_some(key));
        is_new
    }
}

/// The best address among the tags so far, with its tag's place in [`Address::TAGS`].
#[derive(Default)]
struct Address(Option<(usize, String)>);

impl Address {
    /// A study's chapter may also name the game that it was made from.
    const TAGS: [&str; 4] = ["ChapterURL", "Link", "Site", "GameId"];

    fn consider(&mut self, name: &str, value: &str) {
        let Some(place) = Self::TAGS.iter().position(|&tag| tag == name) else { return };
        let (host, path) = split_address(value.trim());
        let id = match (host.as_str(), &path[..]) {
            _ if name == "GameId" => game_id(value).map(str::to_owned),
            ("lichess.org", ["study", _, chapter]) => Some(format!("study/{chapter}")),
            ("lichess.org", [id] | [id, "white" | "black"]) => game_id(id).map(str::to_owned),
            // The site has put the words before the number in several orders.
            ("chess.com", path) if path.contains(&"game") => {
                let kind = if path.contains(&"daily") { "daily" } else { "live" };
                let number = path.iter().find_map(|part| part.parse::<u64>().ok());
                number.map(|number| format!("{kind}/{number}"))
            }
            _ => None,
        };
        if let Some(id) = id.filter(|_| self.0.as_ref().is_none_or(|(best, _)| place < *best)) {
            self.0 = Some((place, id));
        }
    }

    fn key(&self) -> Option<u64> {
        self.0.as_ref().map(|(_, id)| hash(id.as_bytes()))
    }
}

fn content_key(game: &Game) -> u64 {
    let tag = |name| game.tags().get(name).unwrap_or_default().trim().to_lowercase();
    let mut bytes = [tag("White"), tag("Black"), tag("Date")].join("\n").into_bytes();
    bytes.extend(game.start().hash().to_le_bytes());
    bytes.extend(game.main_line().flat_map(|node| game[node].position().hash().to_le_bytes()));
    hash(&bytes)
}
