//! `check`: replays every move.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::input::Input;

pub(crate) fn run(input: &Input) -> io::Result<ExitCode> {
    let tally = input.for_each(|record| Ok(record.check()))?;
    let (games, problems) =
        (count(tally.games, "game"), count(tally.errors + tally.warnings, "problem"));
    match writeln!(io::stdout(), "{games}, {problems}") {
        // The verdict stands even if nobody reads the count.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
        _ => Ok(tally.exit_code()),
    }
}

fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
