//! How often the move model and the levels choose the move that a person played, measured as the
//! Maia papers do: on whole games that were not learnt from, without bullet or the first ten plies.

use std::path::Path;

use anyhow::Result;
use tabiya_ai::opponent::model::Network;

use super::games::{self, Selection, Turn};

const OPENING_PLIES: usize = 10;
/// Enough for some hundreds of games in the rarest band.
const GAMES: usize = 30_000;

struct Guess {
    model_matches: bool,
    level_matches: bool,
    surprise: f32,
}

pub fn run(data: &Path, selection: &Selection) -> Result<()> {
    let games = games::strangers(data, GAMES)?;
    println!("band           positions   model   level  cross-entropy");
    let mut all = Vec::new();
    for &band in &selection.bands {
        let turns =
            selection.draw(games::turns(&games).filter(|turn| turn.ply >= OPENING_PLIES), band)?;
        let guesses = turns.into_iter().map(guess).collect::<Result<Vec<_>>>()?;
        report(&band.to_string(), &guesses);
        all.extend(guesses);
    }
    report("all", &all);
    Ok(())
}

fn guess(turn: Turn) -> Result<Guess> {
    let moment = turn.moment();
    let prediction = Network::embedded().predict(&moment, turn.player());
    let rank = prediction.iter().position(|&(mv, _)| mv == turn.played());
    Ok(Guess {
        model_matches: rank == Some(0),
        level_matches: turn.level_choice()?.mv == turn.played(),
        surprise: rank.map_or(f32::INFINITY, |rank| -prediction[rank].1.ln()),
    })
}

fn report(name: &str, guesses: &[Guess]) {
    let mean = |of: fn(&Guess) -> f32| guesses.iter().map(of).sum::<f32>() / guesses.len() as f32;
    println!(
        "{name:14} {:9} {:6.1}% {:6.1}% {:14.3}",
        guesses.len(),
        100.0 * mean(|guess| guess.model_matches.into()),
        100.0 * mean(|guess| guess.level_matches.into()),
        mean(|guess| guess.surprise),
    );
}
