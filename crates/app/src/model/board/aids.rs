//! The engine's help: live lines, the threat and hints.

use tabiya_ai::Report;
use tabiya_core::Move;

use super::moves::Hand;
use super::{Board, BoardAction};
use crate::model::env::Env;
use crate::model::search::{Ask, Lane, Question};

/// The help that is switched on.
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

impl Board {
    pub(super) fn toggle(&mut self, aid: Aid) {
        let on = match aid {
            _ if self.exercise().is_some() || self.editor().is_some() => return,
            Aid::Lines => &mut self.aids.lines,
            Aid::Threat => &mut self.aids.threat,
            Aid::Control => &mut self.aids.control,
        };
        *on = !*on;
    }

    pub(super) fn hint(&mut self, env: &Env) {
        if self.hand(&env.settings) == Hand::Move {
            self.aids.hint = Some(if self.aids.hint.is_some() { Hint::Move } else { Hint::Piece });
        }
    }

    /// Any help in a game takes it out of the rating.
    pub(super) fn note_assistance(&mut self, env: &Env) {
        let unaided = self.aids == Aids::default() && !env.settings.show_thinking;
        if let Some(play) = self.play_mut() {
            play.rated &= unaided;
        }
    }

    /// Holds `action` back for the user's word if it would unrate a game under way. Asking for the
    /// same again is that word.
    pub(super) fn asks_before_unrating(&mut self, action: &BoardAction) -> bool {
        use BoardAction::{AnswerUnrating, Hint, SwitchOpponent, TakeBack, Toggle};
        let unrates =
            matches!(action, Hint | Toggle(_) | TakeBack | SwitchOpponent) && !self.is_untouched();
        let Some(play) = self.play_mut().filter(|_| !matches!(action, AnswerUnrating(_))) else {
            return false;
        };
        let is_repeated = play.unrating.take().as_ref() == Some(action);
        play.unrating = (unrates && play.rated && !is_repeated).then(|| action.clone());
        play.unrating.is_some()
    }

    pub(super) fn answer_unrating(&mut self, yes: bool, env: &mut Env) {
        if let Some(action) = self.play_mut().and_then(|play| play.unrating.take()).filter(|_| yes)
        {
            self.apply(action, env);
        }
    }

    /// The live lines, which are always those of the position at the cursor.
    pub fn lines(&self) -> Option<&Report> {
        let exact = self.solution().map(|(_, lines)| lines);
        exact.or(self.searches.report(Lane::Analysis)).filter(|report| !report.lines.is_empty())
    }

    /// What the other side would play if it were its turn.
    pub fn threat(&self) -> Option<Move> {
        self.searches.report(Lane::Threat)?.best_move()
    }

    pub fn hinted_move(&self) -> Option<(Hint, Move)> {
        Some((self.aids.hint?, self.searches.report(Lane::Hint)?.best_move()?))
    }

    pub(super) fn play_best_move(&mut self, env: &mut Env) {
        if let Some(mv) = self.lines().and_then(Report::best_move) {
            self.make_move(mv, env);
        }
    }

    fn about_the_board(&self, ask: Ask) -> Option<Question> {
        let can_move = !self.document.position().legal_moves().is_empty();
        can_move.then(|| Question::at(self.document.game(), self.document.cursor(), ask))
    }

    pub(super) fn analysis_question(&self, env: &Env) -> Option<Question> {
        // A review gets every core.
        if !self.aids.lines || self.review_progress().is_some() || self.is_exact() {
            return None;
        }
        self.about_the_board(Ask::Lines {
            engine: env.settings.analyst(),
            count: env.settings.lines,
        })
    }

    pub(super) fn threat_question(&self) -> Option<Question> {
        let start = self.document.position().pass().filter(|_| self.aids.threat)?;
        let chess960 = self.document.game().is_chess960();
        Some(Question { ask: Ask::Best, start, moves: Vec::new(), chess960 })
    }

    pub(super) fn hint_question(&self) -> Option<Question> {
        self.aids.hint.and_then(|_| self.about_the_board(Ask::Best))
    }
}
