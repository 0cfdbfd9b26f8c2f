//! How right the review is.

mod games;
mod motifs;
mod openings;

use std::path::Path;

use anyhow::Result;
use tabiya_core::Game;
use tabiya_core::pgn::Reader;

use crate::data;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of test data.
    #[arg(long, global = true, default_value = data::DEFAULT)]
    data: std::path::PathBuf,
    #[command(subcommand)]
    measurement: Measurement,
}

#[derive(clap::Subcommand)]
enum Measurement {
    /// Compare the judgements of amateur games with another engine's, and time the review.
    Games(games::Args),
    /// Compare the motifs found in puzzles with Lichess's tags.
    Motifs(motifs::Args),
    /// Compare the opening families of the master games with Lichess's table.
    Openings,
}

pub fn run(args: &Args) -> Result<()> {
    match &args.measurement {
        Measurement::Games(games) => games::run(&args.data, games),
        Measurement::Motifs(motifs) => motifs::run(&args.data, motifs),
        Measurement::Openings => openings::run(&args.data),
    }
}

/// Hands `handle` every `step`th game of a file, from number `first` on.
fn for_games(
    path: &Path,
    first: usize,
    step: usize,
    mut handle: impl FnMut(Game) -> Result<()>,
) -> Result<()> {
    let bytes = data::read(path)?;
    for entry in Reader::new(bytes.as_slice()).skip(first).step_by(step) {
        entry?.game.map(&mut handle).transpose()?;
    }
    Ok(())
}

/// So many out of so many.
#[derive(Clone, Copy, Default)]
struct Share {
    hits: u32,
    total: u32,
}

impl Share {
    fn count(&mut self, is_hit: bool) {
        self.hits += u32::from(is_hit);
        self.total += 1;
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let percent = 100.0 * f64::from(self.hits) / f64::from(self.total.max(1));
        f.pad(&format!("{percent:.1}% ({}/{})", self.hits, self.total))
    }
}
