//! Counts two things that look foolish in a player who is far ahead: giving the queen away, and
//! checking on and on. A level takes over where a person of its rating got far ahead, and plays to
//! the end against itself.

use std::path::Path;

use anyhow::Result;
use tabiya_ai::opponent::Level;
use tabiya_core::{Color, Move, Position, Role, exchange};

use super::games;
use super::ladder::{Resigning, play};

/// In pawns.
const FAR_AHEAD: i32 = 6;
const GIFT: i32 = 5;

#[derive(clap::Args)]
pub struct Args {
    /// The levels, each set beside the people within 100 points of it, or of 900 if it is lower.
    #[arg(long, value_delimiter = ',', default_value = "600,900,1300,1800")]
    levels: Vec<u32>,
    /// The games that each takes over.
    #[arg(long, default_value_t = 150)]
    games: usize,
}

#[derive(Default)]
struct Count {
    moves: u32,
    gifts: u32,
    checks: u32,
}

pub fn run(data: &Path, args: &Args) -> Result<()> {
    let people = games::bands(data)?.training;
    println!("level          moves far ahead   queen given, %   third idle check in a row, %");
    for &rating in &args.levels {
        let (mut theirs, mut ours) = (Count::default(), Count::default());
        let mut starts = Vec::new();
        for game in &people {
            for us in Color::ALL {
                if game.players[us.index()].rating.abs_diff(rating.max(900)) <= 100 {
                    starts.extend(theirs.add(Position::initial(), &game.moves, us));
                }
            }
        }
        for (seed, start) in (0..).zip(starts).take(args.games) {
            let game = play(start, [Level::nearest(rating); 2], seed, Resigning::Never)?;
            let moves: Vec<_> = game.main_line().filter_map(|node| game[node].mv()).collect();
            ours.add(start, &moves, start.turn());
        }
        for (who, Count { moves, gifts, checks }) in [("people", theirs), ("level", ours)] {
            let [gifts, checks] = [gifts, checks].map(|n| 100.0 * f64::from(n) / f64::from(moves));
            println!("{rating:5} {who:6} {moves:17} {gifts:16.2} {checks:30.2}");
        }
    }
    Ok(())
}

impl Count {
    /// Counts the moves of `us`, and gives the first position in which it was far ahead.
    fn add(&mut self, mut position: Position, moves: &[Move], us: Color) -> Option<Position> {
        let (mut first, mut idle_checks) = (None, 0);
        for &mv in moves {
            let after = position.play_unchecked(mv);
            if position.turn() == us {
                let taken = position.captured(mv).map_or(0, Role::value);
                let is_idle_check = after.is_check() && taken == 0 && !after.is_checkmate();
                idle_checks = if is_idle_check { idle_checks + 1 } else { 0 };
                let loses = |queen| {
                    exchange::gain(&after, queen, Role::Queen, !us, after.occupied()) - taken
                        >= GIFT
                };
                if position.material(us) - position.material(!us) >= FAR_AHEAD {
                    let mut queens = after.pieces(us, Role::Queen).into_iter();
                    first = first.or(Some(position));
                    self.moves += 1;
                    self.gifts += u32::from(!after.is_checkmate() && queens.any(loses));
                    self.checks += u32::from(idle_checks >= 3);
                }
            }
            position = after;
        }
        first
    }
}
