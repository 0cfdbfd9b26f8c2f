//! Times the index beside Scid, on the same games and positions. Times are of CPU, on all cores.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use tabiya_ai::Stop;
use tabiya_core::{Color, Game, Position};
use tabiya_library::index::{Index, Options};
use tabiya_library::search::{Column, Filter, PawnStructure, Sort};

use super::games;
use crate::data;
use crate::pgn_bench::{Whose, cpu_seconds, megabytes};

/// The positions are those after this many half-moves of one long game each.
const PLIES: [usize; 14] = [0, 1, 2, 4, 6, 10, 14, 20, 30, 45, 60, 80, 110, 140];
const ROUNDS: u32 = 10;

#[derive(clap::Args)]
pub struct Args {
    /// The data folder
    #[arg(long, default_value = data::DEFAULT)]
    data: PathBuf,
    /// The master games come first, and then games that depart from them
    #[arg(long, default_value_t = 1_000_000)]
    games: usize,
    /// Use these games instead. One is added to a copy of the file
    #[arg(long)]
    pgn: Option<PathBuf>,
    /// Only write the games to this file
    #[arg(long)]
    write: Option<PathBuf>,
    /// Leave Scid out
    #[arg(long)]
    alone: bool,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(path) = &args.write {
        return write_games(args, path);
    }
    let folder = tempfile::tempdir()?;
    let (path, options) =
        (folder.path().join("games.pgn"), Options::with_cache(folder.path().into()));
    match &args.pgn {
        Some(pgn) => _ = fs::copy(pgn, &path)?,
        None => write_games(args, &path)?,
    }
    File::open(&path)?.sync_all()?;
    // This resets the peak.
    fs::write("/proc/self/clear_refs", "5")?;
    let (memory, stop) = (megabytes("VmRSS")?, Stop::default());

    let (index, indexing) = time("indexing", || Index::open(&path, &options))?;
    let (games, bytes) = index.map(|index| (index.len(), index.size()))?;
    println!("{games} games, {} bytes a game", bytes / games.max(1));
    let index = time("opening again", || Index::open(&path, &options))?.0?;
    let all = index.select(&Filter::default(), &stop)?;
    let positions = positions(&index);
    let mut trees = Vec::new();
    for position in &positions {
        let before = cpu_seconds(Whose::Own)?;
        let games = (0..ROUNDS).map(|_| all.explore(position).total.games).max().unwrap_or(0);
        trees.push((games, (cpu_seconds(Whose::Own)? - before) / f64::from(ROUNDS)));
    }

    let filters = [
        ("a player", Filter { player: "Caruana, Fabiano".into(), ..Filter::default() }),
        (
            "rook and pawn against rook",
            Filter { material: "RP v R".parse().ok(), ..Filter::default() },
        ),
        (
            "bishop against knight",
            Filter { material: "B v N, any pawns".parse().ok(), ..Filter::default() },
        ),
        (
            "a pawn structure",
            Filter { pawns: positions.get(8).map(PawnStructure::of), ..Filter::default() },
        ),
        ("three pieces", Filter { pattern: "Nf5 Qh5 kg8".parse().ok(), ..Filter::default() }),
        ("duplicates", Filter { duplicates: true, ..Filter::default() }),
    ];
    for (name, filter) in filters {
        println!("  {} games", time(name, || index.select(&filter, &stop))?.0?.len());
    }
    let by_white = Sort { column: Column::Player(Color::White), descending: false };
    time("sorting by White", || all.sorted(by_white))?;
    let (grown, _) = time("adding a game", || {
        tabiya_library::append(&path, &Game::default())?;
        index.refreshed(&stop, &mut |_, _| {})
    })?;
    ensure!(grown?.len() == games + 1, "the game was not added");
    println!("{} MB more memory at the peak", megabytes("VmHWM")? - memory);

    let scid = if args.alone { Vec::new() } else { scid(folder.path(), &path, &positions)? };
    for (place, (games, seconds)) in trees.iter().enumerate() {
        let theirs =
            scid.get(place + 1).map(|it| format!("; Scid {:7} in {:5.0} ms", it.0, 1e3 * it.1));
        let (ply, theirs) = (PLIES[place], theirs.unwrap_or_default());
        println!("tree at ply {ply:3}: {games:7} games in {:3.0} ms{theirs}", 1e3 * seconds);
    }
    if let [(_, import), theirs @ ..] = &scid[..] {
        let [ours, theirs] = [&trees[..], theirs].map(|it| it.iter().map(|it| it.1).sum::<f64>());
        println!("all trees: {ours:.3} s; Scid {theirs:.3} s; ratio {:.2}", ours / theirs);
        println!("indexing: {indexing:.2} s; Scid {import:.2} s; ratio {:.2}", indexing / import);
    }
    Ok(())
}

fn time<T>(name: &str, work: impl FnOnce() -> T) -> Result<(T, f64)> {
    let (before, started) = (cpu_seconds(Whose::Own)?, Instant::now());
    let outcome = work();
    let cpu = cpu_seconds(Whose::Own)? - before;
    println!("{name}: {cpu:.2} s of CPU, {:.2} s in all", started.elapsed().as_secs_f64());
    Ok((outcome, cpu))
}

fn write_games(args: &Args, path: &Path) -> Result<()> {
    let mut originals = Vec::new();
    for name in data::MASTERS {
        games::for_each(&data::read(&args.data.join(name))?, |game| originals.push(game.clone()))?;
    }
    let (mut out, mut random) = (BufWriter::new(File::create(path)?), Rng::with_seed(1));
    for (number, game) in originals.iter().cycle().take(args.games).enumerate() {
        game.write(number / originals.len(), &mut random, &mut out)?;
    }
    Ok(out.flush()?)
}

fn positions(index: &Index) -> Vec<Position> {
    let mut long_games = index.rows().filter(|row| row.length() > 70).step_by(97);
    PLIES.iter().map_while(|&ply| Some(long_games.next()?.positions().nth(ply)?.0)).collect()
}

/// Games and seconds: first for the import, then for each position.
fn scid(folder: &Path, pgn: &Path, positions: &[Position]) -> Result<Vec<(u32, f64)>> {
    let script = folder.join("scid.tcl");
    fs::write(&script, include_str!("scid.tcl"))?;
    let mut command = Command::new(
        ["/usr/games/tkscid"].into_iter().find(|it| Path::new(it).exists()).unwrap_or("tkscid"),
    );
    command.args([&script, &folder.join("base"), pgn]).arg(ROUNDS.to_string());
    let output =
        command.args(positions.iter().map(Position::fen)).output().context("cannot run tkscid")?;
    ensure!(output.status.success(), "Scid failed: {}", String::from_utf8_lossy(&output.stderr));
    let figures = |line: &str| {
        let (games, seconds) = line.split_once(' ').context("Scid gave no figures")?;
        Ok((games.parse()?, seconds.parse()?))
    };
    String::from_utf8(output.stdout)?.lines().map(figures).collect()
}
