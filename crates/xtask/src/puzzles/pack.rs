//! From the miner's journal to the file of built-in puzzles.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tabiya_core::{Color, Position};
use tabiya_study::moves::{read_moves, write_moves};
use tabiya_study::puzzle::{Puzzle, Puzzles, Theme, Themes};

#[derive(clap::Args)]
pub struct Args {
    /// The miner's journals. Their puzzles join the built-in ones, and all are rated anew.
    journals: Vec<PathBuf>,
    /// Leave out the built-in puzzles.
    #[arg(long, requires = "journals")]
    replace: bool,
    #[arg(long, default_value = "assets/puzzles.bin")]
    to: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let mut found: Vec<_> = Puzzles::built_in().iter().filter(|_| !args.replace).collect();
    for path in &args.journals {
        for line in fs::read_to_string(path)?.lines() {
            found.push(parse(line).with_context(|| format!("not a puzzle: {line}"))?);
        }
    }
    let mut seen = HashSet::new();
    found.retain(|puzzle| seen.insert(puzzle.item()));
    // A tactic that stays on the board is found again a move or two later.
    let mut tactics = HashSet::new();
    found.retain(|it| {
        let position = it.position();
        let solution = write_moves(&position, it.solution());
        tactics.insert((solution, Color::ALL.map(|color| position.king(color))))
    });
    // A game's puzzles look alike, so they must not stand together.
    found.sort_by_key(Puzzle::item);
    let mut puzzles = Puzzles::default();
    for puzzle in &mut found {
        (puzzle.themes, puzzle.rating) = (Themes::of(puzzle), puzzle.estimate_rating());
        ensure!(puzzles.push(puzzle), "a puzzle is too long");
    }
    let bytes = puzzles.to_bytes();
    fs::write(&args.to, &bytes)?;

    println!("{} puzzles in {} bytes", found.len(), bytes.len());
    let count = |test: &dyn Fn(&Puzzle) -> bool| found.iter().filter(|it| test(it)).count();
    for theme in Theme::ALL {
        println!("{theme:24}{:6}", count(&|it| it.themes.contains(theme)));
    }
    for band in (400..3000).step_by(200) {
        println!("rated from {band:<13}{:6}", count(&|it| (band..band + 200).contains(&it.rating)));
    }
    for moves in 1..=6 {
        println!("{moves} moves{:23}", count(&|it| it.solution().len() == 2 * moves - 1));
    }
    Ok(())
}

fn parse(line: &str) -> Option<Puzzle> {
    let mut fields = line.split(',').skip(1);
    let start = Position::from_fen(fields.next()?).ok()?;
    Puzzle::new(start, read_moves(&start, fields.next()?).ok()?)
}
