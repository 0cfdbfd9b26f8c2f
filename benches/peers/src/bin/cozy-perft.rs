//! `cozy-perft DEPTH FEN`: perft by cozy-chess, with bulk counting.

use std::error::Error;

use cozy_chess::Board;

fn perft(board: &Board, depth: u32) -> u64 {
    let mut leaves = 0;
    board.generate_moves(|moves| {
        if depth <= 1 {
            leaves += moves.len() as u64;
            return false;
        }
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            leaves += if depth == 2 { count_moves(&next) } else { perft(&next, depth - 1) };
        }
        false
    });
    leaves
}

fn count_moves(board: &Board) -> u64 {
    let mut count = 0;
    board.generate_moves(|moves| {
        count += moves.len() as u64;
        false
    });
    count
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, depth, fen] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("expected a depth and a FEN".into());
    };
    let board = Board::from_fen(fen, false).map_err(|error| error.to_string())?;
    println!("{}", perft(&board, depth.parse()?));
    Ok(())
}
