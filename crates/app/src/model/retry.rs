//! "Try again": one side's mistakes, one by one. Attempts and shapes stay out of the game.

use tabiya_ai::review::{Judged, Judgement, Summary};
use tabiya_core::{Color, Move, Notes, Position, Shape};

use super::Model;
use super::analysis::Aids;
use super::document::Step;
use super::edit::Edit;
use super::moves::{move_at, sound_of};
use super::search::{Ask, Question};

pub struct Retry {
    pub color: Color,
    pub mistakes: Vec<Judged>,
    /// Past the last mistake when all are done.
    pub index: usize,
    pub solved: usize,
    pub stage: Stage,
    /// What the user draws while thinking. The game's own shapes may give the answer away.
    sketch: Notes,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    Looking,
    Judging(Move),
    /// The move stays on the board, with what refutes it, until the user goes back.
    Wrong {
        mv: Move,
        reason: Option<String>,
        arrows: Vec<Shape>,
    },
    Solved(Move),
    Shown(Move),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RetryAction {
    Begin(Color),
    Again,
    ShowAnswer,
    Next,
    Close,
}

impl Retry {
    pub fn mistake(&self) -> Option<&Judged> {
        self.mistakes.get(self.index)
    }

    pub fn awaits_move(&self) -> bool {
        self.stage == Stage::Looking && self.mistake().is_some()
    }

    pub fn shapes(&self) -> &[Shape] {
        match &self.stage {
            Stage::Looking => &self.sketch.shapes,
            Stage::Wrong { arrows, .. } => arrows,
            Stage::Judging(_) | Stage::Solved(_) | Stage::Shown(_) => &[],
        }
    }

    /// The move that stands on the board.
    pub fn attempt(&self) -> Option<Move> {
        match self.stage {
            Stage::Looking => None,
            Stage::Judging(mv) | Stage::Wrong { mv, .. } | Stage::Solved(mv) | Stage::Shown(mv) => {
                Some(mv)
            }
        }
    }
}

/// The moves of `color` that are worth another try.
pub fn mistakes(summary: &Summary, color: Color) -> impl Iterator<Item = &Judged> {
    summary.judged.iter().filter(move |judged| {
        judged.color == color
            && judged.better.is_some()
            && matches!(
                judged.judgement,
                Judgement::Mistake | Judgement::Blunder | Judgement::MissedMate
            )
    })
}

impl Model {
    /// The position on the board and the move that led to it.
    pub fn shown(&self) -> (Position, Option<Move>) {
        let node = self.document.node();
        match self.retry.as_ref().and_then(Retry::attempt) {
            Some(mv) => (node.position().play_unchecked(mv), Some(mv)),
            None => (*node.position(), node.mv()),
        }
    }

    pub(super) fn retry_action(&mut self, action: RetryAction) {
        match (action, &mut self.retry) {
            (RetryAction::Begin(color), _) => self.begin_retry(color),
            (RetryAction::Again, Some(retry)) => retry.stage = Stage::Looking,
            (RetryAction::ShowAnswer, Some(retry)) => {
                if let Some(better) = retry.mistake().and_then(|mistake| mistake.better) {
                    retry.stage = Stage::Shown(better);
                }
            }
            (RetryAction::Next, Some(retry)) => {
                retry.index = retry.mistakes.len().min(retry.index + 1);
                (retry.stage, retry.sketch) = (Stage::Looking, Notes::default());
                self.go_to_mistake();
            }
            (RetryAction::Close, _) | (_, None) => self.retry = None,
        }
    }

    /// Shapes are a way to think about the exercise; any other edit ends it.
    pub(super) fn sketch_or_edit(&mut self, edit: Edit) {
        match (edit, &mut self.retry) {
            (Edit::Shape(shape), Some(retry)) => retry.sketch.toggle_shape(shape),
            (Edit::ClearShapes, Some(retry)) => retry.sketch.shapes.clear(),
            (edit, _) => {
                self.retry = None;
                self.edit(edit);
            }
        }
    }

    fn begin_retry(&mut self, color: Color) {
        let Some(summary) = Summary::of(self.document.game()).filter(|_| self.can_review()) else {
            return;
        };
        let mistakes = mistakes(&summary, color).copied().collect();
        self.stop_playing();
        self.reviewing = None;
        self.aids = Aids::default();
        self.bottom = color;
        let (stage, sketch) = (Stage::Looking, Notes::default());
        self.retry = Some(Retry { color, mistakes, index: 0, solved: 0, stage, sketch });
        self.go_to_mistake();
    }

    fn go_to_mistake(&mut self) {
        let mistake = self.retry.as_ref().and_then(Retry::mistake);
        if let Some(before) =
            mistake.and_then(|mistake| self.document.game()[mistake.node].parent())
        {
            self.document.step(Step::To(before));
        }
    }

    pub(super) fn attempt(&mut self, mv: Move) {
        self.sound(sound_of(self.document.position(), mv));
        let Some(retry) = &mut self.retry else { return };
        let Some(mistake) = retry.mistake() else { return };
        if mistake.better == Some(mv) {
            retry.solved += 1;
            retry.stage = Stage::Solved(mv);
        } else if move_at(self.document.game(), mistake.node).is_some_and(|(_, made)| made == mv) {
            let reason = Some("That is the move of the game.".into());
            retry.stage = Stage::Wrong { mv, reason, arrows: Vec::new() };
        } else {
            retry.stage = Stage::Judging(mv);
        }
    }

    pub(super) fn retry_question(&self) -> Option<Question> {
        let Stage::Judging(mv) = self.retry.as_ref()?.stage else { return None };
        Some(Question::at(self.document.game(), self.document.cursor(), Ask::Judge(mv)))
    }

    pub(super) fn judge_attempt(&mut self) {
        let (Some(retry), Some(verdict)) = (&mut self.retry, self.searches.verdict()) else {
            return;
        };
        let Stage::Judging(mv) = retry.stage else { return };
        retry.solved += usize::from(verdict.about_as_good);
        retry.stage = if verdict.about_as_good {
            Stage::Solved(mv)
        } else if verdict.names_best_move {
            Stage::Wrong { mv, reason: None, arrows: Vec::new() }
        } else {
            Stage::Wrong { mv, reason: verdict.sentence.clone(), arrows: verdict.arrows.clone() }
        };
    }
}
