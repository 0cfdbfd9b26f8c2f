//! What `tabiya-cli check FILE` does with games from the initial position that have no variations,
//! done by pgn-reader and shakmaty.

use std::fs::File;
use std::ops::ControlFlow;
use std::{env, io};

use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::{Chess, Position};

struct Replay;

impl Visitor for Replay {
    type Tags = ();
    type Movetext = Chess;
    /// Whether every move is legal.
    type Output = bool;

    fn begin_tags(&mut self) -> ControlFlow<bool> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<bool, Chess> {
        ControlFlow::Continue(Chess::default())
    }

    fn san(&mut self, position: &mut Chess, written: SanPlus) -> ControlFlow<bool> {
        let Ok(mv) = written.san.to_move(position) else { return ControlFlow::Break(false) };
        position.play_unchecked(mv);
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, _: Chess) -> bool {
        true
    }
}

fn main() -> io::Result<()> {
    let path = env::args_os().nth(1).expect("usage: pgn-reader-check FILE");
    let mut reader = Reader::new(File::open(path)?);
    let (mut games, mut problems) = (0, 0);
    while let Some(is_legal) = reader.read_game(&mut Replay)? {
        games += 1;
        problems += u32::from(!is_legal);
    }
    println!("{games} games, {problems} problem{}", if problems == 1 { "" } else { "s" });
    Ok(())
}
