//! `review`: the games with evaluations, glyphs, better lines and explanations added.

mod json;

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;
use tabiya_ai::pool::{Pool, Program};
use tabiya_ai::review::{Depth, Summary, review};
use tabiya_ai::{Engine, EngineError, Stop};
use tabiya_core::Game;

use crate::format::rewrite;
use crate::input::Input;

/// What shells report for a command that Ctrl+C ended.
pub(crate) const INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// Search eight times as long
    #[arg(long)]
    deep: bool,
    /// Write a line of JSON for each game, not PGN
    #[arg(long)]
    json: bool,
    /// Use this UCI engine, not the built-in one
    #[arg(long, value_name = "PROGRAM")]
    engine: Option<PathBuf>,
    /// An argument for that engine; may be repeated
    #[arg(long, value_name = "ARG", requires = "engine", allow_hyphen_values = true)]
    engine_arg: Vec<OsString>,
    /// How many engines work at once [default: one for each core, or one in all if it is slow]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

/// After Ctrl+C or an engine's failure the remaining games are written as they are, so that the
/// output is always the whole file.
pub(crate) fn run(args: &Args) -> io::Result<ExitCode> {
    let mut engines = engines(args).map_err(io::Error::other)?;
    let depth = if args.deep { Depth::Deep } else { Depth::Quick };
    let interrupted = catch_interrupt()?;
    let (stop, mut failure, mut number) = (Stop::default(), None, 0);

    let change = |game: &mut Game, written: &mut dyn Write| {
        number += 1;
        if stop.is_stopped() {
            return Ok(());
        }
        written.flush()?;
        let bar = progress_bar(number, game);
        let progress = |done, total| {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
            if interrupted.load(Ordering::Relaxed) {
                stop.stop();
            }
        };
        match review(game, &mut engines, depth, &stop, &progress) {
            Ok(Some(review)) => {
                review.apply(game);
                bar.println(format!("{}{}", bar.message(), accuracies(game)));
            }
            Ok(None) => {
                eprintln!("tabiya-cli: cancelled; games from number {number} on are not reviewed");
            }
            Err(error) => {
                failure = Some(format!("{error}; games from number {number} on are not reviewed"));
                stop.stop();
            }
        }
        bar.finish_and_clear();
        Ok(())
    };
    let status =
        if args.json { json::write(&args.input, change) } else { rewrite(&args.input, change) }?;
    match failure {
        Some(message) => Err(io::Error::other(message)),
        None if stop.is_stopped() => Ok(INTERRUPTED.into()),
        None => Ok(status),
    }
}

fn engines(args: &Args) -> Result<Vec<Box<dyn Engine>>, EngineError> {
    let mut program = args.engine.as_ref().map(Program::new);
    program.iter_mut().for_each(|program| program.args.clone_from(&args.engine_arg));
    let mut pool = Pool::default();
    let engines = pool.reviewers(program.as_ref(), args.threads, &Stop::default());
    pool.take_notices().iter().for_each(|notice| eprintln!("tabiya-cli: {notice}"));
    engines
}

/// The first Ctrl+C raises the flag, and a second ends the program at once.
pub(crate) fn catch_interrupt() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::default();
    signal_hook::flag::register_conditional_shutdown(
        SIGINT,
        INTERRUPTED.into(),
        Arc::clone(&flag),
    )?;
    signal_hook::flag::register(SIGINT, Arc::clone(&flag))?;
    Ok(flag)
}

/// It shows only when standard error is a terminal.
fn progress_bar(number: usize, game: &Game) -> ProgressBar {
    let player = |tag| game.tags().get(tag).unwrap_or("?").replace(char::is_control, " ");
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%");
    ProgressBar::new(1)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(format!("{number}. {} - {}", player("White"), player("Black")))
}

fn accuracies(game: &Game) -> String {
    match Summary::of(game).map(|summary| summary.accuracy) {
        Some([Some(white), Some(black)]) => format!(": accuracy {white:.0}% and {black:.0}%"),
        _ => String::new(),
    }
}
