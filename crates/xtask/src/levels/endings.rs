//! How often each level mates a bare king with a queen or a rook before the game is drawn.

use anyhow::Result;
use fastrand::Rng;
use tabiya_ai::opponent::Level;
use tabiya_core::{Color, GameResult, Piece, Position, Role, Setup};

use super::ladder::{self, Resigning};

/// The first of the engine's levels, which defends stubbornly where a person would give up.
const DEFENDER: u32 = 2600;

#[derive(clap::Args)]
pub struct Args {
    /// The levels that try to mate.
    #[arg(long, value_delimiter = ',', default_value = "600,1000,1200,1400,1600,2000")]
    levels: Vec<u32>,
    /// The random positions of each ending.
    #[arg(long, default_value_t = 25)]
    games: u64,
}

pub fn run(args: &Args) -> Result<()> {
    println!("level  ending  mated  mean moves");
    for &rating in &args.levels {
        for role in [Role::Queen, Role::Rook] {
            let levels = [rating, DEFENDER].map(Level::nearest);
            let (mut mated, mut moves) = (0, 0);
            for seed in 0..args.games {
                let game = ladder::play(ending(role, seed), levels, seed, Resigning::Never)?;
                if game.result() == GameResult::WhiteWins {
                    mated += 1;
                    moves += game.main_line().count().div_ceil(2);
                }
            }
            let (level, letter, mean) = (levels[0], role.letter(), moves / mated.max(1));
            println!("{level:>5}     K{letter}K {mated:3}/{} {mean:11}", args.games);
        }
    }
    Ok(())
}

/// White to move, with a king and one `role` against a king.
fn ending(role: Role, seed: u64) -> Position {
    let mut rng = Rng::with_seed(seed);
    let mut setup = Setup::empty();
    setup.board[0] = Some(Piece::new(Color::White, Role::King));
    setup.board[1] = Some(Piece::new(Color::White, role));
    setup.board[2] = Some(Piece::new(Color::Black, Role::King));
    loop {
        rng.shuffle(&mut setup.board);
        if let Ok(position) = setup.position() {
            return position;
        }
    }
}
