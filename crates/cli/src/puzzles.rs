//! `puzzles`: the puzzles of a file's games, or the built-in ones, as CSV in Lichess's columns.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use indicatif::ProgressBar;
use tabiya_core::Game;
use tabiya_core::pgn::Charset;
use tabiya_study::puzzle::{CSV_HEADER, Miner, Puzzles};

use crate::input::Input;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A PGN file, packed or not, or - for standard input [default: the built-in puzzles]
    file: Option<PathBuf>,
    /// The encoding of text that is not UTF-8, such as windows-1251 [default: a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Charset>,
}

pub(crate) fn run(args: &Args) -> io::Result<ExitCode> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let Some(file) = &args.file else {
        writeln!(out, "{CSV_HEADER}")?;
        Puzzles::built_in()
            .iter()
            .try_for_each(|it| writeln!(out, "{}", it.csv_row("").join(",")))?;
        return out.flush().map(|()| ExitCode::SUCCESS);
    };
    let (mut miner, mut seen, bar) = (Miner::default(), HashSet::new(), ProgressBar::new_spinner());
    // It waits for the first record, so that a file that cannot be opened gives no output.
    let mut header = Some(CSV_HEADER);
    let tally = Input::new(file.clone(), args.encoding).for_each(|record| {
        let entry = record.read();
        let mut lines: Vec<_> = header.take().into_iter().map(str::to_owned).collect();
        if let Some(game) = &entry.game {
            let found = miner.mine(game).into_iter().filter(|(_, it)| seen.insert(it.item()));
            lines.extend(found.map(|(ply, puzzle)| puzzle.csv_row(&url(game, ply)).join(",")));
        }
        bar.inc(1);
        bar.set_message(format!("games: {}, puzzles: {}", bar.position(), seen.len()));
        bar.suspend(|| lines.iter().try_for_each(|line| writeln!(out, "{line}")).and(out.flush()))?;
        Ok(entry.problems)
    });
    bar.finish_and_clear();
    Ok(tally?.exit_code())
}

/// The game's address with the ply, if it has one that CSV can hold as it is.
fn url(game: &Game, ply: usize) -> String {
    let is_plain = |letter: char| letter.is_ascii_graphic() && !"\",;#".contains(letter);
    let mut links = ["Link", "Site"].into_iter().filter_map(|tag| game.tags().get(tag));
    let link = links.find(|link| link.starts_with("http") && link.chars().all(is_plain));
    link.map(|link| format!("{link}#{ply}")).unwrap_or_default()
}
