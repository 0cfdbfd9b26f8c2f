//! Trains the levels' move model, and measures the levels against people and each other.

mod characters;
mod endings;
mod errors;
mod games;
mod habits;
mod judge;
mod ladder;
mod matching;
mod pace;
mod speed;
mod train;
mod trainer;

use std::path::PathBuf;

use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of test data.
    #[arg(long, global = true, default_value = crate::data::DEFAULT)]
    data: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Train the move model.
    Train(train::Args),
    /// How often the model and the levels choose the move that a person played.
    Matching(matching::Args),
    /// The levels' mean loss and blunder rate beside people's, judged by Stockfish.
    Errors(errors::Args),
    /// Play levels against the ones below them.
    Ladder(ladder::Args),
    /// How often the levels mate a bare king.
    Endings(endings::Args),
    /// How often the levels, far ahead, give the queen away or check idly, beside people.
    Habits(habits::Args),
    /// Play each character against the plain level, for its strength and its style.
    Characters(characters::Args),
    /// The levels' pauses beside the time that people took.
    Pace(pace::Args),
    /// How long the levels take to choose a move.
    Speed(games::Selection),
}

pub fn run(Args { data, command }: Args) -> Result<()> {
    match command {
        Command::Train(args) => train::run(&data, &args),
        Command::Matching(args) => matching::run(&data, &args),
        Command::Errors(args) => errors::run(&data, &args),
        Command::Ladder(args) => ladder::run(&args),
        Command::Endings(args) => endings::run(&args),
        Command::Habits(args) => habits::run(&data, &args),
        Command::Characters(args) => characters::run(&args),
        Command::Pace(args) => pace::run(&data, &args),
        Command::Speed(selection) => speed::run(&data, &selection),
    }
}
