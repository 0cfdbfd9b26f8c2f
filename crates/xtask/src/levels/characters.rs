//! Plays each character against the plain level of the same rating, with colours alternating.

use anyhow::Result;
use tabiya_ai::opponent::{Character, Level, Opponent};
use tabiya_core::{Color, Game, GameResult, Position, Role};

use super::ladder::{Resigning, play_out};

/// Style is counted over this many moves, before technique takes over.
const MOVES: usize = 25;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_delimiter = ',', default_value = "800,1400,2000")]
    levels: Vec<u32>,
    /// The games in each match.
    #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The first game's seed; the others follow on.
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Default)]
struct Count {
    half_points: u32,
    checks: u32,
    /// Moves that end in the other half of the board.
    forays: u32,
    /// Knights, bishops, rooks and queens that it took.
    captures: u32,
    castled: u32,
    queenless: u32,
}

pub fn run(args: &Args) -> Result<()> {
    println!("                            in a game's first {MOVES} moves");
    println!(
        "level character   score, %   checks  forays  pieces taken  castled, %  queens off, %"
    );
    for &rating in &args.levels {
        for character in Character::all() {
            let mut count = Count::default();
            for round in 0..args.games {
                let us = Color::ALL[round as usize % 2];
                let mut players = Color::ALL.map(|_| Opponent::new(Level::nearest(rating)));
                players[us.index()] =
                    Opponent::new(Level::nearest(rating)).with_character(character);
                let seed = args.seed.wrapping_add(round);
                count.add(&play_out(Position::initial(), players, seed, Resigning::Allowed)?, us);
            }
            let mean = |sum: u32| f64::from(sum) / args.games as f64;
            println!(
                "{rating:5} {:11} {:8.1} {:8.2} {:7.2} {:13.2} {:11.0} {:14.0}",
                format!("{character:?}"),
                50.0 * mean(count.half_points),
                mean(count.checks),
                mean(count.forays),
                mean(count.captures),
                100.0 * mean(count.castled),
                100.0 * mean(count.queenless),
            );
        }
    }
    Ok(())
}

impl Count {
    fn add(&mut self, game: &Game, us: Color) {
        self.half_points += match game.result() {
            GameResult::Draw => 1,
            result => 2 * u32::from(result == GameResult::win(us)),
        };
        let mut position = *game.start();
        for mv in game.main_line().filter_map(|node| game[node].mv()).take(2 * MOVES) {
            let after = position.play_unchecked(mv);
            if position.turn() == us {
                self.checks += u32::from(after.is_check());
                self.forays += u32::from(mv.to().rank().relative_to(us).index() >= 4);
                self.captures +=
                    u32::from(position.captured(mv).is_some_and(|it| it != Role::Pawn));
                self.castled += u32::from(mv.is_castle());
            }
            position = after;
        }
        self.queenless += u32::from(position.by_role(Role::Queen).is_empty());
    }
}
