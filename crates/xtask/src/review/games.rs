//! The review's judgements and lines beside those of a stronger engine.

use std::collections::BTreeMap;
use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tabiya_ai::external::External;
use tabiya_ai::pool::Pool;
use tabiya_ai::review::{Depth, Finding, Judgement, Kind, Reason, review, win_percent};
use tabiya_ai::{Engine, Limits, Request, Stop};
use tabiya_core::{Game, NodeId, Score, pgn};

use super::{Share, for_games};
use crate::data::write_whole;

/// They are in order of rating, so evenly spaced games cover every band.
const GAMES_IN_FILE: usize = 10_000;
/// The points of win% that must still lie between the move and the best one at a line's end.
const BORNE_OUT: f32 = 5.0;

#[derive(clap::Args)]
pub struct Args {
    /// How many games to take.
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    games: u16,
    /// The number of the first of them, from 0. The others follow at even steps.
    #[arg(long, default_value_t = 0)]
    first: usize,
    /// Leave out those of them whose White has this rating or more.
    #[arg(long, default_value_t = 2100)]
    below: u32,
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
    /// List the blunders that were missed, and the lines that the judge does not bear out.
    #[arg(long)]
    list: bool,
}

#[derive(Default)]
struct Tally {
    caught: Share,
    accused: Share,
    explained: Share,
    borne_out: Share,
    reasons: BTreeMap<Reason, u32>,
    /// Where the review and the judge part.
    disputes: Vec<String>,
}

pub fn run(folder: &Path, args: &Args) -> Result<()> {
    let mut judge = External::start(&args.judge)?;
    let scores =
        args.cache.join(format!("{}-{}", judge.name().replace([' ', '/'], "-"), args.nodes));
    let mut engines = Pool::default().reviewers(None, NonZero::new(1), &Stop::default())?;
    let mut tally = Tally::default();
    let (mut number, mut games, mut plies, mut time) = (0, 0, 0, Duration::ZERO);

    let step = GAMES_IN_FILE / usize::from(args.games);
    for_games(&folder.join("games/lichess-rated-bands.pgn.xz"), args.first, step, |mut game| {
        let name = args.first + number * step;
        number += 1;
        let rating = game.tags().get("WhiteElo").and_then(|rating| rating.parse::<u32>().ok());
        if rating.is_some_and(|rating| rating >= args.below) {
            return Ok(());
        }
        games += 1;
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
        let game = pgn::read_str(&reviewed).pop().and_then(|it| it.game).context("no game")?;
        let chances = chances.lines().map(str::parse).collect::<Result<Vec<f32>, _>>()?;
        tally.add(&game, &chances, |end| {
            if ends_drawn(&end) {
                return Ok(50.0);
            }
            let path = scores.join(format!("ends/{:x}.txt", end.position().hash()));
            let search = || chance(&mut judge, end, args.nodes).map(|it| it.to_string());
            Ok(cached(Some(path), search)?.parse()?)
        })
    })?;

    println!("{games} games, judged by {} at {} nodes a position", judge.name(), args.nodes);
    if !args.judge_only {
        let Tally { caught, accused, explained, borne_out, reasons, disputes } = tally;
        disputes.iter().filter(|_| args.list).for_each(|dispute| println!("{dispute}"));
        println!("marked a mistake or blunder, of moves that lose 20 points or more: {caught}");
        println!("marked a mistake or blunder, of moves that lose 3 points or fewer: {accused}");
        println!("mistakes and blunders with a reason: {explained}");
        println!("of those, with a line that the judge bears out: {borne_out}");
        reasons.iter().for_each(|(reason, count)| println!("{count:6} {reason}"));
        let seconds = time.as_secs_f64() * 80.0 / plies.max(1) as f64;
        println!(
            "one thread took {seconds:.1} s for 40 moves, over the {plies} plies reviewed now"
        );
    }
    Ok(())
}

impl Tally {
    /// `chances` are the judge's along the game, and `judge` gives its chance at a line's end.
    fn add(
        &mut self,
        game: &Game,
        chances: &[f32],
        mut judge: impl FnMut(Request) -> Result<f32>,
    ) -> Result<()> {
        let mut findings = Finding::all(game);
        findings.retain(|it| matches!(it.judgement, Judgement::Mistake | Judgement::Blunder));
        for (node, pair) in game.main_line().zip(chances.windows(2)) {
            let finding = findings.iter().find(|it| it.node == node);
            let (before, after) = (pair[0], 100.0 - pair[1]);
            // Lichess, and so the review, marks a forced mate whatever it does to the win%.
            let reason = finding.and_then(|it| it.explanation.as_ref()).map(|it| it.reason);
            let is_mate = reason.is_some_and(|reason| reason <= Reason::SmotheredMate);
            let describe = || {
                let parent = game[node].parent().map(|id| game[id].position());
                let (fen, san) =
                    parent.zip(game[node].mv()).map(|(at, mv)| (at.fen(), at.san(mv))).unzip();
                format!(
                    "{} {}: {before:.0} to {after:.0}",
                    fen.unwrap_or_default(),
                    san.unwrap_or_default()
                )
            };
            if before - after >= 20.0 && finding.is_none() {
                self.disputes.push(format!("{}, not marked", describe()));
            }
            match before - after {
                20.0.. => self.caught.count(finding.is_some()),
                ..=3.0 if !is_mate => self.accused.count(finding.is_some()),
                _ => {}
            }
            let Some(finding) = finding else { continue };
            self.explained.count(reason.is_some());
            let Some(explanation) = &finding.explanation else { continue };
            *self.reasons.entry(explanation.reason).or_default() += 1;

            let mut moves = game.moves_to(node);
            moves.truncate(moves.len() - usize::from(explanation.kind == Kind::Misses));
            let end = Request::new(*game.start(), [moves, explanation.line.clone()].concat());
            let (position, chance) = (end.position(), judge(end)?);
            let chance = if position.turn() == finding.color { chance } else { 100.0 - chance };
            let difference = match explanation.kind {
                Kind::Allows => before - chance,
                Kind::Misses => chance - after,
            };
            let is_borne_out = difference >= BORNE_OUT || position.is_checkmate();
            self.borne_out.count(is_borne_out);
            if !is_borne_out {
                let Finding { loss, text, .. } = finding;
                let told =
                    format!("{chance:.0} at the line's end; review: loses {loss:.0}. {text}");
                self.disputes.push(format!("{}, {told}", describe()));
            }
        }
        Ok(())
    }
}

/// Whether the moves end in a draw by rule. An engine would play on from there.
fn ends_drawn(request: &Request) -> bool {
    let mut game = Game::new(request.start);
    let end = request.moves.iter().try_fold(NodeId::ROOT, |at, &mv| game.play(at, mv));
    end.is_ok_and(|end| game.status(end).is_draw())
}

/// The judge's win% for the side to move.
fn chance(judge: &mut External, request: Request, nodes: u64) -> Result<f32> {
    let position = request.position();
    if position.legal_moves().is_empty() {
        return Ok(if position.is_check() { win_percent(Score::Mate(0)) } else { 50.0 });
    }
    let mut request = request.with_limits(Limits::nodes(nodes));
    // However busy the computer, it is the nodes that end the search.
    request.limits.time = Some(Duration::from_secs(3600));
    let report = judge.search(&request, &Stop::default(), &mut |_| {})?;
    Ok(win_percent(report.lines.first().context("the judge found no move")?.score))
}

/// The judge's win% for the side to move in each position, one to a line.
fn chances(judge: &mut External, game: &Game, nodes: u64) -> Result<String> {
    let positions: Vec<_> = [NodeId::ROOT].into_iter().chain(game.main_line()).collect();
    let mut lines = Vec::new();
    judge.new_game();
    for &node in positions.iter().rev() {
        let is_drawn_end = lines.is_empty() && game.status(node).is_draw();
        let request = Request::new(*game.start(), game.moves_to(node));
        let chance = if is_drawn_end { 50.0 } else { chance(judge, request, nodes)? };
        lines.push(format!("{chance:.2}\n"));
    }
    Ok(lines.into_iter().rev().collect())
}

fn cached(path: Option<PathBuf>, make: impl FnOnce() -> Result<String>) -> Result<String> {
    let Some(path) = path else { return make() };
    if let Ok(text) = fs::read_to_string(&path) {
        return Ok(text);
    }
    let text = make()?;
    fs::create_dir_all(path.parent().unwrap_or(&path))?;
    write_whole(&path, text.as_bytes())?;
    Ok(text)
}
