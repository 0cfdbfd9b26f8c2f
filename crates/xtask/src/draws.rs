//! How the built-in engine scores the endings of real games, beside another engine.
//!
//! Each game gives one position, with few men and one side ahead in material. Both engines search
//! it with no endgame tables. The judge's scores are kept in a file, so that a second run is quick.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use tabiya_ai::external::External;
use tabiya_ai::{Builtin, Engine, Limits, Request, Stop};
use tabiya_core::{Color, Game, Position, Score, pgn};
use tabiya_library::unpack::Unpacked;

const MAX_MEN: usize = 9;
/// In centipawns: the most that the judge calls level, and the least that it calls won.
const LEVEL: i32 = 25;
const WON: i32 = 200;
/// Over this, we claim an advantage; under the second, a win has faded.
const ADVANTAGE: i32 = 50;
const FADED: i32 = 100;

#[derive(clap::Args)]
pub struct Args {
    /// The games to take endings from
    #[arg(default_value = "../shared/data/games/masters-modern.pgn.xz")]
    games: PathBuf,
    /// How many endings to take
    #[arg(long, default_value_t = 400)]
    positions: usize,
    /// How many to pass over first, such as those that a change was tuned on
    #[arg(long, default_value_t = 0)]
    skip: usize,
    /// The nodes that each engine searches
    #[arg(long, default_value_t = 150_000)]
    nodes: u64,
    /// The engine that judges
    #[arg(long, default_value = "/usr/games/stockfish")]
    judge: PathBuf,
    /// A UCI engine to measure in place of the built-in one
    #[arg(long)]
    engine: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut judge = External::start(&args.judge)?;
    let mut engine: Box<dyn Engine> = match &args.engine {
        Some(path) => Box::new(External::start(path)?),
        None => Box::new(Builtin::new(16, 1)),
    };
    let name = judge.name().replace(|c: char| !c.is_alphanumeric(), "-");
    let path = format!("target/judged/v1-{name}-nodes-{}.tsv", args.nodes);
    fs::create_dir_all("target/judged")?;
    let mut file = File::options().create(true).append(true).open(&path)?;
    let text = fs::read_to_string(&path)?;
    let known: HashMap<_, _> = text.lines().filter_map(|line| line.split_once('\t')).collect();

    let games = pgn::Reader::new(Unpacked::open(&args.games)?);
    let endings = games.filter_map(|entry| ending(&entry.ok()?.game?));
    let (mut level, mut overrated, mut won, mut faded) = (0, 0, 0, 0);
    for position in endings.skip(args.skip).take(args.positions) {
        let fen = position.fen();
        let judged = match known.get(fen.as_str()).and_then(|text| text.parse().ok()) {
            Some(judged) => judged,
            None => {
                let judged = centipawns(&mut judge, position, args.nodes)?;
                writeln!(file, "{fen}\t{judged}")?;
                judged
            }
        };
        let (is_level, is_won) = (judged.abs() <= LEVEL, judged.abs() >= WON);
        if !is_level && !is_won {
            continue;
        }
        let ours = centipawns(engine.as_mut(), position, args.nodes)?;
        let is_wrong =
            if is_level { ours.abs() > ADVANTAGE } else { ours * judged.signum() < FADED };
        if is_wrong {
            println!("{fen}  judge {judged}, ours {ours}");
        }
        let (all, wrong) =
            if is_level { (&mut level, &mut overrated) } else { (&mut won, &mut faded) };
        *all += 1;
        *wrong += i32::from(is_wrong);
    }
    println!("{overrated} of {level} level endings score over half a pawn");
    println!("{faded} of {won} won endings score under a pawn");
    Ok(())
}

/// The middle one of the game's calm positions that have few men and unequal material.
fn ending(game: &Game) -> Option<Position> {
    let line: Vec<Position> = game.main_line().map(|node| *game[node].position()).collect();
    let is_wanted = |window: &&[Position]| {
        let (position, men) = (&window[1], window[1].occupied().len());
        men <= MAX_MEN
            && window.iter().all(|other| other.occupied().len() == men)
            && position.material(Color::White) != position.material(Color::Black)
            && !position.is_check()
            && !position.is_insufficient_material()
    };
    let wanted: Vec<_> = line.windows(4).filter(is_wanted).collect();
    wanted.get(wanted.len() / 2).map(|window| window[1])
}

fn centipawns(engine: &mut dyn Engine, position: Position, nodes: u64) -> Result<i32> {
    engine.new_game();
    let request = Request::new(position, Vec::new()).with_limits(Limits::nodes(nodes));
    let report = engine.search(&request, &Stop::default(), &mut |_| {})?;
    Ok(match report.score().with_context(|| format!("no score for {}", position.fen()))? {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(moves) => 10_000 * moves.signum(),
    })
}
