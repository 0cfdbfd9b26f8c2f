//! Counts the moves of the public games, for the sources that the explorer has built in.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use tabiya_core::GameResult;
use tabiya_library::explorer::builtin::{self, Players};
use tabiya_library::explorer::{MoveStats, Tally};

use super::games::{self, MainLine};
use crate::data;

const PEOPLE: [&str; 4] = [
    "people/lichess-many-players.pgn.xz",
    "people/lichess-few-players.pgn.xz",
    "people/lichess-no-timecontrol.pgn.xz",
    "games/lichess-rated-bands.pgn.xz",
];

/// In half-moves.
const DEPTH: usize = 50;

#[derive(clap::Args)]
pub struct Args {
    /// The data folder
    #[arg(long, default_value = data::DEFAULT)]
    data: PathBuf,
    /// How many games must go on from a position for its moves to be listed
    #[arg(long, default_value_t = 6)]
    least: usize,
    #[arg(long, default_value = "assets/explorer.bin")]
    to: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let (mut seen, mut games) = (HashSet::new(), HashMap::<_, usize>::new());
    let mut plays = Vec::new();
    for (files, are_masters) in [(&data::MASTERS[..], true), (&PEOPLE[..], false)] {
        for file in files {
            games::for_each(&data::read(&args.data.join(file))?, |game: &MainLine| {
                let [white, black] = game.ratings;
                let band = (white > 0 && black > 0).then(|| Players::rated(white.midpoint(black)));
                let Some(players) = are_masters.then_some(Players::Masters).or(band) else {
                    return;
                };
                if game.result == GameResult::Unfinished || !seen.insert(game.identity()) {
                    return;
                }
                *games.entry(players).or_default() += 1;
                // When people played says nothing of a line's fashion.
                let year = if are_masters { game.year } else { 0 };
                let (keys, moves) = (&game.keys[..], game.moves.iter().take(DEPTH).enumerate());
                for (ply, &mv) in moves.filter(|&(ply, _)| !keys[..ply].contains(&keys[ply])) {
                    plays.push((
                        players as u8,
                        keys[ply],
                        mv.code(),
                        game.result,
                        game.ratings[ply % 2],
                        year,
                    ));
                }
            })?;
        }
    }
    plays.sort_unstable();
    let positions =
        plays.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).filter(|it| it.len() >= args.least);
    let moves = positions.flat_map(|it| it.chunk_by(|a, b| a.2 == b.2)).map(|plays| {
        let (players, key, code, ..) = plays[0];
        let mut tally = Tally::default();
        plays.iter().for_each(|&(.., result, rating, year)| tally.count(result, rating, year));
        (
            Players::ALL[usize::from(players)],
            key,
            MoveStats { mv: tabiya_core::Move::from_code(code), tally },
        )
    });
    let table = builtin::table(moves).context("a count is too large for the table")?;
    for players in Players::ALL {
        println!("{players:?}: {} games", games.get(&players).unwrap_or(&0));
    }
    println!("{} bytes", table.len());
    Ok(fs::write(&args.to, table)?)
}
