//! The course of a game: making moves in it, taking them back, pausing, and whose clock runs.

use std::time::Duration;

use tabiya_ai::opening;
use tabiya_core::{Game, GameResult, Move, NodeId, Position};

use super::ending::{TERMINATION, note_ending, result_by_rules};
use super::play::{COUNTDOWN, Phase, Play};
use super::{Board, Mode};
use crate::look::Sound;
use crate::model::document::{Step, set_tag};
use crate::model::env::Env;
use crate::model::message::{Announcement, Message};
use crate::model::search::Lane;

impl Board {
    /// The game being played, unless it stands still or is over.
    pub fn running(&self) -> Option<&Play> {
        self.play().filter(|play| play.phase == Phase::Running)
    }

    /// The game being played, unless it is over.
    pub fn unfinished(&self) -> Option<&Play> {
        self.play().filter(|play| !play.is_over())
    }

    pub fn is_paused(&self) -> bool {
        self.play().is_some_and(|play| play.phase == Phase::Paused)
    }

    pub fn live_position(&self) -> &Position {
        let live = self.play().map_or(self.document.cursor(), |play| play.live);
        self.document.game()[live].position()
    }

    /// Makes a legal move in the game being played. A line that it replaces stays as a variation.
    pub(super) fn play_move(&mut self, mv: Move, env: &mut Env) {
        let Mode::Play(play) = &mut self.mode else { return };
        let (from, end) = (play.live, self.document.main_end());
        let mover = self.document.game()[from].position().turn();
        let reopened = play.is_over() || self.document.game().result() != GameResult::Unfinished;
        let mut clock = play.clock;
        if let Some(clock) = &mut clock {
            match clock.running() {
                Some(_) => clock.press(env.now),
                None => clock.credit(mover),
            }
        }
        let played = self.document.edit(|game| {
            let node = game.play(from, mv).ok()?;
            game.make_main_line(node);
            if let Some(clock) = clock {
                game.notes_mut(node).clock = Some(to_tenths(clock.remaining(mover, env.now)));
            }
            if reopened || game.line_end(node) != end {
                note_ending(game, end);
                retitle(game, env.settings.claim_draws);
            }
            Some(node)
        });
        let node = match played {
            Ok(Some(node)) => node,
            Ok(None) => return,
            Err(limit) => {
                self.pause();
                return env.tell(Message::PastLimit(limit));
            }
        };

        let coached = env.settings.coach && play.terms.lone_person() == Some(mover);
        (play.live, play.clock, play.phase) = (node, clock, Phase::Running);
        play.rated &= from == end && !coached;
        play.coached = coached.then_some(node);
        play.countdown_until = None;
        play.rating_change = None;
        play.draw_offer = play.draw_offer.filter(|&offerer| offerer == mover);
        let machine_opens = !play.terms.is_person(mover)
            && self.document.game()[from].ply() == play.terms.given_plies;
        if env.settings.turn_board && play.terms.people() == 2 {
            self.bottom = !mover;
        }
        self.aids.hint = None;
        // No undo may take a played move out of the game.
        self.document.forget_history();
        if !machine_opens {
            self.document.mark_played();
        }
        if self.document.cursor() == from {
            self.document.step(Step::To(node));
        }
        self.report_move(node, env);
    }

    /// Takes an untimed game to the cursor.
    pub(super) fn follow_cursor(&mut self, env: &Env) {
        let Mode::Play(play) = &mut self.mode else { return };
        if !play.runs_by_itself() {
            if std::mem::replace(&mut play.live, self.document.cursor()) != play.live {
                play.forget_turn();
            }
            play.countdown_until = Some(env.now + COUNTDOWN);
        }
    }

    /// After the moves or the result changed other than by play.
    pub(super) fn after_rewrite(&mut self, env: &Env) {
        let Mode::Play(play) = &mut self.mode else { return };
        (play.rated, play.rating_change) = (false, None);
        play.rewind(self.document.game(), self.document.cursor());
        play.countdown_until = Some(env.now + COUNTDOWN);
        play.phase = match self.document.game().result() {
            GameResult::Unfinished if play.runs_by_itself() => Phase::Paused,
            GameResult::Unfinished => Phase::Running,
            _ => Phase::Over,
        };
    }

    /// The last position before the live one in which a person was to move.
    pub fn takeback_target(&self) -> Option<NodeId> {
        let (play, game) = (self.play()?, self.document.game());
        std::iter::successors(game[play.live].parent(), |&node| game[node].parent())
            .take(2)
            .find(|&node| play.terms.is_person(game[node].position().turn()))
    }

    pub(super) fn take_back(&mut self, env: &mut Env) {
        let (Some(node), Mode::Play(play)) = (self.takeback_target(), &mut self.mode) else {
            return;
        };
        play.rated = false;
        play.rewind(self.document.game(), node);
        if play.is_final() {
            play.phase = Phase::Paused;
        }
        self.document.step(Step::To(node));
        env.announce(Announcement::TakenBack);
    }

    pub(super) fn pause(&mut self) {
        if let Some(play) = self.play_mut().filter(|play| !play.is_over()) {
            play.phase = Phase::Paused;
            play.premove = None;
        }
    }

    pub(super) fn toggle_pause(&mut self) {
        match &mut self.mode {
            Mode::Play(play) if play.phase == Phase::Paused => {
                play.phase = Phase::Running;
                self.document.step(Step::To(play.live));
            }
            _ => self.pause(),
        }
    }

    /// A game stands still while the user is elsewhere. One with a clock then waits for Resume.
    pub(in crate::model) fn set_away(&mut self, away: bool, env: &mut Env) {
        self.check_flag(env);
        let has_begun = !self.is_untouched();
        let Some(play) = self.play_mut() else { return };
        match play.phase {
            Phase::Running if away && has_begun && play.runs_by_itself() => self.pause(),
            Phase::Running if away => (play.phase, play.premove) = (Phase::Away, None),
            Phase::Away if !away => play.phase = Phase::Running,
            _ => {}
        }
        self.keep_time(env);
    }

    /// Runs the clock of the side to move, from the first timed move on.
    pub(super) fn keep_time(&mut self, env: &mut Env) {
        let turn = self.live_position().turn();
        let is_held = self.coach_warning().is_some() || self.is_loading(Lane::Opponent);
        let Mode::Play(play) = &mut self.mode else { return };
        let begun = self.document.game()[play.live].notes().clock.is_some();
        let ticking = (play.phase == Phase::Running && begun && !is_held).then_some(turn);
        let Some(clock) = &mut play.clock else { return };
        match ticking {
            _ if clock.running() == ticking => {}
            Some(color) => clock.start(color, env.now),
            None => clock.stop(env.now),
        }
        if ticking.is_some()
            && play.terms.is_person(turn)
            && play.is_short_of_time(turn, env.now)
            && !std::mem::replace(&mut play.warned_of_time[turn.index()], true)
        {
            env.announce(Announcement::ShortOfTime(turn));
            env.sound(Sound::LowTime);
        }
    }
}

/// Brings the result and the opening's name up to date with a new end of the main line.
fn retitle(game: &mut Game, claims: bool) {
    let end = game.line_end(NodeId::ROOT);
    game.set_result(result_by_rules(game, end, claims));
    game.tags_mut().remove(TERMINATION);
    if let Some(opening) = opening::of_line(game, end) {
        set_tag(game, "ECO", opening.eco);
        set_tag(game, "Opening", opening.name);
    }
}

fn to_tenths(time: Duration) -> Duration {
    Duration::new(time.as_secs(), time.subsec_millis() / 100 * 100_000_000)
}
