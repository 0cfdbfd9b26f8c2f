//! The motifs that the review recognises, beside the themes that Lichess gives its puzzles.

use std::path::Path;

use anyhow::{Context, Result};
use tabiya_ai::review::unstable::{best_line, told};
use tabiya_ai::review::{Reason, motifs};
use tabiya_ai::{Builtin, Engine, Line, Request};
use tabiya_core::{Move, Position, Score};

use super::Share;
use crate::data;

const THEMES: [Reason; 10] = [
    Reason::HangingPiece,
    Reason::Fork,
    Reason::Pin,
    Reason::Skewer,
    Reason::DiscoveredAttack,
    Reason::TrappedPiece,
    Reason::Promotion,
    Reason::BackRankMate,
    Reason::SmotheredMate,
    Reason::Mate,
];

#[derive(clap::Args)]
pub struct Args {
    /// Use the first half of the puzzles, which the motifs were tuned on, not the second.
    #[arg(long)]
    tuning: bool,
    /// Read the built-in engine's line at so many nodes, not the puzzle's solution.
    #[arg(long)]
    nodes: Option<u64>,
    /// Use only so many puzzles.
    #[arg(long)]
    count: Option<usize>,
    /// List the puzzles where we disagree on this theme.
    #[arg(long)]
    show: Option<String>,
}

#[derive(Clone, Copy, Default)]
struct Agreement {
    precision: Share,
    recall: Share,
    /// The precision of the one motif that the sentence names.
    told: Share,
}

pub fn run(folder: &Path, args: &Args) -> Result<()> {
    let text = String::from_utf8(data::read(&folder.join("puzzles/lichess-puzzles-20k.csv"))?)?;
    let rows: Vec<_> = text.lines().skip(1).collect();
    let (tuning, held_out) = rows.split_at(rows.len() / 2);
    let rows = if args.tuning { tuning } else { held_out };
    let rows = &rows[..args.count.unwrap_or(usize::MAX).min(rows.len())];
    let mut engine = Builtin::new(1, 1);
    let mut table = [Agreement::default(); THEMES.len()];

    for row in rows {
        let puzzle = Puzzle::parse(row).with_context(|| format!("not a puzzle: {row}"))?;
        let line = puzzle.line(&mut engine, args.nodes)?;
        let found = motifs(&puzzle.start, puzzle.mistake, &line.moves);
        let told = told(&puzzle.start, puzzle.mistake, &line);
        for (reason, agreement) in THEMES.iter().zip(&mut table) {
            let theme = reason.puzzle_theme().unwrap_or_default();
            let is_tagged = puzzle.themes.split(' ').any(|tag| tag == theme);
            let is_found = found.contains(reason);
            if is_found {
                agreement.precision.count(is_tagged);
            }
            if is_tagged {
                agreement.recall.count(is_found);
            }
            if is_found && told.as_ref().is_some_and(|(told, _)| told == reason) {
                agreement.told.count(is_tagged);
            }
            if is_found != is_tagged && args.show.as_deref() == Some(theme) {
                println!("{} {row} {told:?}", if is_found { "found" } else { "tagged" });
            }
        }
    }
    println!(
        "{:18}{:22}{:22}precision of the sentence, on {} puzzles",
        "",
        "precision",
        "recall",
        rows.len()
    );
    for (theme, Agreement { precision, recall, told }) in THEMES.iter().zip(table) {
        println!("{theme:18}{precision:22}{recall:22}{told}");
    }
    Ok(())
}

struct Puzzle<'a> {
    start: Position,
    mistake: Move,
    solution: Line,
    themes: &'a str,
}

impl<'a> Puzzle<'a> {
    fn parse(row: &'a str) -> Option<Self> {
        let fields: Vec<_> = row.split(',').collect();
        let start = Position::from_fen(fields.get(1)?).ok()?;
        let mut end = start;
        let play = |uci| end.parse_uci(uci).ok().inspect(|&mv| end = end.play_unchecked(mv));
        let moves = fields.get(2)?.split(' ').map(play).collect::<Option<Vec<_>>>()?;
        // Of any other score, only that it is no mate matters.
        let score = if end.is_checkmate() {
            Score::Mate(moves.len() as i32 / 2)
        } else {
            Score::Centipawns(0)
        };
        let solution = Line { score, moves: moves[1..].to_vec() };
        Some(Self { start, mistake: moves[0], solution, themes: fields.get(7)? })
    }

    fn line(&self, engine: &mut Builtin, nodes: Option<u64>) -> Result<Line> {
        Ok(match nodes {
            None => self.solution.clone(),
            Some(nodes) => {
                engine.new_game();
                best_line(engine, &Request::new(self.start, vec![self.mistake]), nodes)?
            }
        })
    }
}
