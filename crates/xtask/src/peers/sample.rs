//! Choosing the games to review, and reviewing them as a user would.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use tabiya_ai::review::{Depth, review};
use tabiya_ai::{Builtin, Engine, Stop};
use tabiya_core::{Game, pgn};

const BAND: u32 = 200;
/// Ratings beyond these bands count to the nearest.
const BANDS: (u32, u32) = (1000 / BAND, 2200 / BAND);

/// The same for the same moves.
pub fn identity(game: &Game) -> u64 {
    game.main_line().fold(0, |sum: u64, node| sum.rotate_left(7) ^ game[node].position().hash())
}

/// For each speed and band of ratings, the games of least identity: a larger sample holds a smaller.
pub struct Sample {
    size: usize,
    strata: BTreeMap<(bool, u32), BTreeMap<u64, Game>>,
}

impl Sample {
    pub fn new(size: usize) -> Sample {
        Sample { size, strata: BTreeMap::new() }
    }

    /// Slower games seldom have clocks, so blitz games are taken only with them.
    pub fn offer(&mut self, game: Game, is_blitz: bool) {
        let has_clocks = game.main_line().any(|node| game[node].notes().clock.is_some());
        let rating = game.tags().get("WhiteElo").and_then(|rating| rating.parse::<u32>().ok());
        let Some(rating) = rating.filter(|_| has_clocks || !is_blitz) else { return };
        let band = (rating / BAND).clamp(BANDS.0, BANDS.1);
        let stratum = self.strata.entry((is_blitz, band)).or_default();
        stratum.insert(identity(&game), game);
        if stratum.len() > self.size {
            stratum.pop_last();
        }
    }

    /// Takes from each stratum in turn.
    pub fn reviewed(self, cache: &Path) -> Result<Vec<Game>> {
        fs::create_dir_all(cache)?;
        let mut ranked: Vec<_> =
            self.strata.into_values().flat_map(|games| games.into_iter().enumerate()).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        let mut engines: [Box<dyn Engine>; 1] = [Box::new(Builtin::new(2, 1))];
        let reviewed = ranked.into_iter().take(self.size).map(|(_, (identity, mut game))| {
            let path = cache.join(format!("{identity:016x}.pgn"));
            if let Ok(text) = fs::read_to_string(&path) {
                return pgn::read_str(&text).remove(0).game.context("a kept game is damaged");
            }
            let review = review(&game, &mut engines, Depth::Quick, &Stop::default(), &|_, _| {})?;
            review.context("cancelled")?.apply(&mut game);
            tabiya_library::create(&path, &game)?;
            Ok(game)
        });
        reviewed.collect()
    }
}
