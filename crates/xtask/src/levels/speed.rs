//! How long the levels take to choose a move.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::games::{Selection, Turn, bands, turns};

/// Each choice is timed this often and the best counts, to leave out the machine's other work.
const TRIES: usize = 3;

pub fn run(data: &Path, selection: &Selection) -> Result<()> {
    let games = selection.games(bands(data)?);
    println!("band  mean ms  most ms");
    for &band in &selection.bands {
        let times = selection.draw(turns(&games), band)?.into_iter().map(milliseconds);
        let times = times.collect::<Result<Vec<_>>>()?;
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        println!("{band:4} {mean:8.2} {:8.2}", times.into_iter().fold(0.0, f64::max));
    }
    Ok(())
}

fn milliseconds(turn: Turn) -> Result<f64> {
    let mut best = Duration::MAX;
    for _ in 0..TRIES {
        let start = Instant::now();
        turn.level_choice()?;
        best = best.min(start.elapsed());
    }
    Ok(1000.0 * best.as_secs_f64())
}
