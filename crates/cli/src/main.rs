//! Tabiya on the command line: a thin front on the core and ai crates, one file a subcommand.

mod bench;
mod check;
mod endgame;
mod export;
mod format;
mod import;
mod info;
mod input;
mod insights;
mod library;
mod perft;
mod puzzles;
mod repertoire;
mod review;
mod uci;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tabiya_ai::endgame::Tables;

use crate::input::Input;

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Speak the Universal Chess Interface (the default)
    Uci,
    /// Count the leaves of the move tree
    Perft(perft::Args),
    /// Run a fixed search, and print its nodes and speed
    Bench,
    /// Print one line of JSON for each game or position
    Info(Input),
    /// Replay every move, and count the games and the problems
    Check(Input),
    /// Write the games as export-format PGN in UTF-8
    Format(Input),
    /// Make a PDF, a worksheet, a web page, a GIF or a picture of the games
    Export(export::Args),
    /// Write the games with evaluations, glyphs, better lines and explanations added
    Review(review::Args),
    /// Print the exact result of positions with up to five pieces, and of each move
    Endgame(endgame::Args),
    /// Tell where each of a player's games leaves a repertoire
    Repertoire(repertoire::Args),
    /// Write the puzzles of a file's games, or the built-in ones, as CSV
    Puzzles(puzzles::Args),
    /// Build or refresh the index of a file
    Index(Input),
    /// Print the moves that are played in a position, with their results, as JSON
    Explore(library::ExploreArgs),
    /// Write the games that fit some filters as PGN
    Search(library::SearchArgs),
    /// Add the games from Lichess or chess.com that a file lacks
    Import(import::Args),
    /// Sum up a player's games, and name what costs most
    Insights(insights::Args),
}

fn main() -> ExitCode {
    Tables::in_folder(tabiya_library::cache_folder().join("endgames")).make_global();
    let outcome = match Cli::parse().command.unwrap_or(Command::Uci) {
        Command::Uci => uci::run(),
        Command::Perft(args) => perft::run(&args),
        Command::Bench => bench::run(),
        Command::Info(input) => info::run(&input),
        Command::Check(input) => check::run(&input),
        Command::Format(input) => format::run(&input),
        Command::Export(args) => export::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Endgame(args) => endgame::run(&args),
        Command::Repertoire(args) => repertoire::run(&args),
        Command::Puzzles(args) => puzzles::run(&args),
        Command::Index(input) => library::index(&input),
        Command::Explore(args) => library::explore(&args),
        Command::Search(args) => library::search(&args),
        Command::Import(args) => import::run(&args),
        Command::Insights(args) => insights::run(&args),
    };
    outcome.unwrap_or_else(|error| {
        // Whoever closed the pipe, as `head` does, has all that they wanted.
        if error.kind() == io::ErrorKind::BrokenPipe {
            return ExitCode::SUCCESS;
        }
        _ = writeln!(io::stderr(), "tabiya-cli: {error}");
        ExitCode::FAILURE
    })
}
