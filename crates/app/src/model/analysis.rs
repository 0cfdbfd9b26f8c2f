//! The engine's help: live lines, the threat, hints and the review.

use tabiya_ai::Report;
use tabiya_ai::review::{Depth, Review};
use tabiya_core::{Game, Move};

use super::Model;
use super::moves::Hand;
use super::search::{Answer, Ask, Lane, Question};
use super::settings::EngineSpec;

/// The help that is switched on. A new game switches it all off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aids {
    pub lines: bool,
    pub threat: bool,
    /// Who controls each square, and which pieces hang.
    pub control: bool,
    pub hint: Option<Hint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aid {
    Lines,
    Threat,
    Control,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Piece,
    Move,
}

impl Model {
    pub(super) fn toggle(&mut self, aid: Aid) {
        let on = match aid {
            Aid::Lines => &mut self.aids.lines,
            Aid::Threat => &mut self.aids.threat,
            Aid::Control => &mut self.aids.control,
        };
        *on = !*on;
        self.retry = None;
        if self.aids.lines && self.unfinished().is_none() {
            self.stop_playing();
        }
    }

    pub(super) fn hint(&mut self) {
        if self.hand() == Hand::Move {
            self.aids.hint = Some(if self.aids.hint.is_some() { Hint::Move } else { Hint::Piece });
        }
    }

    /// Any help in a game takes it out of the rating.
    pub(super) fn note_assistance(&mut self) {
        if let Some(play) = &mut self.play {
            play.rated &= self.aids == Aids::default() && !self.settings.show_thinking;
        }
    }

    pub fn analyst(&self) -> Option<EngineSpec> {
        self.settings.analyst.as_deref().map(|path| self.settings.engine(path))
    }

    /// The live lines, which are always those of the position at the cursor.
    pub fn lines(&self) -> Option<&Report> {
        self.searches.report(Lane::Analysis).filter(|report| !report.lines.is_empty())
    }

    /// What the other side would play if it were its turn.
    pub fn threat(&self) -> Option<Move> {
        self.searches.report(Lane::Threat)?.best_move()
    }

    pub fn hinted_move(&self) -> Option<(Hint, Move)> {
        let known = self.retry.as_ref().and_then(|retry| retry.mistake()?.better);
        Some((self.aids.hint?, known.or_else(|| self.searches.report(Lane::Hint)?.best_move())?))
    }

    pub(super) fn play_best_move(&mut self) {
        if let Some(mv) = self.lines().and_then(Report::best_move) {
            self.make_move(mv);
        }
    }

    fn about_the_board(&self, ask: Ask) -> Option<Question> {
        let can_move = !self.document.position().legal_moves().is_empty();
        can_move.then(|| Question::at(self.document.game(), self.document.cursor(), ask))
    }

    pub(super) fn analysis_question(&self) -> Option<Question> {
        // A review gets every core.
        if !self.aids.lines || self.reviewing.is_some() {
            return None;
        }
        self.about_the_board(Ask::Lines { engine: self.analyst(), count: self.settings.lines })
    }

    pub(super) fn threat_question(&self) -> Option<Question> {
        let start = self.document.position().pass().filter(|_| self.aids.threat)?;
        let chess960 = self.document.game().is_chess960();
        Some(Question { ask: Ask::Best, start, moves: Vec::new(), chess960 })
    }

    pub(super) fn hint_question(&self) -> Option<Question> {
        self.aids.hint.and_then(|_| self.about_the_board(Ask::Best))
    }

    /// A review takes the game to the analysis board, so one being played must end first.
    pub fn can_review(&self) -> bool {
        self.document.has_moves() && self.unfinished().is_none()
    }

    pub(super) fn review(&mut self, depth: Depth) {
        if self.can_review() {
            self.stop_playing();
            self.retry = None;
            self.reviewing = Some(depth);
        }
    }

    pub(super) fn review_question(&self) -> Option<Question> {
        let ask = Ask::Review { depth: self.reviewing?, engine: self.analyst() };
        Some(Question::at(self.document.game(), self.document.main_end(), ask))
    }

    /// How far the running review has come, from 0 to 1.
    pub fn review_progress(&self) -> Option<f32> {
        self.reviewing.map(|_| match self.searches.answer(Lane::Review) {
            Some(&Answer::Reviewing { done, total }) => done as f32 / total.max(1) as f32,
            _ => 0.0,
        })
    }

    pub(super) fn reviewed(&mut self, review: &Review) {
        self.reviewing = None;
        self.document.edit(|game: &mut Game| review.apply(game));
        if self.document.played {
            self.keeper.keep_soon();
        }
        self.announcement = "The review is ready".into();
    }
}
