//! Generates labelled positions.
//!
//! A search looks at real positions followed by a few moves of mixed quality, so the data is made
//! the same way: short walks branch off human games, and a long one plays each game's end out.
//! Each step of a walk labels a handful of random moves and takes the best of them.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use tabiya_ai::unstable::gains_at_least;
use tabiya_core::{Move, MoveKind, Position, pgn};

use super::labeller::Labeller;
use super::sample::{Sample, shard_path, write_shard};
use crate::data;

const GAMES_PER_SHARD: usize = 250;
const MOVES_PER_STEP: usize = 8;
const PLIES_BETWEEN_BRANCHES: usize = 4;
const BRANCH_STEPS: usize = 7;
const ENDING_STEPS: usize = 70;

#[derive(clap::Args)]
pub struct Args {
    /// The folder for the shards. Those that it already holds are kept.
    #[arg(long, default_value = "target/nnue")]
    out: PathBuf,
    /// A folder of human games, as .pgn or .pgn.xz files.
    #[arg(long, default_value = "../shared/data/games")]
    games: PathBuf,
    /// The Stockfish program whose scores are the labels.
    #[arg(long, default_value = "/usr/games/stockfish")]
    labeller: PathBuf,
    /// How many shards to have in the end, of about 280,000 positions each.
    #[arg(long, default_value_t = 600)]
    shards: usize,
    /// How many labellers to run at once.
    #[arg(long, default_value_t = 1)]
    jobs: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    fs::create_dir_all(&args.out)?;
    let mut games = read_games(&args.games)?;
    ensure!(games.len() > GAMES_PER_SHARD, "too few games in {}", args.games.display());
    Rng::with_seed(args.seed).shuffle(&mut games);
    // Shard 0 validates the training, so no other shard may come from its games.
    let (held_out, rest) = games.split_at(GAMES_PER_SHARD);
    let sources: Vec<_> = [held_out]
        .into_iter()
        .chain(rest.chunks(GAMES_PER_SHARD).cycle())
        .take(args.shards)
        .collect();

    let next = AtomicUsize::new(0);
    let work = || -> Result<()> {
        let mut labeller = Labeller::start(&args.labeller)?;
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let Some(games) = sources.get(number) else { return Ok(()) };
            let path = shard_path(&args.out, number);
            if !path.exists() {
                let mut rng = Rng::with_seed(args.seed << 32 | number as u64);
                let samples = label_games(&mut labeller, games, &mut rng)?;
                write_shard(&path, &samples)?;
                println!("{}: {} positions", path.display(), samples.len());
            }
        }
    };
    thread::scope(|scope| {
        let jobs: Vec<_> = (0..args.jobs).map(|_| scope.spawn(work)).collect();
        jobs.into_iter().try_for_each(|job| job.join().ok().context("a job panicked")?)
    })
}

/// The main lines of the standard games in a folder.
fn read_games(folder: &Path) -> Result<Vec<Vec<Move>>> {
    let mut games = Vec::new();
    for path in data::files(folder)? {
        for entry in pgn::Reader::new(&data::read(&path)?[..]) {
            if let Some(game) = entry?.game.filter(|game| *game.start() == Position::initial()) {
                games.push(game.main_line().flat_map(|id| game[id].mv()).collect());
            }
        }
    }
    Ok(games)
}

struct Walk {
    position: Position,
    steps_left: usize,
}

fn label_games(labeller: &mut Labeller, games: &[Vec<Move>], rng: &mut Rng) -> Result<Vec<Sample>> {
    labeller.reset()?;
    let mut walks: Vec<_> = games.iter().flat_map(|moves| walks_from(moves, rng)).collect();
    let mut samples = Vec::new();
    while !walks.is_empty() {
        let mut questions = Vec::new();
        walks.retain(|walk| {
            let moves = candidates(&walk.position, rng);
            let goes_on = !moves.is_empty() && !walk.position.is_insufficient_material();
            questions.extend(goes_on.then_some((walk.position, moves)));
            goes_on
        });
        for (walk, labels) in walks.iter_mut().zip(labeller.label(&questions)?) {
            let quiet = labels.iter().filter(|label| is_calm(&label.leaf));
            samples.extend(quiet.map(|label| Sample::new(&label.leaf, label.centipawns)));
            walk.steps_left = match labels.first() {
                Some(best) => {
                    walk.position = walk.position.play_unchecked(best.mv);
                    // Once a game is decided, a few more positions say all there is to say.
                    let haste = if best.centipawns.abs() > 700 { 4 } else { 1 };
                    walk.steps_left.saturating_sub(haste)
                }
                None => 0,
            };
        }
        walks.retain(|walk| walk.steps_left > 0);
    }
    Ok(samples)
}

/// Whether a static score makes sense. Stockfish cuts lines short at positions that it has met
/// before, so not every line ends calmly.
fn is_calm(position: &Position) -> bool {
    let mut wins_material = false;
    position.for_each_move(MoveKind::Noisy, |mv| wins_material |= gains_at_least(position, mv, 1));
    !position.is_check() && !wins_material
}

fn walks_from(moves: &[Move], rng: &mut Rng) -> Vec<Walk> {
    let (mut position, mut walks) = (Position::initial(), Vec::new());
    for (ply, &mv) in moves.iter().enumerate() {
        // Games share their first moves, so those get fewer branches.
        if rng.usize(..PLIES_BETWEEN_BRANCHES) == 0 && rng.usize(..16) < ply {
            walks.push(Walk { position, steps_left: BRANCH_STEPS });
        }
        position = position.play_unchecked(mv);
    }
    walks.push(Walk { position, steps_left: ENDING_STEPS });
    walks
}

/// A few random moves: sound captures first, and seldom one that gives material away.
fn candidates(position: &Position, rng: &mut Rng) -> Vec<Move> {
    let mut moves = position.legal_moves().to_vec();
    rng.shuffle(&mut moves);
    moves.sort_by_cached_key(|&mv| match gains_at_least(position, mv, 0) {
        true if position.captured(mv).or(mv.promotion()).is_some() => 0,
        false if rng.u8(..3) > 0 => 2,
        _ => 1,
    });
    moves.truncate(MOVES_PER_STEP);
    moves
}
