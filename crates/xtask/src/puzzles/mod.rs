//! Making and measuring the built-in puzzles, and timing the schedule.

mod agree;
mod bench;
mod fit;
mod mine;
mod pack;
mod sieve;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Task {
    /// Play games between the levels' move models, and add their puzzles to a journal
    Mine(mine::Args),
    /// Fit the ratings to Lichess's, and write assets/puzzle-rating.txt
    Fit(fit::Args),
    /// Rate the journal's puzzles, and write assets/puzzles.bin
    Pack(pack::Args),
    /// Have another engine check a sample of the built-in puzzles
    Agree(agree::Args),
    /// Time the choice of the next item among 50,000, and the reading of a large CSV
    Bench(bench::Args),
}

pub fn run(task: &Task) -> Result<()> {
    match task {
        Task::Mine(args) => mine::run(args),
        Task::Fit(args) => fit::run(args),
        Task::Pack(args) => pack::run(args),
        Task::Agree(args) => agree::run(args),
        Task::Bench(args) => bench::run(args),
    }
}
