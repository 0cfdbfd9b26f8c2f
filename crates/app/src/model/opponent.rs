//! The machine's turns, and the coach that watches the person's.

use std::time::Duration;

use tabiya_ai::review::{Judgement, Verdict};
use tabiya_core::Color;

use super::Model;
use super::search::{Answer, Ask, Lane, Question, Reply};
use super::terms::Seat;

/// Even an instant reply waits this long, so that the eye can follow it.
const SHORTEST_PAUSE: Duration = Duration::from_millis(250);

impl Model {
    /// The colour of the machine that is to move.
    pub fn thinking(&self) -> Option<Color> {
        let (play, turn) = (self.running()?, self.live_position().turn());
        (!play.terms.is_person(turn) && !self.is_dead_end(play.live)).then_some(turn)
    }

    /// How long the machine still holds back after the user stepped onto its turn.
    pub fn countdown(&self) -> Option<Duration> {
        self.thinking()?;
        self.play.as_ref()?.countdown_until?.checked_sub(self.now).filter(|left| !left.is_zero())
    }

    pub(super) fn opponent_question(&self) -> Option<Question> {
        let play = self.play.as_ref()?;
        let ask = match play.terms.seat(self.thinking()?) {
            Seat::Engine(path) => Ask::EngineMove(self.settings.engine(path)),
            seat => Ask::LevelMove(seat.level()?),
        };
        Some(Question::at(self.document.game(), play.live, ask))
    }

    /// The machine's move if it has one ready, and the time to make it.
    pub(super) fn ready_reply(&self) -> Option<(&Reply, Duration)> {
        let play = self.running().filter(|play| play.coached.is_none())?;
        let Answer::Reply(reply) = self.searches.answer(Lane::Opponent)? else { return None };
        let turn = self.live_position().turn();
        let shortest = match play.clock {
            Some(clock) => SHORTEST_PAUSE.min(clock.remaining(turn, self.now) / 100),
            None => SHORTEST_PAUSE,
        };
        let pause = if self.settings.human_pace { reply.pause.max(shortest) } else { shortest };
        let due = play.countdown_until.unwrap_or(self.searches.asked(Lane::Opponent)? + pause);
        Some((reply, due))
    }

    pub(super) fn let_machine_move(&mut self) {
        let Some((reply, _)) = self.ready_reply().filter(|&(_, due)| due <= self.now) else {
            return;
        };
        let (reply, color) = (reply.clone(), self.live_position().turn());
        if !self.live_position().is_legal(reply.mv) {
            return self.give_up(Lane::Opponent, "The engine chose an illegal move.".into());
        }
        // After an undo it always plays on, whatever it thinks of the position.
        let at_the_end =
            self.play.as_ref().is_some_and(|play| play.live == self.document.main_end());
        self.answer_draw_offer(reply.accepts_draw);
        match self.running() {
            None => {}
            Some(_) if at_the_end && reply.resigns => self.resign_for(color),
            Some(_) if at_the_end && reply.accepts_draw && self.can_claim_draw() => {
                self.agree_draw()
            }
            Some(_) => self.play_move(reply.mv),
        }
        let Some(play) = &mut self.play else { return };
        play.replies[color.index()] = Some(reply);
        if let Some(premove) = play.premove.take().filter(|_| !play.is_over()) {
            self.gesture(premove);
        }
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
        if let Some(play) = &mut self.play {
            play.coached = None;
        }
    }
}
