//! Reviewing the game of an analysis board, and playing its lines through.

use std::time::Duration;

use tabiya_ai::review::{Depth, Review};
use tabiya_core::NodeId;

use super::scoresheet::Scoresheet;
use super::{Board, Mode};
use crate::model::Action;
use crate::model::document::Step;
use crate::model::env::Env;
use crate::model::message::Announcement;
use crate::model::my_games::{Entry, MyGamesAction, Overwrite};
use crate::model::search::{Answer, Ask, Lane, Question};
use crate::model::training::TrainingAction;

/// Between the moves of a line that is played through.
const PACE: Duration = Duration::from_millis(900);

#[derive(Default)]
pub(super) struct Analysis {
    reviewing: Option<Depth>,
    /// When the line being shown goes on.
    next_move: Option<Duration>,
    pub scoresheet: Scoresheet,
}

impl Analysis {
    pub fn deadline(&self) -> Option<Duration> {
        self.next_move
    }
}

impl Board {
    /// A game that is being played must end first.
    pub fn can_review(&self) -> bool {
        self.document.has_moves() && self.unfinished().is_none() && self.exercise().is_none()
    }

    fn reviewing(&self) -> Option<Depth> {
        if let Mode::Analysis(analysis) = &self.mode { analysis.reviewing } else { None }
    }

    pub(super) fn set_reviewing(&mut self, depth: Option<Depth>) {
        if let Mode::Analysis(analysis) = &mut self.mode {
            analysis.reviewing = depth;
        }
    }

    pub(super) fn review_question(&self, env: &Env) -> Option<Question> {
        let ask = Ask::Review { depth: self.reviewing()?, engine: env.settings.analyst() };
        Some(Question::at(self.document.game(), self.document.main_end(), ask))
    }

    /// How far the running review has come, from 0 to 1.
    pub fn review_progress(&self) -> Option<f32> {
        self.reviewing().map(|_| match self.searches.answer(Lane::Review) {
            Some(&Answer::Reviewing { done, total }) => done as f32 / total.max(1) as f32,
            _ => 0.0,
        })
    }

    /// The review of one of "My games" is stored at once, unless other edits would go with it.
    pub(super) fn reviewed(&mut self, review: &Review, env: &mut Env) {
        self.set_reviewing(None);
        let was_stored = self.document.matches(self.document.kept());
        self.change(env, |game| review.apply(game));
        if was_stored {
            let entry = Entry::of(&self.document, Overwrite::Always);
            env.then(Action::MyGames(MyGamesAction::Keep(entry)));
        } else if self.document.kept().is_none() {
            self.keep(env);
        }
        let (game, file) = (self.document.snapshot().game, self.document.path().map(Into::into));
        env.then(Action::Training(TrainingAction::Reviewed(game, file)));
        env.announce(Announcement::ReviewReady);
    }

    pub(super) fn show_line(&mut self, first: NodeId, env: &mut Env) {
        if let Mode::Analysis(analysis) = &mut self.mode
            && let Some(before) = self.document.game().get(first).and_then(|node| node.parent())
        {
            analysis.next_move = Some(env.now + PACE / 2);
            // Coming from the line's first move makes it the one that a step forward enters.
            self.document.step(Step::To(first));
            self.document.step(Step::To(before));
        }
    }

    pub(super) fn stop_showing_line(&mut self) {
        if let Mode::Analysis(analysis) = &mut self.mode {
            analysis.next_move = None;
        }
    }

    pub(super) fn advance_line(&mut self, env: &mut Env) {
        if let Mode::Analysis(analysis) = &mut self.mode
            && analysis.next_move.is_some_and(|due| due <= env.now)
        {
            analysis.next_move = self.document.next().map(|_| env.now + PACE);
            self.look(Step::Forward, env);
        }
    }
}
