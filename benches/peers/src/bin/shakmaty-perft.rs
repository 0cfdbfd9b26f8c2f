//! `shakmaty-perft DEPTH FEN`: shakmaty's own perft, which counts in bulk.

use std::error::Error;

use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, perft};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, depth, fen] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("expected a depth and a FEN".into());
    };
    let position: Chess = fen.parse::<Fen>()?.into_position(CastlingMode::Standard)?;
    println!("{}", perft(&position, depth.parse()?));
    Ok(())
}
