//! A board with an exercise on it: one that Train has set, or "Try again" at a game's mistakes.
//! Attempts and shapes stay out of the board's game.

use std::time::Duration;

use tabiya_ai::review::{Finding, Judged, Judgement, Summary};
use tabiya_core::{Color, Game, Move, NodeId, Notes, Position, Shape};
use tabiya_study::exercise::{Exercise, Refutation, Stage, Subject};
use tabiya_study::mistake::{GameLink, Mistake};
use tabiya_study::moves::after;
use tabiya_study::schedule::Grade;

use super::aids::Aids;
use super::edit::Edit;
use super::{Board, Mode};
use crate::model::Action;
use crate::model::document::{Document, Step};
use crate::model::env::Env;
use crate::model::message::Announcement;
use crate::model::moves::sound_of;
use crate::model::search::{Ask, Question};
use crate::model::training::TrainingAction;

/// How long a finished exercise stays on the board if the next one comes by itself.
const PAUSE_AFTER: Duration = Duration::from_millis(900);

pub struct Solving {
    exercise: Exercise,
    series: Series,
    /// When the exercise came to its present stage.
    since: Duration,
    /// The last wrong try at the move in hand.
    wrong: Option<Refutation>,
    /// What the user draws while thinking.
    sketch: Notes,
}

/// What sets the next exercise.
enum Series {
    Retry(Retry),
    /// `is_brisk`: a success is followed by the next exercise unasked.
    Training {
        is_brisk: bool,
    },
}

/// One side's mistakes in the board's game.
pub struct Retry {
    mistakes: Vec<(NodeId, Mistake)>,
    index: usize,
    /// The side at the bottom and the help that was on, to be put back afterwards.
    before: (Color, Aids),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExerciseAction {
    /// "Try again" with this side's mistakes, from that move's on if one is given.
    Begin(Color, Option<NodeId>),
    ShowAnswer,
    /// Past a comment, a wrong move or the end.
    GoOn,
    /// To the next exercise, finished or not.
    Next,
    Close,
}

impl Retry {
    /// The number of the mistake in hand, from 1, and how many there are.
    pub fn place(&self) -> (usize, usize) {
        (self.index + 1, self.mistakes.len())
    }
}

impl Solving {
    fn new(exercise: Exercise, series: Series, now: Duration) -> Box<Solving> {
        Box::new(Solving { exercise, series, since: now, wrong: None, sketch: Notes::default() })
    }

    pub fn exercise(&self) -> &Exercise {
        &self.exercise
    }

    pub fn retry(&self) -> Option<&Retry> {
        if let Series::Retry(retry) = &self.series { Some(retry) } else { None }
    }

    pub fn wrong(&self) -> Option<&Refutation> {
        self.wrong.as_ref()
    }

    pub fn awaits_move(&self) -> bool {
        *self.exercise.stage() == Stage::Asking
    }

    /// Whether it stands still until the user says to go on.
    pub fn awaits_word(&self) -> bool {
        matches!(self.exercise.stage(), Stage::Wrong(..) | Stage::Reading | Stage::Done)
    }

    /// The mistake that the user is trying to better, while its position is on the board.
    pub fn move_to_avoid(&self) -> Option<Move> {
        match self.exercise.subject() {
            Subject::Mistake(mistake) if self.awaits_move() => Some(mistake.played()),
            _ => None,
        }
    }

    /// The position on the board and the move that led to it.
    pub(super) fn shown(&self) -> (Position, Option<Move>) {
        (self.exercise.position(), self.exercise.moves().pop())
    }

    pub fn shapes(&self) -> Vec<Shape> {
        [&self.exercise.shapes(), self.sketched()].concat()
    }

    pub(super) fn sketched(&self) -> &[Shape] {
        &self.sketch.shapes
    }

    /// Shapes are a way to think about the exercise. No other edit reaches the game.
    pub(super) fn sketch(&mut self, edit: &Edit) {
        match *edit {
            Edit::Shape(shape) => self.sketch.toggle_shape(shape),
            Edit::ClearShapes | Edit::ClearDrawn => self.sketch.shapes.clear(),
            _ => {}
        }
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        let moves_on = matches!(self.series, Series::Training { is_brisk: true })
            && *self.exercise.stage() == Stage::Done
            && self.exercise.grade().is_some_and(Grade::is_success);
        Some(self.since + self.exercise.pause().or(moves_on.then_some(PAUSE_AFTER))?)
    }

    /// Changes the exercise, and lets the user hear what that does on the board.
    fn change(&mut self, env: &mut Env, change: impl FnOnce(&mut Exercise)) {
        let (stage, moves) = (self.exercise.stage().clone(), self.exercise.moves());
        let line = self.exercise.line();
        change(&mut self.exercise);
        let now_moves = self.exercise.moves();
        if (&stage, &moves) != (self.exercise.stage(), &now_moves) {
            self.since = env.now;
            self.sketch.shapes.clear();
        }
        match self.exercise.stage() {
            Stage::Wrong(refutation, _) => self.wrong = Some(refutation.clone()),
            Stage::Asking if line == self.exercise.line() => {}
            _ => self.wrong = None,
        }
        if let Some((&mv, earlier)) = now_moves.split_last().filter(|_| now_moves != moves)
            && now_moves.len() > line.len()
        {
            let before = after(self.exercise.start(), earlier);
            env.sound(sound_of(&before, mv));
            env.announce(Announcement::Move(Box::new(before), mv, None));
        }
    }
}

/// Whether a judged move is worth another try whenever its side's mistakes are gone through.
pub fn is_mistake(judged: &Judged) -> bool {
    matches!(judged.judgement, Judgement::Mistake | Judgement::Blunder | Judgement::MissedMate)
}

impl Board {
    /// A board for Train, facing the solver.
    pub(in crate::model) fn solving(exercise: Exercise, is_brisk: bool, env: &mut Env) -> Board {
        let document = Document::new(Game::new(*exercise.start()), &mut env.random);
        let mut board = Board::new(document, exercise.solver());
        board.mode = Mode::Exercise(Solving::new(exercise, Series::Training { is_brisk }, env.now));
        board
    }

    pub(in crate::model) fn exercise_mut(&mut self) -> Option<&mut Exercise> {
        if let Mode::Exercise(solving) = &mut self.mode {
            Some(&mut solving.exercise)
        } else {
            None
        }
    }

    pub(super) fn change_exercise(&mut self, env: &mut Env, change: impl FnOnce(&mut Exercise)) {
        if let Mode::Exercise(solving) = &mut self.mode {
            solving.change(env, change);
        }
    }

    pub(super) fn exercise_action(&mut self, action: ExerciseAction, env: &mut Env) {
        let stage = self.exercise().map(|solving| solving.exercise.stage());
        match (action, stage) {
            (ExerciseAction::Begin(color, first), _) => self.begin_retry(color, first, env),
            (ExerciseAction::ShowAnswer, _) => self.change_exercise(env, Exercise::reveal),
            (ExerciseAction::GoOn, Some(Stage::Done)) | (ExerciseAction::Next, _) => {
                self.next_exercise(env);
            }
            (ExerciseAction::GoOn, _) => self.change_exercise(env, Exercise::advance),
            (ExerciseAction::Close, _) => self.close_exercise(env),
        }
    }

    fn begin_retry(&mut self, color: Color, first: Option<NodeId>, env: &Env) {
        let game = self.document.game();
        let Some(summary) = Summary::of(game).filter(|_| self.is_analysis()) else {
            return;
        };
        let (link, is_first) = (GameLink::new(game, None), |it: &Judged| Some(it.node) == first);
        let onward = summary.judged.iter().skip_while(|it| first.is_some() && !is_first(it));
        let mistakes: Vec<_> = onward
            .filter(|it| it.color == color && (is_mistake(it) || is_first(it)))
            .filter_map(|it| Some((it.node, Mistake::of(game, Finding::of(game, it)?, &link)?)))
            .collect();
        if !mistakes.is_empty() {
            let before = (self.bottom, std::mem::take(&mut self.aids));
            self.bottom = color;
            self.set_retry(Retry { mistakes, index: 0, before }, env);
        }
    }

    fn set_retry(&mut self, retry: Retry, env: &Env) {
        let (node, mistake) = retry.mistakes[retry.index].clone();
        self.document.step(Step::To(node));
        self.document.step(Step::Back);
        // The user has just seen the move that led there.
        let mut exercise = Exercise::mistake(mistake);
        exercise.advance();
        self.mode = Mode::Exercise(Solving::new(exercise, Series::Retry(retry), env.now));
    }

    fn next_exercise(&mut self, env: &mut Env) {
        let Mode::Exercise(solving) = &mut self.mode else { return };
        match &mut solving.series {
            Series::Training { .. } => env.then(Action::Training(TrainingAction::Next)),
            Series::Retry(Retry { mistakes, index, before }) if *index + 1 < mistakes.len() => {
                let (mistakes, index, before) = (std::mem::take(mistakes), *index + 1, *before);
                self.set_retry(Retry { mistakes, index, before }, env);
            }
            Series::Retry(_) => self.close_exercise(env),
        }
    }

    pub(super) fn close_exercise(&mut self, env: &mut Env) {
        let Mode::Exercise(solving) = &self.mode else { return };
        match &solving.series {
            Series::Training { .. } => env.then(Action::Training(TrainingAction::Stop)),
            Series::Retry(retry) => {
                (self.bottom, self.aids) = retry.before;
                self.document.step(Step::To(retry.mistakes[retry.index].0));
                self.mode = Mode::Analysis(Default::default());
            }
        }
    }

    pub(super) fn attempt(&mut self, mv: Move, env: &mut Env) {
        let Some(solving) = self.exercise() else { return };
        let thought = env.now.saturating_sub(solving.since);
        self.change_exercise(env, |exercise| exercise.attempt(mv, thought));
    }

    pub(super) fn exercise_question(&self) -> Option<Question> {
        let exercise = &self.exercise()?.exercise;
        Some(Question {
            ask: Ask::Judge(exercise.to_judge()?),
            start: *exercise.start(),
            moves: exercise.line(),
            chess960: self.document.game().is_chess960(),
        })
    }

    /// Acts on the engine's verdict, and plays what plays itself when its time has come.
    pub(super) fn advance_exercise(&mut self, env: &mut Env) {
        let Mode::Exercise(solving) = &mut self.mode else { return };
        if let Some(verdict) = self.searches.verdict() {
            solving.change(env, |exercise| exercise.judged(verdict));
        } else if solving.deadline().is_some_and(|due| due <= env.now) {
            self.exercise_action(ExerciseAction::GoOn, env);
        }
    }
}
