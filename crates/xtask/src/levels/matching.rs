//! How often the move model and the levels choose the move that a person played, measured as the
//! Maia papers do: on whole games that were not learnt from, without bullet or the first ten plies.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tabiya_ai::opponent::model::{Network, Pace};

use super::games::{self, Selection, Turn};

const OPENING_PLIES: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Measure these weights alone, in place of the built-in model and the levels.
    #[arg(long)]
    model: Option<PathBuf>,
}

struct Guess {
    model_matches: bool,
    level_matches: Option<bool>,
    surprise: f32,
}

pub fn run(data: &Path, Args { selection, model }: &Args) -> Result<()> {
    let network = model.as_deref().map(super::train::read).transpose()?;
    let games = selection.games(games::people(data)?);
    let is_counted = |turn: &Turn| {
        turn.ply >= OPENING_PLIES && !matches!(turn.player().pace, Pace::Bullet | Pace::UltraBullet)
    };
    println!("band           positions   model   level  cross-entropy");
    let mut all = Vec::new();
    for &band in &selection.bands {
        let turns = selection.draw(games::turns(&games).filter(is_counted), band)?;
        let guesses = turns.into_iter().map(|turn| guess(turn, network.as_ref()));
        let guesses = guesses.collect::<Result<Vec<_>>>()?;
        report(&band.to_string(), &guesses);
        all.extend(guesses);
    }
    report("all", &all);
    Ok(())
}

fn guess(turn: Turn, other: Option<&Network>) -> Result<Guess> {
    let network = other.unwrap_or_else(|| Network::embedded());
    let prediction = network.predict(&turn.moment(), turn.player());
    let rank = prediction.iter().position(|&(mv, _)| mv == turn.played());
    let choice = other.is_none().then(|| turn.level_choice()).transpose()?;
    Ok(Guess {
        model_matches: rank == Some(0),
        level_matches: choice.map(|choice| choice.mv == turn.played()),
        surprise: rank.map_or(f32::INFINITY, |rank| -prediction[rank].1.ln()),
    })
}

fn report(name: &str, guesses: &[Guess]) {
    let mean = |of: fn(&Guess) -> f32| guesses.iter().map(of).sum::<f32>() / guesses.len() as f32;
    println!(
        "{name:14} {:9} {:6.1}% {:6.1}% {:14.3}",
        guesses.len(),
        100.0 * mean(|guess| guess.model_matches.into()),
        100.0 * mean(|guess| guess.level_matches.map_or(f32::NAN, f32::from)),
        mean(|guess| guess.surprise),
    );
}
