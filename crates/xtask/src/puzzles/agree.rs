//! How often another engine agrees with the built-in puzzles.

use std::path::PathBuf;

use anyhow::Result;
use tabiya_ai::external::External;
use tabiya_ai::review::win_percent;
use tabiya_ai::{Engine, Limits, Request, Stop};
use tabiya_core::{Move, Position};
use tabiya_study::moves::numbered;
use tabiya_study::puzzle::Puzzles;

/// The second best move must be at least a mistake: so many points of win% worse.
const MARGIN: f32 = 10.0;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value = "/usr/games/stockfish")]
    judge: PathBuf,
    /// Its nodes for each of the solver's moves.
    #[arg(long, default_value_t = 40_000)]
    nodes: u64,
    #[arg(long, default_value_t = 500)]
    sample: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// What the judge makes of a move, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Opinion {
    NotBest,
    Best,
    OnlyMove,
}

pub fn run(args: &Args) -> Result<()> {
    let (mut judge, puzzles) = (External::start(&args.judge)?, Puzzles::built_in());
    let sample = fastrand::Rng::with_seed(args.seed).choose_multiple(0..puzzles.len(), args.sample);
    let (mut best, mut only) = (0, 0);
    for puzzle in sample.iter().map(|&index| puzzles.get(index)) {
        let (mut position, mut worst) = (puzzle.position(), Opinion::OnlyMove);
        for (ply, &mv) in puzzle.solution().iter().enumerate() {
            if ply % 2 == 0 {
                worst = worst.min(opinion(&mut judge, &position, mv, args.nodes)?);
            }
            position = position.play_unchecked(mv);
        }
        best += usize::from(worst >= Opinion::Best);
        only += usize::from(worst == Opinion::OnlyMove);
        if worst != Opinion::OnlyMove {
            let start = puzzle.start();
            println!("{worst:?}: {} {}", start.fen(), numbered(start, puzzle.moves()));
        }
    }
    let (name, count) = (judge.name(), sample.len());
    println!("Of {count} puzzles, {name} has every move as its best in {best},");
    println!("and the second best at least {MARGIN} points of win% behind in {only}.");
    Ok(())
}

fn opinion(judge: &mut External, position: &Position, mv: Move, nodes: u64) -> Result<Opinion> {
    if position.play_unchecked(mv).is_checkmate() {
        return Ok(Opinion::OnlyMove);
    }
    let mut request = Request::new(*position, Vec::new()).with_limits(Limits::nodes(nodes));
    request.lines = 2;
    let report = judge.search(&request, &Stop::default(), &mut |_| {})?;
    Ok(match &report.lines[..] {
        _ if report.best_move() != Some(mv) => Opinion::NotBest,
        [best, second] if win_percent(best.score) - win_percent(second.score) < MARGIN => {
            Opinion::Best
        }
        _ => Opinion::OnlyMove,
    })
}
