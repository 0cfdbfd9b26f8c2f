//! `perft`: counts the leaves of the move tree.

use std::io::{self, Write};
use std::process::ExitCode;

use tabiya_core::{CastlingNotation, Position, perft, read_fen};

#[derive(clap::Args)]
pub struct Args {
    /// How many half-moves deep
    #[arg(value_parser = clap::value_parser!(u32).range(..=64))]
    depth: u32,
    /// The position to start from, instead of the initial one
    #[arg(long)]
    fen: Option<String>,
    /// Also print the count after each first move
    #[arg(long)]
    divide: bool,
}

pub fn run(args: &Args) -> io::Result<ExitCode> {
    let position = args.fen.as_deref().map_or(Ok(Position::initial()), read)?;
    let leaves = match args.depth {
        1.. if args.divide => divide(&position, args.depth)?,
        depth => perft(&position, depth),
    };
    writeln!(io::stdout(), "{leaves}")?;
    Ok(ExitCode::SUCCESS)
}

pub(crate) fn read(fen: &str) -> io::Result<Position> {
    let (position, notices) = read_fen(fen)
        .map_err(|error| io::Error::other(format!("--fen, column {}: {error}", error.column())))?;
    notices.iter().try_for_each(|notice| writeln!(io::stderr(), "tabiya-cli: --fen: {notice}"))?;
    Ok(position)
}

fn divide(position: &Position, depth: u32) -> io::Result<u64> {
    let notation = if position.needs_chess960() {
        CastlingNotation::Chess960
    } else {
        CastlingNotation::Standard
    };
    let count = |mv| {
        let leaves = perft(&position.play_unchecked(mv), depth - 1);
        writeln!(io::stdout(), "{}: {leaves}", mv.uci(notation)).map(|()| leaves)
    };
    position.legal_moves().into_iter().map(count).sum()
}
