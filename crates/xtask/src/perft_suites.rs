//! Checks the move generator against every suite of known leaf counts.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tabiya_core::{FenNotice, perft, read_fen};

use crate::data;

/// Keeps a run of all suites to some seconds.
pub const DEFAULT_MAX_LEAVES: u64 = 200_000;

#[derive(clap::Args)]
pub struct Args {
    /// The data folder
    #[arg(long, default_value = data::DEFAULT)]
    data: PathBuf,
    /// Leave out larger counts, except the smallest of each position
    #[arg(long, default_value_t = DEFAULT_MAX_LEAVES)]
    max_leaves: u64,
}

pub fn run(args: &Args) -> Result<()> {
    check(&args.data, args.max_leaves)
}

/// A position, and its leaf counts by depth.
struct Case {
    fen: String,
    counts: Vec<(u32, u64)>,
}

/// Checks each position in `data/perft` at its smallest count and at all up to `max_leaves`.
/// Prints a line for each suite and each position refused, and fails at the first wrong count.
pub fn check(data: &Path, max_leaves: u64) -> Result<()> {
    for path in data::files(&data.join("perft"))? {
        let name = path.file_name().unwrap_or_default().display();
        let cases =
            parse(&String::from_utf8(data::read(&path)?)?).with_context(|| name.to_string())?;
        let (mut agreed, mut refusals) = (0, Vec::new());
        for Case { fen, counts } in &cases {
            let is_about_castling =
                |notice: &&FenNotice| matches!(notice, FenNotice::CastlingDropped(_));
            let position = match read_fen(fen) {
                Ok((position, notices)) => notices
                    .iter()
                    .find(is_about_castling)
                    .map_or(Ok(position), |why| Err(why.to_string())),
                Err(error) => Err(error.to_string()),
            };
            let Ok(position) = position.map_err(|why| refusals.push(format!("{fen}: {why}")))
            else {
                continue;
            };
            let smallest = counts.iter().map(|count| count.1).min().unwrap_or(0);
            for &(depth, expected) in
                counts.iter().filter(|count| count.1 <= max_leaves.max(smallest))
            {
                let found = perft(&position, depth);
                ensure!(
                    found == expected,
                    "{name}: {fen} at depth {depth}: {found}, not {expected}"
                );
            }
            agreed += 1;
        }
        println!("perft {name}: {agreed} positions agree, {} refused", refusals.len());
        refusals.iter().for_each(|refusal| println!("  {refusal}"));
    }
    Ok(())
}

/// Reads lines of `FEN; D1 20; D2 400`, or blocks of `epd FEN` and `perft 1 20`.
fn parse(text: &str) -> Result<Vec<Case>> {
    let count = |text: &str| match text.split_whitespace().collect::<Vec<_>>()[..] {
        [depth, leaves] => Ok((depth.trim_start_matches('D').parse()?, leaves.parse()?)),
        _ => bail!("expected a depth and a count: {text}"),
    };
    let mut cases: Vec<Case> = Vec::new();
    for line in text.lines().map(|line| line.trim_matches(|c: char| c == ' ' || c.is_control())) {
        if let Some(fen) = line.strip_prefix("epd ") {
            cases.push(Case { fen: fen.to_owned(), counts: Vec::new() });
        } else if let Some(text) = line.strip_prefix("perft ") {
            cases.last_mut().context("a count before any position")?.counts.push(count(text)?);
        } else if let Some((fen, counts)) = line.split_once(';').filter(|_| !line.starts_with('#'))
        {
            let counts = counts.split_terminator(';').map(count).collect::<Result<_>>()?;
            cases.push(Case { fen: fen.trim().to_owned(), counts });
        }
    }
    ensure!(!cases.is_empty(), "no positions");
    Ok(cases)
}
