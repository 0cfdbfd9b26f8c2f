//! `bench`: a fixed search, to tell versions apart by its nodes and machines by its speed.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

pub fn run() -> io::Result<ExitCode> {
    let started = Instant::now();
    let nodes = tabiya_ai::unstable::bench::run().map_err(io::Error::other)?;
    let speed = nodes as f64 / started.elapsed().as_secs_f64();
    writeln!(io::stdout(), "{nodes} nodes {speed:.0} nps")?;
    Ok(ExitCode::SUCCESS)
}
