//! Generates labelled positions, in shards.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use tabiya_core::{Move, Position, pgn};

use super::habits::Habits;
use super::labeller::{Labeller, Weights};
use super::sample::{shard_path, write_shard};
use super::walk::Walker;
use crate::data;

const SAMPLES_PER_SHARD: usize = 500_000;
const HELD_OUT_GAMES: usize = 5000;
const HABIT_GAMES: usize = 30_000;

#[derive(clap::Args)]
pub struct Args {
    /// The folder for the shards. Those that it already holds are kept.
    #[arg(long, default_value = "target/nnue")]
    out: PathBuf,
    /// A folder of human games, as .pgn or .pgn.xz files. May be given more than once.
    #[arg(long, default_values = ["../shared/data/games", "../shared/data/people"])]
    games: Vec<PathBuf>,
    /// The Stockfish 15.1 program whose network gives the labels.
    #[arg(long, default_value = "/usr/games/stockfish")]
    labeller: PathBuf,
    /// How many shards to have in the end, of half a million positions each.
    #[arg(long, default_value_t = 880)]
    shards: usize,
    /// How many shards to make at once.
    #[arg(long, default_value_t = 1)]
    jobs: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    fs::create_dir_all(&args.out)?;
    let weights = Weights::exported_by(&args.labeller)?;
    let mut games = Vec::new();
    args.games.iter().try_for_each(|folder| read_games(folder, &mut games))?;
    games.sort_by_cached_key(|moves| moves.iter().map(|mv| mv.to_bits()).collect::<Vec<_>>());
    games.dedup();
    ensure!(games.len() > HELD_OUT_GAMES, "too few games in {:?}", args.games);
    Rng::with_seed(args.seed).shuffle(&mut games);
    // Shard 0 validates the training, so no other shard may come from its games.
    let (held_out, rest) = games.split_at(HELD_OUT_GAMES);

    let habits = Habits::of(&rest[..HABIT_GAMES.min(rest.len())]);

    let next = AtomicUsize::new(0);
    let work = || -> Result<()> {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for number in numbers.take_while(|&number| number < args.shards) {
            let path = shard_path(&args.out, number);
            if !path.exists() {
                let rng = Rng::with_seed(args.seed << 32 | number as u64);
                let games = if number == 0 { held_out } else { rest };
                let walker = Walker::new(Labeller::new(&weights), &habits, rng);
                write_shard(&path, &walker.samples(games, SAMPLES_PER_SHARD))?;
                println!("{}", path.display());
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let jobs: Vec<_> = (0..args.jobs).map(|_| scope.spawn(work)).collect();
        jobs.into_iter().try_for_each(|job| job.join().ok().context("a job panicked")?)
    })
}

/// Adds the main lines of the standard games in a folder.
fn read_games(folder: &Path, games: &mut Vec<Vec<Move>>) -> Result<()> {
    for path in data::files(folder)? {
        for entry in pgn::Reader::new(&data::read(&path)?[..]) {
            if let Some(game) = entry?.game.filter(|game| *game.start() == Position::initial()) {
                games.push(game.main_line().flat_map(|id| game[id].mv()).collect());
            }
        }
    }
    Ok(())
}
