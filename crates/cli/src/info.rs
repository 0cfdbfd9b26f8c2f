//! `info`: one line of JSON for each game.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use serde::Serialize;
use tabiya_core::{Game, NodeId};

use crate::input::Input;

#[derive(Serialize)]
struct Info<'a> {
    white: &'a str,
    black: &'a str,
    result: &'static str,
    plies: usize,
    fen: String,
    status: &'static str,
}

impl<'a> Info<'a> {
    fn of(game: &'a Game) -> Self {
        let end = game.line_end(NodeId::ROOT);
        Self {
            white: game.tags().get("White").unwrap_or("?"),
            black: game.tags().get("Black").unwrap_or("?"),
            result: game.result().as_str(),
            plies: game[end].ply(),
            fen: game[end].position().fen(),
            status: game.status(end).as_str(),
        }
    }
}

pub(crate) fn run(input: &Input) -> io::Result<ExitCode> {
    let mut out = BufWriter::new(io::stdout().lock());
    let tally = input.for_each(|record| {
        let entry = record.read();
        if let Some(game) = &entry.game {
            serde_json::to_writer(&mut out, &Info::of(game))?;
            writeln!(out)?;
        }
        Ok(entry.problems)
    })?;
    out.flush()?;
    Ok(tally.exit_code())
}
