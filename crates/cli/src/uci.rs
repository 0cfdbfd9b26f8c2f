//! `uci`: the engine on standard input and output.

use std::io;
use std::process::ExitCode;

use tabiya_ai::endgame::Tables;

pub fn run() -> io::Result<ExitCode> {
    tabiya_ai::uci::serve_with_tables(io::stdin().lock(), io::stdout(), Tables::global().clone())?;
    Ok(ExitCode::SUCCESS)
}
