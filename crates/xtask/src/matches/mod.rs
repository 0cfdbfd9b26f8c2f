//! Plays two UCI engines against each other, each opening once with either colour.

mod game;
mod log;
mod statistics;
pub mod tune;

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tabiya_ai::external::External;
use tabiya_ai::{Engine, Stop};
use tabiya_core::{Color, Position};

use crate::data;
use game::Pace;
use log::Log;
use statistics::Pairs;

#[derive(clap::Args)]
pub struct Args {
    /// The engine whose results are reported
    first: PathBuf,
    /// Its opponent
    second: PathBuf,
    /// How many games; they come in pairs
    #[arg(long, default_value_t = 200)]
    games: usize,
    /// Seconds for the game, and for each move
    #[arg(long, default_value = "5+0.05")]
    time: Clock,
    /// Nodes for each move instead of a clock, which a busy machine does not disturb
    #[arg(long)]
    nodes: Option<u64>,
    /// Megabytes of hash for each engine
    #[arg(long, default_value_t = 32)]
    hash: u32,
    /// An option for the first engine, as NAME=VALUE
    #[arg(long)]
    first_option: Vec<String>,
    /// An option for the second engine, as NAME=VALUE
    #[arg(long)]
    second_option: Vec<String>,
    /// A file with a FEN on each line
    #[arg(long, default_value = "../shared/data/epd/openings-2000.fen")]
    openings: PathBuf,
    /// End games on whose result both engines have long agreed
    #[arg(long)]
    adjudicate: bool,
    /// Stop when a sequential test decides between these two Elo differences, at 5% error each way
    #[arg(long, num_args = 2, value_names = ["LOW", "HIGH"], allow_negative_numbers = true)]
    sprt: Option<Vec<f64>>,
    /// How many games to play at once
    #[arg(long, default_value_t = 1)]
    jobs: usize,
    /// A file that records each pair of games. The same command goes on where it ends.
    #[arg(long)]
    log: Option<PathBuf>,
    /// Shuffles the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, Debug)]
struct Clock {
    base: Duration,
    increment: Duration,
}

impl FromStr for Clock {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Clock> {
        let seconds = |text: &str| anyhow::Ok(Duration::try_from_secs_f64(text.parse()?)?);
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        Ok(Clock { base: seconds(base)?, increment: seconds(increment)? })
    }
}

pub fn run(args: &Args) -> Result<()> {
    let openings = read_openings(&args.openings, args.seed)?;
    let pace = args.nodes.map_or(Pace::Clock(args.time), Pace::Nodes);
    let Args { first, second, hash, first_option, second_option, seed, adjudicate, .. } = args;
    let terms = format!(
        "{first:?} {first_option:?} against {second:?} {second_option:?}, {pace:?}, {hash} MB, \
         openings {:?}, seed {seed}, adjudicate {adjudicate}",
        args.openings
    );
    let log = Log::open(args.log.as_deref(), &terms)?;
    let to_play = (0..args.games.div_ceil(2)).filter(|&pair| !log.has(pair)).collect::<Vec<_>>();
    let state = Mutex::new((log, to_play.into_iter()));
    let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);

    let next_pair = || {
        let (log, to_play) = &mut *lock();
        to_play.next().filter(|_| verdict(args, &log.pairs()).is_none())
    };
    let play = || -> Result<()> {
        let mut engines =
            [start(first, *hash, first_option)?, start(second, *hash, second_option)?];
        while let Some(pair) = next_pair() {
            let opening = openings[pair % openings.len()];
            let games =
                Color::ALL.map(|color| game::play(&mut engines, color, opening, pace, *adjudicate));
            let log = &mut lock().0;
            log.record(pair, games)?;
            eprintln!("{}", log.pairs());
        }
        Ok(())
    };
    thread::scope(|scope| {
        let jobs: Vec<_> = (0..args.jobs).map(|_| scope.spawn(play)).collect();
        jobs.into_iter().try_for_each(|job| job.join().ok().context("a job panicked")?)
    })?;

    let log = &lock().0;
    println!("{}\n{}", log.pairs(), log.summary());
    if let Some(&[low, high]) = args.sprt.as_deref() {
        let (ratio, verdict) =
            (log.pairs().log_likelihood_ratio(low, high), verdict(args, &log.pairs()));
        println!("SPRT: log-likelihood ratio {ratio:.2}, {}", verdict.unwrap_or("undecided"));
    }
    Ok(())
}

/// What the sequential test says, once it has decided.
fn verdict(args: &Args, pairs: &Pairs) -> Option<&'static str> {
    let &[low, high] = args.sprt.as_deref()? else { return None };
    let ratio = pairs.log_likelihood_ratio(low, high);
    (ratio.abs() > (0.95_f64 / 0.05).ln()).then_some(if ratio > 0.0 { "passed" } else { "failed" })
}

fn read_openings(path: &Path, seed: u64) -> Result<Vec<Position>> {
    let text = String::from_utf8(data::read(path)?)?;
    let read = |line: &str| Position::from_fen(line).with_context(|| line.to_owned());
    let mut openings =
        text.lines().filter(|line| !line.is_empty()).map(read).collect::<Result<Vec<_>>>()?;
    ensure!(!openings.is_empty(), "{} has no openings", path.display());
    fastrand::Rng::with_seed(seed).shuffle(&mut openings);
    Ok(openings)
}

/// Starts an engine with one thread, as far as it has such an option, and no book.
fn start(path: &Path, hash: u32, options: &[String]) -> Result<Box<dyn Engine>> {
    let mut engine = External::start(path)?;
    for (name, value) in [("Hash", hash), ("Threads", 1)] {
        if engine.options().iter().any(|option| option.name == name) {
            engine.set_option(name, &value.to_string())?;
        }
    }
    for option in options {
        let (name, value) = option.split_once('=').context("an option is written NAME=VALUE")?;
        engine.set_option(name, value)?;
    }
    engine.load(&Stop::default())?;
    Ok(Box::new(engine))
}
