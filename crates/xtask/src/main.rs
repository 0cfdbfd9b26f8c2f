//! Conformance checks, benchmarks, matches, training and packaging: one module a subcommand.

mod bench_threads;
mod bench_window;
mod conformance;
mod data;
mod dist;
mod draws;
mod levels;
mod library;
mod matches;
mod nnue;
mod peers;
mod perft_race;
mod perft_suites;
mod pgn_bench;
mod puzzles;
mod review;
mod solve;

use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo xtask", about)]
enum Task {
    /// Check the rules and the PGN reader and writer against the public data
    Conformance(conformance::Args),
    /// Time `tabiya-cli check` beside pgn-reader with shakmaty
    BenchCheck(pgn_bench::CheckArgs),
    /// Time the index, the explorer and searches beside Scid
    BenchIndex(library::bench::Args),
    /// Count the nodes that two search threads get through beside one
    BenchThreads(bench_threads::Args),
    /// Time the start of the app under Xvfb, and measure it at rest
    BenchWindow(bench_window::Args),
    /// Check the move generator against the suites of known counts
    PerftSuites(perft_suites::Args),
    /// Time perft beside cozy-chess and shakmaty
    PerftRace(perft_race::Args),
    /// Play two UCI engines against each other
    Match(matches::Args),
    /// Tune the search's settings by self-play
    Tune(matches::tune::Args),
    /// Run the engine over a suite of tactics
    Solve(solve::Args),
    /// Count the level endings that the engine overrates, and the won ones that it underrates
    Draws(draws::Args),
    /// Generate labelled positions for the network
    Datagen(nnue::datagen::Args),
    /// Train the network
    Train(nnue::train::Args),
    /// Train the network on a CUDA GPU
    TrainGpu(nnue::train_gpu::Args),
    /// Train and measure the levels
    Levels(levels::Args),
    /// Count the moves for the sources that the explorer has built in
    Explorer(library::counts::Args),
    /// Derive the figures for people of each rating that the insights compare with
    Peers(peers::Args),
    /// Measure the review and the opening names
    Review(review::Args),
    /// Mine, rate and measure the built-in puzzles
    #[command(subcommand)]
    Puzzles(puzzles::Task),
    /// Build the packages for this system, in target/dist
    Dist,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Conformance(args) => conformance::run(&args),
        Task::BenchCheck(args) => pgn_bench::check(&args),
        Task::BenchIndex(args) => library::bench::run(&args),
        Task::BenchThreads(args) => bench_threads::run(&args),
        Task::BenchWindow(args) => bench_window::run(&args),
        Task::PerftSuites(args) => perft_suites::run(&args),
        Task::PerftRace(args) => perft_race::run(&args),
        Task::Match(args) => matches::run(&args),
        Task::Tune(args) => matches::tune::run(&args),
        Task::Solve(args) => solve::run(&args),
        Task::Draws(args) => draws::run(&args),
        Task::Datagen(args) => nnue::datagen::run(&args),
        Task::Train(args) => nnue::train::run(&args),
        Task::TrainGpu(args) => nnue::train_gpu::run(&args),
        Task::Levels(args) => levels::run(args),
        Task::Explorer(args) => library::counts::run(&args),
        Task::Peers(args) => peers::run(&args),
        Task::Review(args) => review::run(&args),
        Task::Puzzles(task) => puzzles::run(&task),
        Task::Dist => dist::run(),
    }
}
