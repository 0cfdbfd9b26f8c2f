//! `format`: the games as export-format PGN.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use tabiya_core::Game;
use tabiya_core::pgn::{self, RecordKind};

use crate::input::Input;

pub(crate) fn run(input: &Input) -> io::Result<ExitCode> {
    rewrite(input, |_, _| Ok(()))
}

/// Writes every game to standard output, once `change` has had its way with it and with the
/// output so far. A game that is refused, such as one of another variant, passes through as text,
/// and so does a note between games.
pub(crate) fn rewrite(
    input: &Input,
    mut change: impl FnMut(&mut Game, &mut dyn Write) -> io::Result<()>,
) -> io::Result<ExitCode> {
    let mut out = BufWriter::new(io::stdout().lock());
    let tally = input.for_each(|record| {
        let entry = record.read();
        match entry.game {
            Some(mut game) => {
                change(&mut game, &mut out)?;
                writeln!(out, "{}", pgn::write(&game))?;
            }
            None if entry.kind == RecordKind::Game && !record.text().is_empty() => {
                writeln!(out, "{}\n", record.text().replace("\r\n", "\n").replace('\r', "\n"))?;
            }
            None if record.is_note() => {
                for line in record.text().split(['\r', '\n']).filter(|line| !line.trim().is_empty())
                {
                    let mark = if line.starts_with(';') { "" } else { "; " };
                    writeln!(out, "{mark}{line}")?;
                }
                writeln!(out)?;
            }
            None => {}
        }
        Ok(entry.problems)
    })?;
    out.flush()?;
    Ok(tally.exit_code())
}
