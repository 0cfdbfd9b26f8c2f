//! One exercise, as a state machine: a line of moves, some of which the user must find.
//!
//! The window shows [`Exercise::position`], and by the [`Stage`] passes on the user's move, asks
//! the engine for a verdict, or calls [`Exercise::advance`]: after [`Exercise::pause`] if there is
//! one, and otherwise when the user says so.
//!
//! ```
//! use std::time::Duration;
//! use tabiya_study::exercise::{Exercise, Stage};
//! use tabiya_study::{puzzle::Puzzles, schedule::Grade};
//!
//! let mut exercise = Exercise::puzzle(Puzzles::built_in().get(0));
//! while *exercise.stage() != Stage::Done {
//!     match exercise.answer() {
//!         Some(mv) => exercise.attempt(mv, Duration::from_secs(5)),
//!         None => exercise.advance(),
//!     }
//! }
//! assert_eq!(exercise.grade(), Some(Grade::Right));
//! ```

mod make;
mod show;
#[cfg(test)]
mod tests;

use std::time::Duration;

use tabiya_ai::review::{Judgement, Verdict};
use tabiya_core::{Color, Move, Position, Shape};

pub use make::NoExercise;

use crate::mistake::Mistake;
use crate::moves::after;
use crate::puzzle::Puzzle;
use crate::schedule::{Grade, Item};

/// The points for a guess that is the master's move, or as good as any.
pub const FULL_POINTS: u32 = 3;
/// The plies of a punishment that the opponent plays.
const PUNISHMENT: usize = 3;

/// What an exercise is made of.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// Only its solution counts, or a mate.
    Puzzle(Puzzle),
    /// Any move about as good as the better one counts.
    Mistake(Box<Mistake>),
    /// A line of a repertoire's chapter. The repertoire's other moves count too.
    Line { chapter: String },
    /// A position from the user's file. If the file has no solution, the engine judges.
    Problem { title: String, has_solution: bool },
    /// A game whose moves are guessed for points.
    Guess { title: String },
}

/// What an exercise waits for.
#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    /// The next move plays itself.
    Replying,
    /// The user's move.
    Asking,
    /// The engine's verdict on a move in [`Exercise::question_position`], to learn the answer.
    Preparing(Move),
    /// The engine's verdict on the user's move, which stands on the board.
    Judging(Move),
    /// A wrong move stands on the board, with so many plies of its punishment.
    Wrong(Refutation, usize),
    /// A move stands on the board that is not wrong, but the line goes on with another.
    Aside(Move),
    /// The user is reading the comment on the move just made.
    Reading,
    Done,
}

/// What is wrong with a move.
#[derive(Clone, Debug, PartialEq)]
pub struct Refutation {
    pub mv: Move,
    pub punishment: Vec<Move>,
    /// It never gives the answer away. Empty if there is nothing to say.
    pub reason: String,
}

/// How much of the answer has been given away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    None,
    /// What to look for.
    Idea,
    /// Which piece moves.
    Piece,
    /// The whole move.
    Move,
}

/// A guess and what it scored.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub guessed: String,
    /// The move of the game.
    pub played: String,
    /// Out of [`FULL_POINTS`].
    pub points: u32,
    /// What is wrong with the guess, if anything.
    pub reason: String,
}

/// One move of the line.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    pub mv: Move,
    pub comment: String,
    pub shapes: Vec<Shape>,
    /// `None` if the move plays itself.
    pub question: Option<Question>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Question {
    /// What the answer is a review of.
    pub item: Option<Item>,
    /// The move is shown, and nothing is graded.
    pub is_taught: bool,
    /// Other moves that are right.
    pub also: Vec<Move>,
    /// Moves that are known to be wrong.
    pub refutations: Vec<Refutation>,
}

/// A line that the user plays one side of.
#[derive(Clone, Debug, PartialEq)]
pub struct Exercise {
    subject: Subject,
    start: Position,
    solver: Color,
    steps: Vec<Step>,
    /// How many of the steps have been played.
    at: usize,
    stage: Stage,
    hint: Hint,
    /// The step in hand has had its grade, which further tries do not change.
    is_graded: bool,
    /// The time taken over the move that is being judged.
    thought: Duration,
    /// The worst grade so far.
    grade: Option<Grade>,
    results: Vec<(Item, Grade)>,
    guesses: Vec<Guess>,
}

impl Exercise {
    /// The steps before `at` are on the board from the start.
    pub(crate) fn new(
        subject: Subject,
        start: Position,
        solver: Color,
        steps: Vec<Step>,
        at: usize,
    ) -> Self {
        let mut exercise = Self {
            subject,
            start,
            solver,
            steps,
            at,
            stage: Stage::Done,
            hint: Hint::None,
            is_graded: false,
            thought: Duration::ZERO,
            grade: None,
            results: Vec::new(),
            guesses: Vec::new(),
        };
        exercise.stage = exercise.next_stage();
        exercise
    }

    /// The user plays `mv` after thinking for `thought`. It is ignored unless it is legal and asked for.
    pub fn attempt(&mut self, mv: Move, thought: Duration) {
        let position = self.question_position();
        let (Some(answer), Some(question)) = (self.answer(), self.question()) else { return };
        let Ok(next) = position.play(mv) else { return };
        let is_also = question.also.contains(&mv);
        let refutation = question.refutations.iter().find(|known| known.mv == mv).cloned();
        self.thought = thought;
        match self.subject {
            Subject::Guess { .. } if mv == answer => self.guess(mv, FULL_POINTS, String::new()),
            _ if mv == answer && refutation.is_none() => self.accept(mv),
            Subject::Line { .. } if is_also => {
                self.succeed();
                (self.stage, self.hint) = (Stage::Aside(mv), Hint::Move);
            }
            Subject::Puzzle(_) | Subject::Mistake(_) | Subject::Problem { .. }
                if is_also || next.is_checkmate() =>
            {
                self.accept(mv);
            }
            Subject::Guess { .. }
            | Subject::Mistake(_)
            | Subject::Problem { has_solution: false, .. }
                if refutation.is_none() =>
            {
                self.stage = Stage::Judging(mv);
            }
            _ => self.refuse(refutation.unwrap_or_else(|| Refutation::bare(mv))),
        }
    }

    /// The move that waits for a verdict, in [`question_position`](Self::question_position).
    pub fn to_judge(&self) -> Option<Move> {
        match self.stage {
            Stage::Judging(mv) | Stage::Preparing(mv) => Some(mv),
            _ => None,
        }
    }

    /// The engine's verdict on [`to_judge`](Self::to_judge) has come.
    pub fn judged(&mut self, verdict: &Verdict) {
        let sentence = verdict.sentence.clone().unwrap_or_default();
        match (&self.stage, &self.subject) {
            (Stage::Preparing(_), _) => {
                self.steps[self.at].mv = verdict.best;
                self.stage = Stage::Asking;
            }
            (&Stage::Judging(mv), Subject::Guess { .. }) => {
                let points = match verdict.judgement {
                    None if verdict.about_as_good => FULL_POINTS,
                    None => 2,
                    Some(Judgement::Inaccuracy | Judgement::MissedMate) => 1,
                    Some(_) => 0,
                };
                self.guess(mv, points, sentence);
            }
            (&Stage::Judging(mv), _) if verdict.about_as_good => self.accept(mv),
            // A move that only misses something has no punishment to show.
            (&Stage::Judging(mv), _) if verdict.names_best_move || verdict.judgement.is_none() => {
                self.refuse(Refutation::bare(mv));
            }
            (&Stage::Judging(mv), _) => {
                self.refuse(Refutation::new(mv, &verdict.punishing_line, sentence));
            }
            _ => {}
        }
    }

    /// Goes on from a stage that waits for neither a move nor a verdict.
    pub fn advance(&mut self) {
        match &mut self.stage {
            Stage::Replying => self.step(),
            Stage::Reading => self.stage = self.next_stage(),
            Stage::Wrong(refutation, shown) if *shown < refutation.punishment.len() => *shown += 1,
            Stage::Aside(_) if matches!(self.subject, Subject::Guess { .. }) => self.step(),
            Stage::Wrong(..) | Stage::Aside(_) => self.stage = Stage::Asking,
            Stage::Asking | Stage::Preparing(_) | Stage::Judging(_) | Stage::Done => {}
        }
    }

    /// Takes back a move that is wrong or still being judged.
    pub fn take_back(&mut self) {
        if matches!(self.stage, Stage::Wrong(..) | Stage::Judging(_)) {
            self.stage = Stage::Asking;
        }
    }

    /// Gives away a little more of the answer. To be shown the whole move is to fail.
    pub fn give_hint(&mut self) {
        self.take_back();
        if self.stage != Stage::Asking || !self.has_hints() {
            return;
        }
        self.hint = match self.hint {
            Hint::None if self.idea().is_some() => Hint::Idea,
            Hint::None | Hint::Idea => Hint::Piece,
            Hint::Piece | Hint::Move => Hint::Move,
        };
        if self.hint == Hint::Move {
            self.record(Grade::Wrong);
        }
    }

    /// Plays the answer for the user, who has thereby failed.
    pub fn reveal(&mut self) {
        self.take_back();
        let Some(answer) = self.answer() else { return };
        if matches!(self.subject, Subject::Guess { .. }) {
            self.guess(answer, 0, String::new());
        } else {
            self.record(Grade::Wrong);
            self.step();
        }
    }

    /// The grades that items have got since the last call. A failure is there at once, so that
    /// leaving the exercise does not undo it.
    pub fn take_results(&mut self) -> Vec<(Item, Grade)> {
        std::mem::take(&mut self.results)
    }

    fn accept(&mut self, mv: Move) {
        if mv != self.steps[self.at].mv {
            // The rest of the line belongs to another move.
            self.steps.truncate(self.at + 1);
            let question = self.steps[self.at].question.take();
            self.steps[self.at] = Step { question, ..Step::played(mv) };
        }
        self.succeed();
        self.step();
    }

    fn refuse(&mut self, refutation: Refutation) {
        self.record(Grade::Wrong);
        self.stage = Stage::Wrong(refutation, 0);
    }

    fn guess(&mut self, mv: Move, points: u32, reason: String) {
        let (position, played) = (self.question_position(), self.steps[self.at].mv);
        let [guessed, played_san] = [mv, played].map(|mv| position.san(mv));
        self.guesses.push(Guess { guessed, played: played_san, points, reason });
        if mv == played { self.step() } else { self.stage = Stage::Aside(mv) }
    }

    fn succeed(&mut self) {
        let is_line = matches!(self.subject, Subject::Line { .. });
        let patience = Duration::from_secs(if is_line { 12 } else { 60 });
        self.record(match self.hint {
            Hint::None if self.thought <= patience => Grade::Right,
            Hint::None => Grade::Slow,
            _ => Grade::Hinted,
        });
    }

    /// Grades the step in hand. An item of several steps gets the worst of their grades, once.
    fn record(&mut self, grade: Grade) {
        let Some(question) = self.question().filter(|it| !it.is_taught && !self.is_graded) else {
            return;
        };
        let (item, earlier) = (question.item, self.grade);
        let worst = earlier.map_or(grade, |earlier| earlier.min(grade));
        let is_last = self.steps[self.at + 1..].iter().all(|step| step.question.is_none());
        let result = match self.subject {
            Subject::Line { .. } => Some(grade),
            _ => (earlier != Some(Grade::Wrong) && (is_last || grade == Grade::Wrong))
                .then_some(worst),
        };
        self.results.extend(item.zip(result));
        (self.grade, self.is_graded) = (Some(worst), true);
    }

    fn step(&mut self) {
        let step = &self.steps[self.at];
        let is_taught = step.question.as_ref().is_some_and(|question| question.is_taught);
        let has_notes = !step.comment.is_empty() || !step.shapes.is_empty();
        (self.at, self.hint, self.is_graded) = (self.at + 1, Hint::None, false);
        let is_read = is_taught && has_notes && self.at < self.steps.len();
        self.stage = if is_read { Stage::Reading } else { self.next_stage() };
    }

    fn next_stage(&self) -> Stage {
        match self.steps.get(self.at) {
            None => Stage::Done,
            Some(Step { question: None, .. }) => Stage::Replying,
            Some(_) => Stage::Asking,
        }
    }

    fn question(&self) -> Option<&Question> {
        self.steps.get(self.at)?.question.as_ref()
    }

    /// The position of the line itself, without a move that is being tried.
    pub fn question_position(&self) -> Position {
        after(&self.start, &self.line())
    }

    /// The moves that lead to [`question_position`](Self::question_position).
    pub fn line(&self) -> Vec<Move> {
        self.steps[..self.at].iter().map(|step| step.mv).collect()
    }
}

impl Step {
    pub(crate) fn played(mv: Move) -> Self {
        Self { mv, comment: String::new(), shapes: Vec::new(), question: None }
    }
}

impl Refutation {
    pub(crate) fn new(mv: Move, punishment: &[Move], reason: String) -> Self {
        Self { mv, punishment: punishment.iter().copied().take(PUNISHMENT).collect(), reason }
    }

    fn bare(mv: Move) -> Self {
        Self::new(mv, &[], String::new())
    }
}
