//! Plays each level against a weaker one, from the initial position with colours alternating.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use tabiya_ai::opponent::{Level, Opponent};
use tabiya_ai::{Request, Stop};
use tabiya_core::{Color, Game, GameResult, NodeId, Position, Status, pgn};

#[derive(clap::Args)]
pub struct Args {
    /// The stronger level of each match. Matches are independent, so a run can be split.
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "600,800,1000,1200,1400,1600,1800,2000,2200,2400"
    )]
    levels: Vec<u32>,
    /// How far below it the other level is.
    #[arg(long, default_value_t = 200)]
    gap: u32,
    /// The games in each match.
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The first game's seed; the others follow on.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Write the games to this file.
    #[arg(long)]
    pgn: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let create = |path| File::create(path).context("cannot create the PGN file");
    let mut file = args.pgn.as_ref().map(create).transpose()?;
    println!("level against  won drawn lost   score  plies");
    for &rating in &args.levels {
        let [strong, weak] = [rating, rating.saturating_sub(args.gap)].map(Level::nearest);
        let (mut won, mut drawn, mut lost, mut plies) = (0, 0, 0, 0);
        for round in 0..args.games {
            let color = Color::ALL[round as usize % 2];
            let levels = Color::ALL.map(|side| if side == color { strong } else { weak });
            let seed = args.seed.wrapping_add(round) ^ (u64::from(rating) << 32);
            let game = play(Position::initial(), levels, seed, Resigning::Allowed)?;
            *match game.result() {
                GameResult::Draw => &mut drawn,
                result if result == GameResult::win(color) => &mut won,
                _ => &mut lost,
            } += 1;
            plies += game.main_line().count() as u64;
            if let Some(file) = &mut file {
                writeln!(file, "{}", pgn::write(&game))?;
            }
        }
        let score = f64::from(100 * won + 50 * drawn) / args.games as f64;
        let plies = plies / args.games;
        println!("{strong:>5} {weak:>7} {won:4} {drawn:5} {lost:4} {score:6.1}% {plies:6}");
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
pub enum Resigning {
    Allowed,
    Never,
}

pub fn play(start: Position, levels: [Level; 2], seed: u64, resigning: Resigning) -> Result<Game> {
    play_out(start, levels.map(Opponent::new), seed, resigning)
}

/// A game ends by the rules or by resignation; nothing is adjudicated.
pub fn play_out(
    start: Position,
    mut players: [Opponent; 2],
    seed: u64,
    resigning: Resigning,
) -> Result<Game> {
    let (mut game, mut at) = (Game::new(start), NodeId::ROOT);
    game.tags_mut().set("White", format!("Level {}", players[0].level()))?;
    game.tags_mut().set("Black", format!("Level {}", players[1].level()))?;
    let mut request = Request::new(start, Vec::new());
    let result = loop {
        let turn = game[at].position().turn();
        match game.status(at) {
            Status::Ongoing => {}
            Status::Checkmate => break GameResult::win(!turn),
            _ => break GameResult::Draw,
        }
        let choice = players[turn.index()].choose(&request, seed, &Stop::default());
        let choice = choice.context("a level found no move in an unfinished game")?;
        if choice.resigns && resigning == Resigning::Allowed {
            break GameResult::win(!turn);
        }
        at = game.play(at, choice.mv)?;
        request.moves.push(choice.mv);
    };
    game.set_result(result);
    Ok(game)
}
