//! Exercises from puzzles, mistakes and the user's files. A repertoire makes its own.

use tabiya_core::{Color, Game, Move, Nag, NodeId, Position};

use super::{Exercise, Question, Refutation, Stage, Step, Subject};
use crate::mistake::{Mistake, tag, title};
use crate::puzzle::Puzzle;

/// The plies of a master game that are played before the guessing starts.
const OPENING: usize = 12;

/// Why a game or a position sets no task.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoExercise {
    #[error("the game is over in this position")]
    GameOver,
    #[error("{0} has no move to guess")]
    NothingToGuess(Color),
    #[error("the solution {0} is not a legal move")]
    IllegalSolution(String),
}

impl Exercise {
    /// The opponent makes the mistake, and the user plays the solution.
    pub fn puzzle(puzzle: Puzzle) -> Self {
        let question = Question { item: Some(puzzle.item()), ..Question::default() };
        let step = |(ply, &mv)| Step {
            question: (ply % 2 == 1).then(|| question.clone()),
            ..Step::played(mv)
        };
        let steps = (0usize..).zip(puzzle.moves()).map(step).collect();
        let start = *puzzle.start();
        Self::new(Subject::Puzzle(puzzle), start, !start.turn(), steps, 0)
    }

    /// The user looks for a better move than the one of their game.
    pub fn mistake(mistake: Mistake) -> Self {
        let (position, better) = (mistake.position(), mistake.better()[0]);
        let san = position.san(better);
        let tells = |sentence: &&str| sentence.split([' ', ',', '.']).any(|word| word == san);
        let reason: String =
            mistake.text.split_inclusive(". ").take_while(|it| !tells(it)).collect();
        let refutation = match reason.trim() {
            "" => Refutation::bare(mistake.played()),
            reason => Refutation::new(mistake.played(), mistake.punishment(), reason.to_owned()),
        };
        let (item, refutations) = (Some(mistake.item()), vec![refutation]);
        let question = Some(Question { item, refutations, ..Question::default() });
        let (&start, lead_in) = mistake.lead_in();
        let lead_in = lead_in.iter().map(|&mv| Step::played(mv));
        let steps = lead_in.chain([Step { question, ..Step::played(better) }]).collect();
        Self::new(Subject::Mistake(Box::new(mistake)), start, position.turn(), steps, 0)
    }

    /// A game of a file, whose main line is the solution. The user plays the side of its
    /// `Orientation` tag, or else the side to move, unless the other side wins and moves last.
    /// A whole game starts at its first move with `!` or `!!`, if it has one.
    pub fn problem(game: &Game) -> Result<Self, NoExercise> {
        let line = playable(game);
        let Some(&last) = line.last() else { return Self::unsolved(*game.start(), title(game)) };
        let is_whole = *game.start() == Position::initial();
        let key = line.iter().position(|&node| is_whole && is_praised(game, node));
        let (first, last) = (mover(game, line[key.unwrap_or(0)]), mover(game, last));
        let wins = game.result().winner() == Some(last)
            || game[line[line.len() - 1]].position().is_checkmate();
        let shown = tag(game, "Orientation").and_then(|side| {
            Color::ALL.into_iter().find(|color| side.eq_ignore_ascii_case(&color.to_string()))
        });
        let shown = shown.filter(|&side| side == first || line.len() > 1);
        let solver = shown.unwrap_or(if wins && key.is_none() { last } else { first });
        let from = key.unwrap_or(0);
        let step = |(ply, &node): (usize, &NodeId)| Step {
            question: (ply >= from && mover(game, node) == solver).then(|| variations(game, node)),
            ..Step::of(game, node)
        };
        let steps = line.iter().enumerate().map(step).collect();
        let subject = Subject::Problem { title: title(game), has_solution: true };
        Ok(Self::new(subject, *game.start(), solver, steps, from.saturating_sub(1)))
    }

    /// A line of EPD that has been read as `position`. Its `bm` moves are the solutions, and its
    /// `am` moves are wrong.
    pub fn epd(position: Position, line: &str) -> Result<Self, NoExercise> {
        let moves = |opcode| {
            let words = operands(line, opcode).split([' ', ',']);
            // `bm #3` gives the length of a mate, and no move.
            let words = words.filter(|word| !word.is_empty() && !word.starts_with('#'));
            let read = |word: &str| {
                let mv = position.parse_san(word).ok().or_else(|| position.parse_uci(word).ok());
                mv.filter(|mv| !mv.is_null())
                    .ok_or_else(|| NoExercise::IllegalSolution(word.into()))
            };
            words.map(read).collect::<Result<Vec<_>, _>>()
        };
        let title = operands(line, "id").trim_matches('"').to_owned();
        let mut exercise = Self::unsolved(position, title.clone())?;
        let (best, refutations) = (moves("bm")?, moves("am")?.into_iter().map(Refutation::bare));
        let also = best.iter().skip(1).copied().collect();
        let question = Question { also, refutations: refutations.collect(), ..Question::default() };
        exercise.steps[0].question = Some(question);
        if let Some(&mv) = best.first() {
            exercise.steps[0].mv = mv;
            exercise.stage = Stage::Asking;
            exercise.subject = Subject::Problem { title, has_solution: true };
        }
        Ok(exercise)
    }

    fn unsolved(position: Position, title: String) -> Result<Self, NoExercise> {
        let &any = position.legal_moves().first().ok_or(NoExercise::GameOver)?;
        let steps = vec![Step { question: Some(Question::default()), ..Step::played(any) }];
        let subject = Subject::Problem { title, has_solution: false };
        let exercise = Self::new(subject, position, position.turn(), steps, 0);
        Ok(Self { stage: Stage::Preparing(any), ..exercise })
    }

    /// The user guesses the moves of one side of a game, from the end of its opening.
    pub fn guess_the_move(game: &Game, solver: Color) -> Result<Self, NoExercise> {
        let line = playable(game);
        let from =
            if *game.start() == Position::initial() { OPENING.min(line.len() / 3) } else { 0 };
        let step = |(ply, &node): (usize, &NodeId)| Step {
            question: (ply >= from && mover(game, node) == solver).then(Question::default),
            ..Step::of(game, node)
        };
        let steps: Vec<_> = line.iter().enumerate().map(step).collect();
        if steps.iter().all(|step| step.question.is_none()) {
            return Err(NoExercise::NothingToGuess(solver));
        }
        Ok(Self::new(Subject::Guess { title: title(game) }, *game.start(), solver, steps, from))
    }
}

impl Step {
    /// The move at `node`, with its notes.
    pub(crate) fn of(game: &Game, node: NodeId) -> Self {
        let notes = game[node].notes();
        let words = notes.before.split_whitespace().chain(notes.comment.split_whitespace());
        Self {
            comment: words.collect::<Vec<_>>().join(" "),
            shapes: notes.shapes.clone(),
            ..Self::played(game[node].mv().unwrap_or(Move::NULL))
        }
    }
}

impl Refutation {
    /// What a file says against the move at `node`: its comment, and the line that follows.
    pub(crate) fn of(game: &Game, node: NodeId) -> Self {
        let line =
            std::iter::successors(Some(node), |&node| game[node].children().first().copied());
        let moves = line.filter_map(|node| game[node].mv()).take_while(|mv| !mv.is_null());
        let step = Step::of(game, node);
        Self::new(step.mv, &moves.skip(1).take(super::PUNISHMENT).collect::<Vec<_>>(), step.comment)
    }
}

/// The main line, as far as its first null move.
fn playable(game: &Game) -> Vec<NodeId> {
    game.main_line().take_while(|&node| game[node].mv() != Some(Move::NULL)).collect()
}

fn mover(game: &Game, node: NodeId) -> Color {
    !game[node].position().turn()
}

fn is_praised(game: &Game, node: NodeId) -> bool {
    game[node].notes().nags.iter().any(|nag| [Nag::GOOD, Nag::BRILLIANT].contains(nag))
}

/// The question for the move at `node`. A variation is right if it has `!` or `!!`.
fn variations(game: &Game, node: NodeId) -> Question {
    let others = game[node].parent().map_or(&[][..], |parent| &game[parent].children()[1..]);
    let (right, wrong): (Vec<_>, _) = others.iter().partition(|&&other| is_praised(game, other));
    Question {
        also: right.into_iter().filter_map(|other: NodeId| game[other].mv()).collect(),
        refutations: wrong.into_iter().map(|other| Refutation::of(game, other)).collect(),
        ..Question::default()
    }
}

/// What follows an opcode in a line of EPD, up to its semicolon. Quoted text holds no opcode.
fn operands<'a>(line: &'a str, opcode: &str) -> &'a str {
    let mut is_quoted = false;
    let mut operations = line.split(|letter| {
        is_quoted ^= letter == '"';
        letter == ';' && !is_quoted
    });
    let found = operations.find_map(|operation| {
        let plain = operation.split('"').next()?;
        let word = plain.split_whitespace().find(|&word| word == opcode)?;
        Some(operation[word.as_ptr().addr() - operation.as_ptr().addr() + word.len()..].trim())
    });
    found.unwrap_or_default()
}
