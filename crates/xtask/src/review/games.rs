//! The review's judgements beside those of a stronger engine.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tabiya_ai::external::External;
use tabiya_ai::review::{Depth, Judgement, Summary, review, win_percent};
use tabiya_ai::{Builtin, Engine, Limits, Request, Stop};
use tabiya_core::{Game, NodeId, Score, Status, pgn};

use super::{Share, for_games};

/// They are in order of rating, so evenly spaced games cover every band.
const GAMES_IN_FILE: usize = 10_000;

#[derive(clap::Args)]
pub struct Args {
    /// How many games to take.
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    games: u16,
    /// The judge.
    #[arg(long, default_value = "/usr/games/stockfish")]
    judge: PathBuf,
    /// The judge's nodes for each position.
    #[arg(long, default_value_t = 100_000)]
    nodes: u64,
    /// Where the judge's scores and the reviewed games are kept, so that a run can be resumed.
    #[arg(long, default_value_os_t = std::env::temp_dir().join("tabiya-review"))]
    cache: PathBuf,
    /// Resume the reviews kept under this name. Without it every game is reviewed afresh.
    #[arg(long)]
    run: Option<String>,
    /// Only work out the judge's scores.
    #[arg(long)]
    judge_only: bool,
}

pub fn run(folder: &Path, args: &Args) -> Result<()> {
    let mut judge = External::start(&args.judge)?;
    let scores =
        args.cache.join(format!("{}-{}", judge.name().replace([' ', '/'], "-"), args.nodes));
    let mut engines: [Box<dyn Engine>; 1] = [Box::new(Builtin::new(16, 1))];
    let (mut caught, mut accused) = (Share::default(), Share::default());
    let (mut number, mut plies, mut time) = (0, 0, Duration::ZERO);

    let step = GAMES_IN_FILE / usize::from(args.games);
    for_games(&folder.join("games/lichess-rated-bands.pgn.xz"), step, |mut game| {
        let name = number * step;
        number += 1;
        let chances = cached(Some(scores.join(format!("{name}.txt"))), || {
            chances(&mut judge, &game, args.nodes)
        })?;
        if args.judge_only {
            return Ok(());
        }
        let kept = args.run.as_ref().map(|run| args.cache.join(run).join(format!("{name}.pgn")));
        let reviewed = cached(kept, || {
            let started = Instant::now();
            let review = review(&game, &mut engines, Depth::Quick, &Stop::default(), &|_, _| {})?;
            (plies, time) = (plies + game.main_line().count(), time + started.elapsed());
            review.context("cancelled")?.apply(&mut game);
            Ok(pgn::write(&game))
        })?;

        let chances = chances.lines().map(str::parse).collect::<Result<Vec<f32>, _>>()?;
        for (pair, is_marked) in chances.windows(2).zip(marks(&reviewed)?) {
            match pair[0] - (100.0 - pair[1]) {
                20.0.. => caught.count(is_marked),
                ..=3.0 => accused.count(is_marked),
                _ => {}
            }
        }
        Ok(())
    })?;

    println!("{number} games, judged by {} at {} nodes a position", judge.name(), args.nodes);
    if !args.judge_only {
        println!("marked a mistake or blunder, of moves that lose 20 points or more: {caught}");
        println!("marked a mistake or blunder, of moves that lose 3 points or fewer: {accused}");
        let seconds = time.as_secs_f64() * 80.0 / plies.max(1) as f64;
        println!(
            "one thread took {seconds:.1} s for 40 moves, over the {plies} plies reviewed now"
        );
    }
    Ok(())
}

/// The judge's win% for the side to move in each position, one to a line.
fn chances(judge: &mut External, game: &Game, nodes: u64) -> Result<String> {
    let positions: Vec<_> = [NodeId::ROOT].into_iter().chain(game.main_line()).collect();
    let mut lines = Vec::new();
    judge.new_game();
    for &node in positions.iter().rev() {
        let score = match game.status(node) {
            Status::Checkmate => Score::Mate(0),
            status if status != Status::Ongoing && lines.is_empty() => Score::Centipawns(0),
            _ => {
                let request = Request::new(*game.start(), game.moves_to(node));
                let mut request = request.with_limits(Limits::nodes(nodes));
                // However busy the computer, it is the nodes that end the search.
                request.limits.time = Some(Duration::from_secs(3600));
                let report = judge.search(&request, &Stop::default(), &mut |_| {})?;
                report.lines.first().context("the judge found no move")?.score
            }
        };
        lines.push(format!("{:.2}\n", win_percent(score)));
    }
    Ok(lines.into_iter().rev().collect())
}

/// For each move of a reviewed game, whether it is marked a mistake or a blunder.
fn marks(reviewed: &str) -> Result<Vec<bool>> {
    let game = pgn::read_str(reviewed).pop().and_then(|entry| entry.game).context("no game")?;
    let mut judged = Summary::of(&game).map(|summary| summary.judged).unwrap_or_default();
    judged.retain(|it| matches!(it.judgement, Judgement::Mistake | Judgement::Blunder));
    Ok(game.main_line().map(|node| judged.iter().any(|it| it.node == node)).collect())
}

fn cached(path: Option<PathBuf>, make: impl FnOnce() -> Result<String>) -> Result<String> {
    let Some(path) = path else { return make() };
    if let Ok(text) = fs::read_to_string(&path) {
        return Ok(text);
    }
    let (text, unfinished) = (make()?, path.with_extension("part"));
    fs::create_dir_all(path.parent().unwrap_or(&path))?;
    fs::write(&unfinished, &text)?;
    fs::rename(unfinished, path)?;
    Ok(text)
}
