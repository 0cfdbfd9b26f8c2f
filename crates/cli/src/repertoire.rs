//! `repertoire`: where each of a player's games leaves a repertoire, and who left it.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use tabiya_core::{Color, Game};
use tabiya_library::PlayerName;
use tabiya_study::history::Source;
use tabiya_study::repertoire::{Player, Repertoire};

use crate::input::Input;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// The side that the repertoire is for
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(["white", "black"]).map(color))]
    color: Color,
    /// The file of games, or - for standard input
    #[arg(long)]
    games: PathBuf,
    /// Whose games to look at
    #[arg(long, value_name = "NAME")]
    player: String,
}

fn color(name: String) -> Color {
    if name.eq_ignore_ascii_case("white") { Color::White } else { Color::Black }
}

#[derive(Serialize)]
struct Line<'a> {
    /// Its number in the file, from 1.
    game: u64,
    white: &'a str,
    black: &'a str,
    ply: Option<usize>,
    by: Option<&'static str>,
    san: Option<String>,
    expected: Vec<String>,
}

pub(crate) fn run(args: &Args) -> io::Result<ExitCode> {
    let path = args.input.path();
    if path.as_os_str() == "-" && args.games.as_os_str() == "-" {
        eprintln!("tabiya-cli: the repertoire and the games cannot both come from standard input");
        return Ok(2.into());
    }
    let mut chapters = Vec::new();
    let read = args.input.for_each(|record| {
        let entry = record.read();
        chapters.extend(entry.game);
        Ok(entry.problems)
    })?;
    if chapters.iter().all(|game| game.main_line().next().is_none()) {
        return Err(io::Error::other(format!("{} holds no moves", path.display())));
    }
    let repertoire = Repertoire::new(Source { path: path.to_owned(), color: args.color }, chapters);

    let (player, side) = (PlayerName::new(&args.player), args.color.to_string());
    let (mut out, mut number, mut found) = (io::stdout().lock(), 0, false);
    let games = Input::new(args.games.clone(), args.input.charset()).for_each(|record| {
        let entry = record.read();
        number += u64::from(entry.kind != tabiya_core::pgn::RecordKind::Other);
        let is_theirs =
            |game: &Game| game.tags().get(&side).is_some_and(|name| player.matches(name));
        if let Some(game) = entry.game.filter(is_theirs) {
            found = true;
            writeln!(out, "{}", serde_json::to_string(&line(&repertoire, &game, number))?)?;
        }
        Ok(entry.problems)
    })?;
    if !found {
        let (file, name) = (args.games.display(), &args.player);
        eprintln!("tabiya-cli: warning: {name} has {side} in no game of {file}");
    }
    Ok(if read.errors > 0 { read.exit_code() } else { games.exit_code() })
}

fn line<'a>(repertoire: &Repertoire, game: &'a Game, number: u64) -> Line<'a> {
    let [white, black] = ["White", "Black"].map(|tag| game.tags().get(tag).unwrap_or("?"));
    let left = repertoire.departure(game);
    let left = left.as_ref();
    Line {
        game: number,
        white,
        black,
        ply: left.map(|it| it.ply),
        by: left.map(|it| if it.by == Player::User { "player" } else { "opponent" }),
        san: left.map(|it| it.position.san(it.mv)),
        expected: left
            .iter()
            .flat_map(|it| it.expected.iter().map(|&mv| it.position.san(mv)))
            .collect(),
    }
}
