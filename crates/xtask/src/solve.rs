//! Runs the built-in engine over a suite of positions with known best moves.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use tabiya_ai::{Builtin, Engine, Limits, Request, Stop};
use tabiya_core::{Position, Score};

use crate::data;

#[derive(clap::Args)]
pub struct Args {
    /// Lines of EPD, each with `bm` and its best moves or a mate such as `#3`
    #[arg(default_value = "../shared/data/epd/wac.epd")]
    suite: PathBuf,
    /// The time for each position
    #[arg(long, default_value_t = 1000)]
    millis: u64,
    /// A number of nodes for each position instead, which a busy machine does not disturb
    #[arg(long)]
    nodes: Option<u64>,
}

pub fn run(args: &Args) -> Result<()> {
    let limits = args.nodes.map_or(Limits::time(Duration::from_millis(args.millis)), Limits::nodes);
    let text = String::from_utf8(data::read(&args.suite)?)?;
    let mut engine = Builtin::new(32, 1);
    let (mut solved, mut total) = (0, 0);
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        total += 1;
        match attempt(&mut engine, line, limits).with_context(|| line.to_owned())? {
            None => solved += 1,
            Some(answer) => println!("{line} answered {answer}"),
        }
    }
    println!("solved {solved} of {total}");
    Ok(())
}

/// The engine's answer, if it is wrong.
fn attempt(engine: &mut Builtin, line: &str, limits: Limits) -> Result<Option<String>> {
    let position = Position::from_fen(line)?;
    let (_, rest) = line.split_once(" bm ").context("no best move")?;
    engine.new_game();
    let request = Request::new(position, Vec::new()).with_limits(limits);
    let report = engine.search(&request, &Stop::default(), &mut |_| {})?;
    let (mv, score) = (report.best_move().context("no legal move")?, report.lines[0].score);
    for answer in rest.split(';').next().unwrap_or_default().split_whitespace() {
        let is_right = match answer.strip_prefix('#') {
            Some(moves) => score == Score::Mate(moves.parse()?),
            None => mv == position.parse_san(answer)?,
        };
        if is_right {
            return Ok(None);
        }
    }
    Ok(Some(format!("{} ({score})", position.san(mv))))
}
