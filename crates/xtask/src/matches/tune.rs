//! Tunes the search's settings by SPSA: two engines with every setting nudged in opposite
//! directions play a pair of games, and the settings move towards the winner's.

use std::fmt::Write as _;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fastrand::Rng;
use tabiya_ai::Engine;
use tabiya_ai::unstable::{Settings, engine_with};
use tabiya_core::Color;

use super::game::{self, Pace};
use super::read_openings;
use crate::data;

const HASH_MB: usize = 2;
const PAIRS_PER_SAVE: u64 = 20;

#[derive(clap::Args)]
pub struct Args {
    /// How many pairs of games to play in all
    #[arg(long, default_value_t = 3000)]
    pairs: u64,
    /// Nodes for each move
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// The share of its step that a setting moves for each game won, at first. It falls to a third.
    #[arg(long, default_value_t = 0.03)]
    rate: f64,
    /// A file with a FEN on each line
    #[arg(long, default_value = "../shared/data/epd/noob_3moves.epd.xz")]
    openings: PathBuf,
    /// The settings so far. The same command goes on from them.
    #[arg(long, default_value = "target/tune.txt")]
    state: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// The settings, before rounding, after so many pairs.
struct State {
    pairs: u64,
    values: Vec<f64>,
}

pub fn run(args: &Args) -> Result<()> {
    let openings = read_openings(&args.openings, args.seed)?;
    let steps: Vec<f64> = Settings::default().each().map(|(_, _, step)| step.into()).collect();
    let mut state = State::read(&args.state)?;
    while state.pairs < args.pairs {
        let mut rng = Rng::with_seed(args.seed << 32 | state.pairs);
        let nudges: Vec<_> =
            steps.iter().map(|&step| if rng.bool() { step } else { -step }).collect();
        let mut engines = [1.0, -1.0].map(|sign| -> Box<dyn Engine> {
            let values = state.values.iter().zip(&nudges).map(|(value, by)| value + sign * by);
            Box::new(engine_with(rounded(values), HASH_MB))
        });
        let opening = openings[state.pairs as usize % openings.len()];
        let play = |color| game::play(&mut engines, color, opening, Pace::Nodes(args.nodes), true);
        let lead: f64 = Color::ALL.map(play).iter().map(|it| it.half_points as f64 - 1.0).sum();
        let rate = args.rate / (1.0 + 2.0 * state.pairs as f64 / args.pairs as f64);
        state.values.iter_mut().zip(&nudges).for_each(|(value, by)| *value += rate * lead * by);
        state.pairs += 1;
        if state.pairs.is_multiple_of(PAIRS_PER_SAVE) {
            data::write_whole(&args.state, state.text().as_bytes())?;
        }
    }
    print!("{}", state.text());
    Ok(())
}

/// No setting makes sense below zero.
fn rounded(values: impl Iterator<Item = f64>) -> Settings {
    let mut settings = Settings::default();
    for ((_, setting, _), value) in settings.each().zip(values) {
        *setting = value.round().max(0.0) as i32;
    }
    settings
}

impl State {
    /// What the file does not name starts from today's value.
    fn read(path: &Path) -> Result<State> {
        let text = if path.exists() { fs::read_to_string(path)? } else { String::new() };
        let number = |wanted: &str, otherwise: f64| {
            let found = text.lines().find_map(|line| line.strip_prefix(wanted)?.strip_prefix('='));
            let number = found.map_or(Ok(otherwise), str::parse);
            number.with_context(|| format!("{wanted} is no number in {}", path.display()))
        };
        let mut settings = Settings::default();
        let values = settings.each().map(|(name, value, _)| number(name, (*value).into()));
        Ok(State { pairs: number("pairs", 0.0)? as u64, values: values.collect::<Result<_>>()? })
    }

    fn text(&self) -> String {
        let mut text = format!("pairs={}\n", self.pairs);
        for ((name, ..), value) in Settings::default().each().zip(&self.values) {
            let _ = writeln!(text, "{name}={value:.2}");
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_goes_on_from_its_file_and_a_new_one_from_the_settings() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tune.txt");
        let mut state = State::read(&path).unwrap();
        assert_eq!(rounded(state.values.iter().copied()), Settings::default());

        (state.pairs, state.values[1]) = (40, 12.25);
        fs::write(&path, state.text()).unwrap();
        let read = State::read(&path).unwrap();
        assert_eq!((read.pairs, read.values), (40, state.values));
    }
}
