//! `uci`: the engine on standard input and output.

use std::io;
use std::process::ExitCode;

pub fn run() -> io::Result<ExitCode> {
    tabiya_ai::uci::serve(io::stdin().lock(), io::stdout()).map(|()| ExitCode::SUCCESS)
}
