//! `index`, `explore` and `search`: the commands that go by a file's index.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use tabiya_ai::Stop;
use tabiya_core::{Color, GameResult, Position};
use tabiya_library::explorer::Tally;
use tabiya_library::index::{Index, Options};
use tabiya_library::search::{Filter, Material, Outcome, Pattern, PawnStructure, Selection, Sort};
use tabiya_library::tags::{self, Date, Eco, Speed};
use tabiya_library::{StorageError, collection};
use tempfile::TempDir;

use crate::input::Input;

type Range<T> = std::ops::RangeInclusive<T>;

#[derive(clap::Args)]
pub(crate) struct ExploreArgs {
    #[command(flatten)]
    input: Input,
    /// The position; may be repeated [default: the initial position]
    #[arg(long, value_parser = Position::from_fen)]
    fen: Vec<Position>,
    #[command(flatten)]
    filters: Filters,
}

#[derive(clap::Args)]
pub(crate) struct SearchArgs {
    #[command(flatten)]
    input: Input,
    /// A position of the main line; if repeated, any of them
    #[arg(long, value_parser = Position::from_fen)]
    fen: Vec<Position>,
    #[command(flatten)]
    filters: Filters,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
struct Filters {
    /// A player, such as "Carlsen", "Carlsen, M" or "Magnus Carlsen"
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// That player's colour
    #[arg(long, requires = "player", ignore_case = true)]
    color: Option<Side>,
    /// The other player
    #[arg(long, value_name = "NAME")]
    opponent: Option<String>,
    /// Words in the name of the event or the title of the chapter
    #[arg(long, value_name = "WORDS")]
    event: Option<String>,
    /// Such as 1972, 2024.03, 1990-1999 or 2010-
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = Date::parse_range)]
    date: Option<Range<Date>>,
    /// Of both players, such as 2400 (and above), 1600-1900 or -1200
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = tags::parse_ratings)]
    rating: Option<Range<u16>>,
    /// A win or a loss is the player's
    #[arg(long, ignore_case = true, requires_ifs = [("win", "player"), ("loss", "player")])]
    result: Option<Ending>,
    /// Bullet, blitz, rapid, classical or correspondence
    #[arg(long, value_name = "SPEED", value_parser = speed)]
    time_control: Option<Speed>,
    /// Such as B90, B9 or B20-B99
    #[arg(long, value_name = "RANGE", value_parser = Eco::parse_range)]
    eco: Option<Range<Eco>>,
    /// The number of moves, such as 60 (and more), 20-40 or -25
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = tags::parse_lengths)]
    length: Option<Range<u16>>,
    /// Words in the comments
    #[arg(long, value_name = "WORDS")]
    comment: Option<String>,
    /// Such as "rook and pawn against rook", KRPvKR or "BB v BN, any pawns"
    #[arg(long, value_name = "SIDES")]
    material: Option<Material>,
    /// A position whose pawn structure occurs
    #[arg(long, value_name = "FEN", value_parser = Position::from_fen)]
    pawns: Option<Position>,
    /// Pieces on squares, such as "Nf5 Pe4 kg8"; capitals are White's
    #[arg(long)]
    pieces: Option<Pattern>,
    /// Only games that repeat an earlier one
    #[arg(long)]
    duplicates: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    White,
    Black,
}

#[derive(Clone, Copy, ValueEnum)]
enum Ending {
    #[value(name = "1-0")]
    WhiteWins,
    #[value(name = "0-1")]
    BlackWins,
    #[value(name = "1/2-1/2", alias = "draw")]
    Draw,
    #[value(name = "*")]
    Unfinished,
    Win,
    Loss,
}

fn speed(text: &str) -> Result<Speed, &'static str> {
    let speed = Speed::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(text));
    speed.ok_or("expected bullet, blitz, rapid, classical or correspondence")
}

impl Filters {
    fn filter(&self) -> Filter {
        let text = |text: &Option<String>| text.clone().unwrap_or_default();
        Filter {
            player: text(&self.player),
            color: self.color.map(|side| Color::ALL[side as usize]),
            opponent: text(&self.opponent),
            event: text(&self.event),
            dates: self.date.clone(),
            ratings: self.rating.clone(),
            outcome: self.result.map(|ending| match ending {
                Ending::Win => Outcome::PlayerWon,
                Ending::Loss => Outcome::PlayerLost,
                result => Outcome::Result(GameResult::ALL[result as usize]),
            }),
            speed: self.time_control,
            eco: self.eco.clone(),
            lengths: self.length.clone(),
            comment: text(&self.comment),
            material: self.material,
            pawns: self.pawns.as_ref().map(PawnStructure::of),
            pattern: self.pieces.clone(),
            duplicates: self.duplicates,
            ..Filter::default()
        }
    }
}

pub(crate) fn index(input: &Input) -> io::Result<ExitCode> {
    let indexed = Indexed::open(input)?;
    let games = indexed.index.len();
    writeln!(io::stdout(), "{games} game{}", if games == 1 { "" } else { "s" })?;
    Ok(if indexed.index.cache_failure().is_some() { ExitCode::FAILURE } else { indexed.status })
}

#[derive(Serialize)]
struct Counts {
    games: u32,
    white: u32,
    draws: u32,
    black: u32,
    rating: Option<u16>,
    year: Option<u16>,
}

impl From<Tally> for Counts {
    fn from(tally: Tally) -> Counts {
        let Tally { games, white, draws, black, .. } = tally;
        Counts { games, white, draws, black, rating: tally.mean_rating(), year: tally.last_year() }
    }
}

#[derive(Serialize)]
struct Explored {
    fen: String,
    #[serde(flatten)]
    counts: Counts,
    moves: Vec<Played>,
}

#[derive(Serialize)]
struct Played {
    san: String,
    #[serde(flatten)]
    counts: Counts,
}

pub(crate) fn explore(args: &ExploreArgs) -> io::Result<ExitCode> {
    let indexed = Indexed::open(&args.input)?;
    let selection = indexed.select(&args.filters.filter())?;
    let mut out = BufWriter::new(io::stdout().lock());
    for position in args.fen.iter().copied().chain(args.fen.is_empty().then(Position::initial)) {
        let tree = selection.explore(&position);
        let moves = tree
            .moves
            .iter()
            .map(|it| Played { san: position.san(it.mv), counts: it.tally.into() });
        let explored =
            Explored { fen: position.fen(), counts: tree.total.into(), moves: moves.collect() };
        writeln!(out, "{}", serde_json::to_string(&explored)?)?;
    }
    out.flush()?;
    Ok(indexed.status)
}

pub(crate) fn search(args: &SearchArgs) -> io::Result<ExitCode> {
    let indexed = Indexed::open(&args.input)?;
    let mut numbers = Vec::new();
    for position in args.fen.iter().copied().map(Some).chain(args.fen.is_empty().then_some(None)) {
        numbers.extend(
            indexed.select(&Filter { position, ..args.filters.filter() })?.sorted(Sort::default()),
        );
    }
    numbers.sort_unstable();
    numbers.dedup();
    let mut out = BufWriter::new(io::stdout().lock());
    for text in collection::texts(&indexed.index, &numbers).map_err(failed)? {
        writeln!(out, "{}\n", text.map_err(failed)?)?;
    }
    out.flush()?;
    Ok(indexed.status)
}

struct Indexed {
    index: Index,
    /// A failure if some game could not be read.
    status: ExitCode,
    /// Holds a copy of what cannot be read twice, and its index.
    _copy: Option<TempDir>,
}

impl Indexed {
    /// Builds or refreshes the index, and reports the file's errors.
    fn open(input: &Input) -> io::Result<Indexed> {
        let (path, copy) = seekable(input.path())?;
        let options =
            copy.as_ref().map_or_else(Options::default, |it| Options::with_cache(it.path().into()));
        let options = Options { charset: input.charset(), ..options };
        let style = ProgressStyle::with_template("Indexing {wide_bar} {percent:>3}%");
        let bar = ProgressBar::new(1000)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let progress = &mut |_: &Index, share: f32| bar.set_position((1000.0 * share) as u64);
        let opened = Index::open_with(&path, &options, &Stop::default(), progress);
        bar.finish_and_clear();

        let (file, mut errors) = (input.path().display(), BufWriter::new(io::stderr()));
        let index = opened.map_err(|error| match error {
            StorageError::Refused { problem, .. } => io::Error::other(format!("{file}:{problem}")),
            error => failed(error),
        })?;
        // With nowhere to report to, the exit status still tells.
        let (faulty, mut texts) = (index.faulty(), index.texts().map_err(failed)?);
        for row in &faulty {
            let problems = texts.with_record(row, |record| record.check()).unwrap_or_default();
            problems
                .iter()
                .filter(|it| it.is_error())
                .for_each(|it| _ = writeln!(errors, "{file}:{it}"));
        }
        if let Some(damage) = index.damage() {
            _ = writeln!(errors, "tabiya-cli: cannot read {file} to its end: {damage}");
        }
        if let Some(failure) = index.cache_failure() {
            _ = writeln!(errors, "tabiya-cli: warning: the index is not kept. {failure}");
        }
        let is_sound = faulty.is_empty() && index.damage().is_none();
        Ok(Indexed {
            status: if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE },
            index,
            _copy: copy,
        })
    }

    fn select(&self, filter: &Filter) -> io::Result<Selection> {
        self.index.select(filter, &Stop::default()).map_err(failed)
    }
}

/// The file itself, or a copy of standard input or a pipe.
fn seekable(path: &Path) -> io::Result<(PathBuf, Option<TempDir>)> {
    let mut stream: Box<dyn io::Read> = match path.metadata() {
        _ if path.as_os_str() == "-" => Box::new(io::stdin().lock()),
        Ok(metadata) if is_pipe(&metadata) => Box::new(File::open(path)?),
        _ => return Ok((path.to_owned(), None)),
    };
    let folder = TempDir::new()?;
    let copy = folder.path().join("input");
    io::copy(&mut stream, &mut File::create(&copy)?)?;
    Ok((copy, Some(folder)))
}

#[cfg(unix)]
fn is_pipe(metadata: &std::fs::Metadata) -> bool {
    std::os::unix::fs::FileTypeExt::is_fifo(&metadata.file_type())
}

#[cfg(not(unix))]
fn is_pipe(_: &std::fs::Metadata) -> bool {
    false
}

/// In the command line's style, which starts a message with a small letter.
fn failed(error: StorageError) -> io::Error {
    let mut message = error.to_string();
    if let Some(first) = message.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    io::Error::other(message)
}
