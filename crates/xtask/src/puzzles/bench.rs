//! The time to choose the next item of a large schedule, and to open a large file of puzzles.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use fastrand::Rng;
use tabiya_core::{Color, Game, NodeId};
use tabiya_study::history::{Event, History, Source};
use tabiya_study::puzzle::Puzzles;
use tabiya_study::repertoire::Repertoire;
use tabiya_study::schedule::{Day, Grade};
use tabiya_study::session::{Plan, Session};
use tabiya_study::trainer::Trainer;

const ITEMS: usize = 50_000;
const TODAY: Day = Day(30);

#[derive(clap::Args)]
pub struct Args {
    /// Read this file of puzzles instead. `time -v` shows the memory.
    #[arg(long)]
    csv: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(path) = &args.csv {
        let started = Instant::now();
        let puzzles = Puzzles::read_csv(File::open(path)?, &mut |row| eprintln!("{row}"))?;
        println!("{} puzzles in {:.1?}", puzzles.len(), started.elapsed());
        return Ok(());
    }
    let mut rng = Rng::with_seed(1);
    let repertoire = random_repertoire(&mut rng)?;
    let mut log = String::new();
    for &item in repertoire.items() {
        let event = Event::Review { item, grade: Grade::Right };
        log += &(event.to_line(Day(rng.i32(0..=TODAY.0)))? + "\n");
    }
    let started = Instant::now();
    let history = History::read(log.as_bytes()).0;
    println!("reading a log of {} reviews: {:.1?}", repertoire.items().len(), started.elapsed());

    let trainer = Trainer { history, repertoires: vec![Arc::new(repertoire)] };
    let mut session = Session::new(Plan::Today, 1);
    let mut times = Vec::new();
    for _ in 0..21 {
        let started = Instant::now();
        session.next(&trainer, TODAY).context("nothing is due")?;
        times.push(started.elapsed());
    }
    times.sort();
    let due = trainer.queue(TODAY).due.len();
    println!("the next of {due} due items: median {:.1?}, slowest {:.1?}", times[10], times[20]);
    Ok(())
}

/// Random lines with a little over [`ITEMS`] moves of White's.
fn random_repertoire(rng: &mut Rng) -> Result<Repertoire> {
    let mut game = Game::default();
    for _ in 0..ITEMS / 18 {
        let mut node = NodeId::ROOT;
        for _ in 0..40 {
            let Some(mv) = rng.choice(game[node].position().legal_moves().to_vec()) else { break };
            node = game.play(node, mv)?;
        }
    }
    Ok(Repertoire::new(Source { path: "random.pgn".into(), color: Color::White }, vec![game]))
}
