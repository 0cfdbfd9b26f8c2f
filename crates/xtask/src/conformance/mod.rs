//! Checks the rules, and the PGN reader and writer, against the public data.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tabiya_core::pgn::{self, Reader, RecordKind};
use tabiya_core::{Game, NodeId};

use crate::{data, perft_suites};

/// For each file: its games, the half-moves of their main lines, and every problem word for word.
const EXPECTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/conformance/expected.txt");

#[derive(clap::Args)]
pub struct Args {
    /// The data folder
    #[arg(default_value = data::DEFAULT)]
    data: PathBuf,
    /// Record what is read now as what is expected
    #[arg(long)]
    bless: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut found = String::new();
    for folder in ["epd", "games", "pgn"] {
        let files = data::files(&args.data.join(folder))?;
        let is_chess =
            |path: &&PathBuf| path.extension().is_none_or(|extension| extension != "tsv");
        for path in files.iter().filter(is_chess) {
            let name = path.strip_prefix(&args.data)?.to_string_lossy().replace('\\', "/");
            let summary = summarise(path).with_context(|| name.clone())?;
            write!(found, "{name}: {summary}")?;
        }
    }
    if args.bless {
        fs::write(EXPECTED, &found)?;
    }
    compare(&fs::read_to_string(EXPECTED)?, &found)?;
    let files = found.lines().filter(|line| !line.starts_with(' ')).count();
    println!("{files} files read as expected, and every game came back the same when written");
    perft_suites::check(&args.data, perft_suites::DEFAULT_MAX_LEAVES)
}

/// Reads a file, and takes each of its games through the writer and back.
fn summarise(path: &Path) -> Result<String> {
    let bytes = data::read(path)?;
    let mut reader = Reader::new(bytes.as_slice());
    let (mut games, mut plies, mut problems) = (0, 0, String::new());
    while let Some(record) = reader.next_record()? {
        let entry = record.read();
        ensure!(
            record.check() == entry.problems,
            "checking and reading differ at {:?}",
            entry.span
        );
        games += usize::from(entry.kind != RecordKind::Other);
        for problem in &entry.problems {
            writeln!(problems, "    {problem}")?;
        }
        if let Some(game) = entry.game {
            plies += game[game.line_end(NodeId::ROOT)].ply();
            round_trip(&game).with_context(|| format!("game {games}"))?;
        }
    }
    Ok(format!("{games} read, {plies} half-moves\n{problems}"))
}

fn round_trip(game: &Game) -> Result<()> {
    let text = pgn::write(game);
    let entries = pgn::read_str(&text);
    let [pgn::Entry { game: Some(again), problems, .. }] = entries.as_slice() else {
        bail!("what is written is not one game:\n{text}");
    };
    ensure!(problems.len() == game.faults().count(), "writing changes the problems:\n{text}");
    ensure!(again == game, "it comes back changed:\n{text}");
    ensure!(pgn::write(again) == text, "it is written differently the second time:\n{text}");
    Ok(())
}

fn compare(expected: &str, found: &str) -> Result<()> {
    for (sign, these, others) in [('-', expected, found), ('+', found, expected)] {
        for line in these.lines().filter(|&line| !others.lines().any(|other| other == line)) {
            println!("{sign} {line}");
        }
    }
    ensure!(expected.lines().eq(found.lines()), "what is read differs from {EXPECTED}");
    Ok(())
}
