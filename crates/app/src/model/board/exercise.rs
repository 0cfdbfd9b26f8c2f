//! "Try again": one side's mistakes, one by one. Attempts and shapes stay out of the game.

use std::time::Duration;

use tabiya_ai::review::{Judged, Judgement, Summary};
use tabiya_core::{Color, Move, NodeId, Notes, Shape};

use super::aids::Aids;
use super::edit::Edit;
use super::{Board, Mode};
use crate::model::document::Step;
use crate::model::env::Env;
use crate::model::moves::sound_of;
use crate::model::search::{Ask, Question};

/// How long a wrong move stays on the board, with what refutes it.
const WRONG_MOVE_STAYS: Duration = Duration::from_millis(1500);

pub struct Exercise {
    pub color: Color,
    pub mistakes: Vec<Judged>,
    /// Past the last mistake when all are done.
    pub index: usize,
    pub solved: usize,
    pub stage: Stage,
    /// The last wrong try at this mistake.
    pub wrong: Option<Wrong>,
    /// What the user draws while thinking. The game's own shapes may give the answer away.
    sketch: Notes,
    /// The side at the bottom and the help that was on, to be put back afterwards.
    before: (Color, Aids),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Looking,
    Judging(Move),
    Refuted { mv: Move, until: Duration },
    Solved(Move),
    Shown(Move),
}

pub struct Wrong {
    pub mv: Move,
    pub was_played: bool,
    /// In the review's words, unless those would give the answer away.
    pub reason: Option<String>,
    arrows: Vec<Shape>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExerciseAction {
    /// With this side's mistakes, from that move's on if one is given.
    Begin(Color, Option<NodeId>),
    ShowAnswer,
    Next,
    Close,
}

impl Exercise {
    pub fn mistake(&self) -> Option<&Judged> {
        self.mistakes.get(self.index)
    }

    pub fn awaits_move(&self) -> bool {
        self.stage == Stage::Looking && self.mistake().is_some()
    }

    pub fn shapes(&self) -> &[Shape] {
        match (self.stage, &self.wrong) {
            (Stage::Refuted { .. }, Some(wrong)) => &wrong.arrows,
            _ => self.sketched(),
        }
    }

    pub(super) fn sketched(&self) -> &[Shape] {
        if self.stage == Stage::Looking { &self.sketch.shapes } else { &[] }
    }

    /// Shapes are a way to think about the exercise. No other edit reaches the game.
    pub(super) fn sketch(&mut self, edit: &Edit) {
        match *edit {
            Edit::Shape(shape) => self.sketch.toggle_shape(shape),
            Edit::ClearShapes | Edit::ClearDrawn => self.sketch.shapes.clear(),
            _ => {}
        }
    }

    /// The move that stands on the board.
    pub fn attempt(&self) -> Option<Move> {
        match self.stage {
            Stage::Looking => None,
            Stage::Judging(mv)
            | Stage::Refuted { mv, .. }
            | Stage::Solved(mv)
            | Stage::Shown(mv) => Some(mv),
        }
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        if let Stage::Refuted { until, .. } = self.stage { Some(until) } else { None }
    }

    fn accept(&mut self, mv: Move) {
        self.solved += 1;
        self.stage = Stage::Solved(mv);
    }

    fn refute(&mut self, wrong: Wrong, now: Duration) {
        self.stage = Stage::Refuted { mv: wrong.mv, until: now + WRONG_MOVE_STAYS };
        self.wrong = Some(wrong);
    }
}

/// Whether a judged move is worth another try whenever its side's mistakes are gone through.
pub fn is_mistake(judged: &Judged) -> bool {
    matches!(judged.judgement, Judgement::Mistake | Judgement::Blunder | Judgement::MissedMate)
}

impl Board {
    pub(super) fn exercise_action(&mut self, action: ExerciseAction) {
        match (action, &mut self.mode) {
            (ExerciseAction::Begin(color, first), Mode::Analysis(_)) => {
                self.begin_exercise(color, first)
            }
            (ExerciseAction::ShowAnswer, Mode::Exercise(exercise)) => {
                if let Some(better) = exercise.mistake().and_then(|mistake| mistake.better) {
                    exercise.stage = Stage::Shown(better);
                }
            }
            (ExerciseAction::Next, Mode::Exercise(exercise)) => {
                exercise.index = exercise.mistakes.len().min(exercise.index + 1);
                (exercise.stage, exercise.wrong) = (Stage::Looking, None);
                exercise.sketch = Notes::default();
                self.go_to_mistake();
            }
            (ExerciseAction::Close, _) => self.close_exercise(),
            _ => {}
        }
    }

    fn begin_exercise(&mut self, color: Color, first: Option<NodeId>) {
        let Some(summary) = Summary::of(self.document.game()) else { return };
        let is_first = |judged: &Judged| Some(judged.node) == first;
        let onward = summary.judged.into_iter().skip_while(|it| first.is_some() && !is_first(it));
        let wanted = |it: &Judged| {
            it.color == color && it.better.is_some() && (is_mistake(it) || is_first(it))
        };
        let before = (std::mem::replace(&mut self.bottom, color), std::mem::take(&mut self.aids));
        self.mode = Mode::Exercise(Exercise {
            color,
            mistakes: onward.filter(wanted).collect(),
            index: 0,
            solved: 0,
            stage: Stage::Looking,
            wrong: None,
            sketch: Notes::default(),
            before,
        });
        self.go_to_mistake();
    }

    pub(super) fn close_exercise(&mut self) {
        let Mode::Exercise(exercise) = &self.mode else { return };
        (self.bottom, self.aids) = exercise.before;
        if let Some(mistake) = exercise.mistake().or(exercise.mistakes.last()) {
            self.document.step(Step::To(mistake.node));
        }
        self.mode = Mode::Analysis(Default::default());
    }

    fn go_to_mistake(&mut self) {
        let mistake = self.exercise().and_then(Exercise::mistake);
        if let Some(before) = mistake.and_then(|it| self.document.game()[it.node].parent()) {
            self.document.step(Step::To(before));
        }
    }

    pub(super) fn attempt(&mut self, mv: Move, env: &mut Env) {
        env.sound(sound_of(self.document.position(), mv));
        let Mode::Exercise(exercise) = &mut self.mode else { return };
        let Some(mistake) = exercise.mistake() else { return };
        if mistake.better == Some(mv) {
            exercise.accept(mv);
        } else if self.document.game()[mistake.node].mv() == Some(mv) {
            exercise
                .refute(Wrong { mv, was_played: true, reason: None, arrows: Vec::new() }, env.now);
        } else {
            exercise.stage = Stage::Judging(mv);
        }
    }

    pub(super) fn exercise_question(&self) -> Option<Question> {
        let Stage::Judging(mv) = self.exercise()?.stage else { return None };
        Some(Question::at(self.document.game(), self.document.cursor(), Ask::Judge(mv)))
    }

    /// Acts on the engine's verdict, and takes a wrong move back when its time is up.
    pub(super) fn advance_exercise(&mut self, env: &Env) {
        let Mode::Exercise(exercise) = &mut self.mode else { return };
        match (exercise.stage, self.searches.verdict()) {
            (Stage::Refuted { until, .. }, _) if until <= env.now => {
                exercise.stage = Stage::Looking
            }
            (Stage::Judging(mv), Some(verdict)) if verdict.about_as_good => exercise.accept(mv),
            (Stage::Judging(mv), Some(verdict)) => {
                let (reason, arrows) = match verdict.names_best_move {
                    true => (None, Vec::new()),
                    false => (verdict.sentence.clone(), verdict.arrows.clone()),
                };
                exercise.refute(Wrong { mv, was_played: false, reason, arrows }, env.now);
            }
            _ => {}
        }
    }
}
