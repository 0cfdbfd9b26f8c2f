//! Making moves on a board, and stepping through them.

use tabiya_core::{Move, NodeId};

use super::play::Phase;
use super::{Board, Mode};
use crate::model::document::Step;
use crate::model::env::Env;
use crate::model::message::Announcement;
use crate::model::moves::{Gesture, move_at, sound_of};
use crate::model::settings::Settings;

/// What the user may do with the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    Still,
    Move,
    Premove,
}

impl Board {
    pub fn hand(&self, settings: &Settings) -> Hand {
        let play = match &self.mode {
            Mode::Exercise(exercise) if exercise.awaits_move() => return Hand::Move,
            Mode::Endgame(endgame) if endgame.awaits_move() => return Hand::Move,
            Mode::Exercise(_) | Mode::Endgame(_) | Mode::Setup(_) | Mode::Diagram(_) => {
                return Hand::Still;
            }
            Mode::Play(play) if !play.is_final() => play,
            Mode::Play(_) | Mode::Analysis(_) => return Hand::Move,
        };
        let turn = self.document.position().turn();
        if play.phase == Phase::Paused
            || play.live != self.document.cursor()
            || self.ending(play.live, settings).is_some()
        {
            Hand::Still
        } else if play.terms.is_person(turn) {
            Hand::Move
        } else if play.terms.is_person(!turn) && !play.is_over() && settings.premoves {
            Hand::Premove
        } else {
            Hand::Still
        }
    }

    pub(super) fn gesture(&mut self, gesture: Gesture, env: &mut Env) {
        if self.hand(&env.settings) == Hand::Premove {
            self.set_premove(Some(gesture));
        } else if let Some(mv) = gesture.resolve(&self.shown().0) {
            self.make_move(mv, env);
        }
    }

    pub(super) fn set_premove(&mut self, premove: Option<Gesture>) {
        if let Mode::Play(play) = &mut self.mode {
            play.premove = premove;
        }
    }

    pub(super) fn make_move(&mut self, mv: Move, env: &mut Env) {
        if self.hand(&env.settings) != Hand::Move || !self.shown().0.is_legal(mv) {
            return;
        }
        match self.mode {
            Mode::Exercise(_) => self.attempt(mv, env),
            Mode::Play(_) => self.play_move(mv, env),
            _ => self.add_variation(&[mv], env),
        }
    }

    /// Adds a line at the cursor and goes to its end. In a game, only its first move is made.
    pub(super) fn follow_line(&mut self, moves: &[Move], env: &mut Env) {
        match (&self.mode, moves.first()) {
            (Mode::Analysis(_), _) => self.add_variation(moves, env),
            (_, Some(&first)) => self.make_move(first, env),
            (_, None) => {}
        }
    }

    /// Moves the cursor. A game that is being played stays where it is.
    pub(super) fn look(&mut self, step: Step, env: &mut Env) {
        if !matches!(self.mode, Mode::Analysis(_) | Mode::Play(_)) {
            return;
        }
        let from = self.document.cursor();
        self.document.step(step);
        self.set_premove(None);
        if self.play().is_some_and(|play| play.is_over()) {
            self.follow_cursor(env);
        }
        let to = self.document.cursor();
        if self.document.node().parent() == Some(from) {
            self.report_move(to, env);
        } else if to != from {
            self.announce_move(to, env);
        }
    }

    /// Like [`look`](Self::look), but one step from where an untimed game stands takes it along.
    pub(super) fn step(&mut self, step: Step, env: &mut Env) {
        let at_the_game = self.play().is_some_and(|play| play.live == self.document.cursor());
        self.look(step, env);
        if at_the_game && matches!(step, Step::Back | Step::Forward | Step::End) {
            self.follow_cursor(env);
        }
    }

    /// Lets the move that led to `node` be heard, as a sound and by screen readers.
    pub(super) fn report_move(&self, node: NodeId, env: &mut Env) {
        self.announce_move(node, env);
        if let Some((before, mv)) = move_at(self.document.game(), node) {
            env.sound(sound_of(before, mv));
        }
    }

    fn announce_move(&self, node: NodeId, env: &mut Env) {
        let ending = self.ending(node, &env.settings);
        env.announce(match move_at(self.document.game(), node) {
            Some((before, mv)) => Announcement::Move(Box::new(*before), mv, ending),
            None => Announcement::StartPosition,
        });
    }
}
