//! Compares the levels' errors with people's, in the positions that the people faced.

use std::path::Path;

use anyhow::Result;

use super::games::{Selection, bands, turns};
use super::judge::{self, Judge};

/// The loss in win percentage that Lichess calls a blunder.
const BLUNDER: f32 = 15.0;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    judge: judge::Args,
}

pub fn run(data: &Path, args: &Args) -> Result<()> {
    let games = args.selection.games(bands(data)?);
    let mut judge = Judge::start(&args.judge)?;
    println!("                 mean loss, win%             blunders, % of moves");
    println!("band positions   people  level  ratio        people  level  ratio");
    for &band in &args.selection.bands {
        let (mut losses, mut blunders) = (Vec::new(), Vec::new());
        for turn in args.selection.draw(turns(&games), band)? {
            let position = turn.moment().position;
            let person = judge.loss(&position, turn.played())?;
            let level = judge.loss(&position, turn.level_choice()?.mv)?;
            losses.push([person, level]);
            blunders.push([person, level].map(|loss| 100.0 * f32::from(loss >= BLUNDER)));
        }
        println!("{band:4} {:9}   {}  {}", losses.len(), compare(&losses), compare(&blunders));
    }
    Ok(())
}

/// Both means, and their ratio with its standard error.
fn compare(pairs: &[[f32; 2]]) -> String {
    let count = pairs.len() as f32;
    let [people, level] = [0, 1].map(|i| pairs.iter().map(|pair| pair[i]).sum::<f32>() / count);
    let ratio = level / people;
    let scatter: f32 = pairs.iter().map(|[person, level]| (level - ratio * person).powi(2)).sum();
    format!("{people:6.2} {level:6.2} {ratio:6.2} ±{:.2}", scatter.sqrt() / count / people)
}
