//! `export`: games as a PDF or a web page, one game as a GIF, or a position as a picture.

use std::io;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ValueEnum;
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use tabiya_core::pgn::RecordKind;
use tabiya_core::{Color, Game};
use tabiya_diagram::{
    BoardTheme, Diagrams, ExportError, Format, Games, Options, Paper, PieceSet, problem,
};
use tabiya_library::{PlayerName, write_atomically};
use tabiya_study::mistake::Mistake;

use crate::input::Input;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// The file to write, ending in .pdf, .html, .gif, .svg or .png
    #[arg(long, value_name = "OUT", value_parser = target)]
    to: (PathBuf, Format),
    /// Only this game or these, counted from 1; may be repeated
    #[arg(long, value_name = "N[-M]", value_parser = numbers)]
    game: Vec<RangeInclusive<usize>>,
    /// Make a worksheet (PDF) of the set-up and the marked positions
    #[arg(long)]
    worksheet: bool,
    /// Make a worksheet (PDF) of this player's mistakes in reviewed games
    #[arg(long, value_name = "NAME")]
    mistakes_of: Option<String>,
    /// A heading for a PDF or a web page
    #[arg(long, default_value_t, hide_default_value = true)]
    title: String,
    /// a4 or letter
    #[arg(long, default_value = "a4", value_parser = named::<Paper>)]
    paper: Paper,
    /// Where a PDF has diagrams: auto, marked, key-moments or arrows
    #[arg(long, value_name = "WHERE", default_value = "auto", value_parser = named::<Diagrams>)]
    diagrams: Diagrams,
    /// Draw the position after so many half-moves in an SVG or a PNG [default: the last]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// The side at the bottom of the board
    #[arg(long, value_name = "COLOR", ignore_case = true)]
    bottom: Option<Side>,
    /// green, brown, blue, grey or high-contrast
    #[arg(long, default_value = "green", value_parser = named::<BoardTheme>)]
    theme: BoardTheme,
    /// classic, modern, or a folder of twelve pictures
    #[arg(long, value_name = "SET", default_value = "classic")]
    pieces: PathBuf,
    /// Leave out the names of the files and ranks
    #[arg(long)]
    no_coordinates: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    White,
    Black,
}

pub(crate) fn run(args: &Args) -> io::Result<ExitCode> {
    let (path, format) = (&args.to.0, args.to.1);
    if args.is_worksheet() && format != Format::Pdf {
        clap::Error::raw(ErrorKind::ArgumentConflict, "a worksheet's name must end in .pdf\n")
            .exit();
    }
    let options = args.options()?;
    let (games, status) = args.read()?;

    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%");
    let bar =
        ProgressBar::new(1000).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let progress = &mut |share: f32| {
        bar.set_position((share * 1000.0) as u64);
        ControlFlow::Continue(())
    };
    let exported = match args.is_worksheet() {
        true => games.worksheet(&options, progress),
        false => games.export(format, &options, progress),
    };
    bar.finish_and_clear();
    let exported = exported.map_err(|error| match error {
        ExportError::Empty => io::Error::other(args.why_empty()),
        error => io::Error::other(error),
    })?;
    write_atomically(path, &exported.bytes).map_err(io::Error::other)?;
    if let Some(warning) = exported.warning() {
        eprintln!("tabiya-cli: warning: {warning}");
    }
    Ok(status)
}

impl Args {
    fn is_worksheet(&self) -> bool {
        self.worksheet || self.mistakes_of.is_some()
    }

    fn options(&self) -> io::Result<Options> {
        let pieces = match self.pieces.to_str().and_then(|name| named(name).ok()) {
            Some(style) => PieceSet::of(style),
            None => PieceSet::from_folder(&self.pieces).map_err(io::Error::other)?,
        };
        Ok(Options {
            title: self.title.clone(),
            paper: self.paper,
            diagrams: self.diagrams,
            bottom: self.bottom.map(|side| Color::ALL[side as usize]),
            theme: self.theme,
            pieces,
            coordinates: !self.no_coordinates,
            ply: self.ply,
        })
    }

    /// The chosen games, or the problems in them; and the exit status that their faults call for.
    fn read(&self) -> io::Result<(Games, ExitCode)> {
        let (mut games, mut number, mut passed_over) = (Games::default(), 0, false);
        let tally = self.input.for_each(|record| {
            number += usize::from(record.kind() != RecordKind::Other);
            if !self.game.is_empty() && !self.game.iter().any(|range| range.contains(&number)) {
                return Ok(Vec::new());
            }
            if !self.to.1.holds_many() && !games.as_slice().is_empty() {
                passed_over |= record.kind() != RecordKind::Other;
                return Ok(Vec::new());
            }
            let entry = record.read();
            for game in entry.game.into_iter().flat_map(|game| self.parts_of(game)) {
                games.push(game).map_err(|error| {
                    io::Error::other(format!("{error}; choose some with --game"))
                })?;
            }
            Ok(entry.problems)
        })?;
        if let Some(range) = self.game.iter().find(|range| *range.start() > number) {
            let message = format!("there is no game {}: the file has {number}", range.start());
            return Err(io::Error::other(message));
        }
        if passed_over {
            eprintln!(
                "tabiya-cli: warning: only the first game is drawn; choose another with --game"
            );
        }
        Ok((games, tally.exit_code()))
    }

    fn parts_of(&self, game: Game) -> Vec<Game> {
        let Some(name) = &self.mistakes_of else {
            return if self.worksheet { problem::in_game(&game) } else { vec![game] };
        };
        let name = PlayerName::new(name);
        let plays =
            |color: &Color| game.tags().get(&color.to_string()).is_some_and(|it| name.matches(it));
        let sides = Color::ALL.into_iter().filter(plays);
        let problem_of = |it: Mistake| {
            problem::of_mistake(it.position(), it.played(), it.better(), &it.game.title, &it.text)
        };
        sides.flat_map(|side| Mistake::all(&game, side, None)).map(problem_of).collect()
    }

    fn why_empty(&self) -> String {
        match &self.mistakes_of {
            Some(name) => {
                format!("no reviewed game has a mistake by {name}; run `tabiya-cli review` first")
            }
            None if self.worksheet => {
                "no game starts from a set-up position, or has one marked with [#]".into()
            }
            None => "there is no game to export".into(),
        }
    }
}

fn target(name: &str) -> Result<(PathBuf, Format), &'static str> {
    let format =
        Format::of(Path::new(name)).ok_or("it must end in .pdf, .html, .gif, .svg or .png")?;
    Ok((name.into(), format))
}

fn numbers(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match [first, last].map(|number| number.trim().parse::<NonZeroUsize>()) {
        [Ok(first), Ok(last)] if first <= last => Ok(first.get()..=last.get()),
        _ => Err("write a number such as 3, or a range such as 3-8"),
    }
}

/// The choice that the settings store under this name. The error lists the names.
fn named<T: DeserializeOwned>(name: &str) -> Result<T, value::Error> {
    T::deserialize(name.to_lowercase().into_deserializer())
}
