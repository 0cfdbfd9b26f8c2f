//! Judges moves with an external engine, and keeps its verdicts in a file so that a measurement
//! can be resumed, or repeated at little cost.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tabiya_ai::external::External;
use tabiya_ai::review::win_percent;
use tabiya_ai::{Engine, Limits, Request, Stop};
use tabiya_core::{CastlingNotation, Move, Position};

#[derive(clap::Args)]
pub struct Args {
    /// The engine that judges.
    #[arg(long, default_value = "/usr/games/stockfish")]
    judge: PathBuf,
    /// How deep it searches each position.
    #[arg(long, default_value_t = 8)]
    depth: u32,
    /// The folder for its verdicts.
    #[arg(long, default_value = "target/judged")]
    cache: PathBuf,
}

pub struct Judge {
    engine: External,
    depth: u32,
    /// By FEN. The file has a line for each: FEN, chances and best move, with tabs between.
    verdicts: HashMap<String, Verdict>,
    file: File,
}

#[derive(Clone, Copy)]
struct Verdict {
    /// The win percentage of the side to move.
    chances: f32,
    best: Move,
}

impl Judge {
    pub fn start(args: &Args) -> Result<Self> {
        let engine = External::start(&args.judge)?;
        let name = engine.name().replace(|c: char| !c.is_alphanumeric(), "-");
        let path = args.cache.join(format!("v1-{name}-depth-{}.tsv", args.depth));
        let (file, text) =
            open(&args.cache, &path).with_context(|| format!("cannot use {}", path.display()))?;
        let verdicts = text.lines().filter_map(parse).collect();
        Ok(Self { engine, depth: args.depth, verdicts, file })
    }

    /// The win percentage that `mv` gives away. The best move is judged in the same way as `mv`,
    /// by a search of the position after it.
    pub fn loss(&mut self, position: &Position, mv: Move) -> Result<f32> {
        let best = self.verdict(position)?.best;
        if mv == best {
            return Ok(0.0);
        }
        Ok((self.chances_after(position, best)? - self.chances_after(position, mv)?).max(0.0))
    }

    fn chances_after(&mut self, position: &Position, mv: Move) -> Result<f32> {
        let after = position.play(mv)?;
        Ok(match (after.legal_moves().is_empty(), after.is_check()) {
            (true, true) => 100.0,
            (true, false) => 50.0,
            (false, _) => 100.0 - self.verdict(&after)?.chances,
        })
    }

    fn verdict(&mut self, position: &Position) -> Result<Verdict> {
        let fen = position.fen();
        if let Some(&verdict) = self.verdicts.get(&fen) {
            return Ok(verdict);
        }
        let request = Request::new(*position, Vec::new()).with_limits(Limits::depth(self.depth));
        let report = self.engine.search(&request, &Stop::default(), &mut |_| {})?;
        let best = report.best_move().with_context(|| format!("the judge has no move in {fen}"))?;
        let chances = win_percent(report.lines[0].score);
        let line = format!("{fen}\t{chances}\t{}\n", best.uci(CastlingNotation::Standard));
        self.file.write_all(line.as_bytes())?;
        Ok(*self.verdicts.entry(fen).or_insert(Verdict { chances, best }))
    }
}

fn open(folder: &Path, path: &Path) -> std::io::Result<(File, String)> {
    fs::create_dir_all(folder)?;
    Ok((File::options().create(true).append(true).open(path)?, fs::read_to_string(path)?))
}

fn parse(line: &str) -> Option<(String, Verdict)> {
    let (fen, rest) = line.split_once('\t')?;
    let (chances, best) = rest.split_once('\t')?;
    let best = Position::from_fen(fen).ok()?.parse_uci(best).ok()?;
    Some((fen.to_owned(), Verdict { chances: chances.parse().ok()?, best }))
}
