//! Stockfish as a separate program that scores positions.
//!
//! Starting a search costs it several times more than scoring a position, so each search is asked
//! for a line after each of several moves, one half-move deep. Such a line ends, after the
//! captures, in a quiet position whose static evaluation is the line's score.

use std::fmt::Write as _;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use tabiya_core::{CastlingNotation, Move, Position, Setup};

/// One move of a position, and where its line ends.
pub struct Label {
    pub mv: Move,
    pub leaf: Position,
    /// From the side to move in `leaf`.
    pub centipawns: i16,
}

pub struct Labeller {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Labeller {
    /// So many questions fit in a pipe, so writing them all before reading cannot block.
    const BATCH: usize = 64;

    pub fn start(program: &Path) -> Result<Labeller> {
        let mut child =
            (Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn())
                .with_context(|| format!("cannot start {}", program.display()))?;
        let mut input = child.stdin.take().context("no pipe to the labeller")?;
        let output = BufReader::new(child.stdout.take().context("no pipe from the labeller")?);
        input.write_all(b"setoption name Hash value 1\nsetoption name MultiPV value 64\n")?;
        Ok(Labeller { child, input, output })
    }

    /// Forgets earlier positions, so that later labels do not depend on them.
    pub fn reset(&mut self) -> Result<()> {
        Ok(self.input.write_all(b"ucinewgame\n")?)
    }

    /// For each position, the labels of the given moves, best first. Lines that mate are left out.
    pub fn label(&mut self, questions: &[(Position, Vec<Move>)]) -> Result<Vec<Vec<Label>>> {
        let mut answers = Vec::with_capacity(questions.len());
        for batch in questions.chunks(Labeller::BATCH) {
            let mut text = String::new();
            for (position, moves) in batch {
                // Stockfish shrinks scores as the 50-move count grows, which the network cannot see.
                let fen = Setup { halfmove_clock: 0, ..position.setup() }.fen();
                write!(text, "position fen {fen}\ngo depth 1 searchmoves")?;
                for mv in moves {
                    write!(text, " {}", mv.uci(CastlingNotation::Standard))?;
                }
                text.push('\n');
            }
            self.input.write_all(text.as_bytes())?;
            for (position, _) in batch {
                answers.push(self.answer(position)?);
            }
        }
        Ok(answers)
    }

    fn answer(&mut self, position: &Position) -> Result<Vec<Label>> {
        let (mut labels, mut line) = (Vec::new(), String::new());
        while !line.starts_with("bestmove") {
            line.clear();
            ensure!(self.output.read_line(&mut line)? > 0, "the labeller ended early");
            labels.extend(parse_info(position, &line));
        }
        Ok(labels)
    }
}

impl Drop for Labeller {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn parse_info(position: &Position, line: &str) -> Option<Label> {
    let (_, rest) = line.split_once(" cp ")?;
    let mut centipawns: i16 = rest.split(' ').next()?.parse().ok()?;
    let (mut leaf, mut first) = (*position, None);
    for text in rest.split_once(" pv ")?.1.split_ascii_whitespace() {
        let mv = leaf.parse_uci(text).ok()?;
        first.get_or_insert(mv);
        (leaf, centipawns) = (leaf.play_unchecked(mv), -centipawns);
    }
    Some(Label { mv: first?, leaf, centipawns })
}
