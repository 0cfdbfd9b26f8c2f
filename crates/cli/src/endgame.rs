//! `endgame`: one line of JSON for each position, with its exact result and each move's.

use std::io::{self, Write};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use tabiya_ai::Stop;
use tabiya_ai::endgame::{Ending, Outcome, PrepareError, Solution, Tables};
use tabiya_core::{CastlingNotation, Move, Position};

use crate::perft::read;

const STEPS: u64 = 1000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A position of up to five pieces; may be repeated. `-` reads one a line from standard input
    #[arg(long, required = true)]
    fen: Vec<String>,
}

#[derive(Serialize)]
struct Answer {
    fen: String,
    #[serde(flatten)]
    verdict: Verdict,
    moves: Vec<MoveAnswer>,
}

#[derive(Serialize)]
struct MoveAnswer {
    san: String,
    uci: String,
    #[serde(flatten)]
    verdict: Verdict,
}

#[derive(Serialize)]
struct Verdict {
    result: &'static str,
    mate: Option<u8>,
    may_exceed_50_moves: bool,
}

/// A position that has no answer still gets its line, so that the others stay in step.
pub(crate) fn run(args: &Args) -> io::Result<ExitCode> {
    let (tables, mut status) = (Tables::global(), ExitCode::SUCCESS);
    let mut print = |fen: &str| {
        let line = match answer(tables, fen) {
            Ok(answer) => serde_json::to_string(&answer)?,
            Err(error) => {
                writeln!(io::stderr(), "tabiya-cli: {error}")?;
                status = ExitCode::FAILURE;
                serde_json::json!({ "fen": fen, "result": null, "error": error.to_string() })
                    .to_string()
            }
        };
        writeln!(io::stdout(), "{line}")
    };
    for fen in &args.fen {
        if fen != "-" {
            print(fen)?;
            continue;
        }
        for line in io::stdin().lines() {
            match line?.trim_start_matches('\u{feff}').trim() {
                "" => {}
                fen => print(fen)?,
            }
        }
    }
    Ok(status)
}

fn answer(tables: &Tables, fen: &str) -> io::Result<Answer> {
    let position = read(fen)?;
    let ending = Ending::of(&position).map_err(io::Error::other)?;
    // A large table's damage comes to light only when the place is read.
    for _ in 0..3 {
        prepare(tables, ending).map_err(io::Error::other)?;
        if let Some(solution) = tables.solution(&position) {
            return Ok(Answer::new(&position, &solution));
        }
    }
    Err(io::Error::other(PrepareError::Damaged))
}

fn prepare(tables: &Tables, ending: Ending) -> Result<(), PrepareError> {
    let Some(estimate) = tables.estimate(ending) else { return Ok(()) };
    if !ending.is_small() {
        _ = writeln!(io::stderr(), "tabiya-cli: solving {ending} once takes {estimate}");
    }
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%");
    let bar = ProgressBar::new(STEPS)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(ending.to_string());
    let progress = |share| bar.set_position((share * STEPS as f32) as u64);
    let outcome = tables.prepare(ending, &Stop::default(), &progress);
    bar.finish_and_clear();
    outcome
}

impl Answer {
    fn new(position: &Position, solution: &Solution) -> Answer {
        let verdict = |outcome: Outcome, may_exceed_50_moves| Verdict {
            result: outcome.wdl().as_str(),
            mate: outcome.moves_to_mate(),
            may_exceed_50_moves,
        };
        let of_move = |&(mv, outcome): &(Move, Outcome)| MoveAnswer {
            san: position.san(mv),
            uci: mv.uci(CastlingNotation::Standard).to_string(),
            verdict: verdict(outcome, outcome.may_exceed_fifty_moves(position)),
        };
        Answer {
            fen: position.fen(),
            verdict: verdict(solution.outcome, solution.outcome.may_exceed_fifty_moves(position)),
            moves: solution.moves.iter().map(of_move).collect(),
        }
    }
}
