//! Counts the nodes of one search thread and of two, in turns so that both meet the same noise.

use std::time::Duration;

use anyhow::Result;
use tabiya_ai::{Builtin, Engine, Limits, Request, Stop};
use tabiya_core::Position;

const POSITIONS: [&str; 3] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
    "r2q1rk1/1p1nbppp/p2pbn2/4p3/4P1P1/1NN1BP2/PPPQ3P/2KR1B1R b - -",
    "2r3k1/5pp1/p3p2p/1p1nP3/3N4/P4P2/1P3KPP/3R4 b - -",
];

#[derive(clap::Args)]
pub struct Args {
    /// How often to search each of three positions, for a second with each number of threads
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
}

pub fn run(args: &Args) -> Result<()> {
    let mut engines = [1, 2].map(|threads| Builtin::new(32, threads));
    let mut nodes = [0; 2];
    let seconds = usize::from(args.rounds) * POSITIONS.len();
    for fen in POSITIONS.into_iter().cycle().take(seconds) {
        let second = Limits::time(Duration::from_secs(1));
        let request = Request::new(Position::from_fen(fen)?, Vec::new()).with_limits(second);
        for (engine, nodes) in engines.iter_mut().zip(&mut nodes) {
            engine.new_game();
            *nodes += engine.search(&request, &Stop::default(), &mut |_| {})?.nodes;
        }
    }
    let [one, two] = nodes.map(|nodes| nodes as f64 / seconds as f64 / 1e6);
    println!("million nodes a second: {one:.2} on one thread, {two:.2} on two");
    println!("ratio {:.2}", two / one);
    Ok(())
}
