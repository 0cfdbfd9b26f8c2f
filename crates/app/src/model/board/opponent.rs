//! The machine's turns, and the coach that watches the person's.

use std::time::Duration;

use tabiya_ai::endgame::Ending;
use tabiya_ai::review::{Judgement, Verdict};
use tabiya_core::Color;

use super::Board;
use crate::model::env::Env;
use crate::model::message::Message;
use crate::model::search::{Answer, Ask, Lane, Question, Reply};
use crate::model::terms::Seat;

/// Even an instant reply waits this long, so that the eye can follow it.
const SHORTEST_PAUSE: Duration = Duration::from_millis(250);

impl Board {
    /// The colour of the machine that is to move.
    pub fn thinking(&self, env: &Env) -> Option<Color> {
        let (play, turn) = (self.running()?, self.live_position().turn());
        (!play.terms.is_person(turn) && self.ending(play.live, &env.settings).is_none())
            .then_some(turn)
    }

    /// How long the machine still holds back after the user stepped onto its turn.
    pub fn countdown(&self, env: &Env) -> Option<Duration> {
        self.thinking(env)?;
        self.play()?.countdown_until?.checked_sub(env.now).filter(|left| !left.is_zero())
    }

    pub(super) fn opponent_question(&self, env: &Env) -> Option<Question> {
        let play = self.play()?;
        let book = play.book.as_ref().map(|book| book.moves(self.live_position()));
        let ask = match play.terms.seat(self.thinking(env)?) {
            _ if let Some(moves) = book.filter(|moves| !moves.is_empty()) => Ask::OneOf(moves),
            Seat::Engine(path) => Ask::EngineMove(env.settings.engine(path)),
            seat => Ask::LevelMove(seat.as_computer()?),
        };
        Some(Question::at(self.document.game(), play.live, ask))
    }

    /// The machine's move if it has one ready, and the time to make it.
    pub(super) fn ready_reply(&self, env: &Env) -> Option<(&Reply, Duration)> {
        let play = self.running().filter(|play| play.coached.is_none())?;
        let Answer::Reply(reply) = self.searches.answer(Lane::Opponent)? else { return None };
        let turn = self.live_position().turn();
        let shortest = match play.clock {
            Some(clock) => SHORTEST_PAUSE.min(clock.remaining(turn, env.now) / 100),
            None => SHORTEST_PAUSE,
        };
        let pause = if env.settings.human_pace { reply.pause.max(shortest) } else { shortest };
        let due = play.countdown_until.unwrap_or(self.searches.asked(Lane::Opponent)? + pause);
        Some((reply, due))
    }

    pub(super) fn let_machine_move(&mut self, env: &mut Env) {
        let Some((reply, _)) = self.ready_reply(env).filter(|&(_, due)| due <= env.now) else {
            return;
        };
        let (reply, color) = (reply.clone(), self.live_position().turn());
        if !self.live_position().is_legal(reply.mv) {
            return self.give_up(Lane::Opponent, Message::IllegalEngineMove, env);
        }
        // After an undo it always plays on, whatever it thinks of the position.
        let at_the_end = self.play().is_some_and(|play| play.live == self.document.main_end());
        self.answer_draw_offer(reply.accepts_draw, env);
        match self.running() {
            None => {}
            Some(_) if at_the_end && reply.resigns && self.machine_may_resign(env) => {
                self.resign_for(color, env)
            }
            Some(_) if at_the_end && reply.accepts_draw && self.can_claim_draw() => {
                self.agree_draw(env)
            }
            Some(_) => self.play_move(reply.mv, env),
        }
        let Some(play) = self.play_mut() else { return };
        play.replies[color.index()] = Some(reply);
        if let Some(premove) = play.premove.take().filter(|_| !play.is_over()) {
            self.gesture(premove, env);
        }
    }

    /// Whoever starts a game from an ending wants to play it out.
    fn machine_may_resign(&self, env: &Env) -> bool {
        let (game, given) =
            (self.document.game(), self.play().map_or(0, |it| it.terms.given_plies));
        let start =
            game.main_line().take(given).last().map_or(game.start(), |it| game[it].position());
        env.settings.computer_resigns && Ending::of(start).is_err()
    }

    pub(super) fn coach_question(&self) -> Option<Question> {
        let node = &self.document.game()[self.running()?.coached?];
        Some(Question::at(self.document.game(), node.parent()?, Ask::Judge(node.mv()?)))
    }

    /// The verdict on a blunder that the coach offers to take back.
    pub fn coach_warning(&self) -> Option<&Verdict> {
        self.running()?.coached?;
        self.searches.verdict().filter(|verdict| verdict.judgement == Some(Judgement::Blunder))
    }

    pub(super) fn pass_sound_move(&mut self) {
        if self.searches.verdict().is_some() && self.coach_warning().is_none() {
            self.play_on();
        }
    }

    pub(super) fn play_on(&mut self) {
        if let Some(play) = self.play_mut() {
            play.coached = None;
        }
    }
}
