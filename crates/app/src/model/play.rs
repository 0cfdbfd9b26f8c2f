//! A game being played: seats, turns, the clock, and taking moves back.

use std::time::Duration;

use tabiya_ai::{GameTime, opening};
use tabiya_core::{Bonus, Clock, Color, Game, GameResult, Move, NodeId, Position};

use super::Model;
use super::document::{Step, set_tag};
use super::ending::{TERMINATION, note_ending, result_by_rules};
use super::moves::Gesture;
use super::search::Reply;
use super::terms::Terms;
use crate::look::Sound;

/// How long a machine waits after the user has stepped onto its turn.
pub const COUNTDOWN: Duration = Duration::from_secs(3);
/// A clock shows tenths of a second from here down.
pub const TENTHS_BELOW: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Running,
    Paused,
    Over,
}

pub struct Play {
    pub terms: Terms,
    /// Where the next move is made.
    pub live: NodeId,
    pub phase: Phase,
    pub clock: Option<Clock>,
    /// No help was used so far, so the result counts for the user's rating.
    pub rated: bool,
    pub premove: Option<Gesture>,
    pub countdown_until: Option<Duration>,
    /// Each machine's last turn, by colour.
    pub replies: [Option<Reply>; 2],
    /// The person's move that the coach has yet to pass.
    pub coached: Option<NodeId>,
    /// One person's offer to the other.
    pub draw_offer: Option<Color>,
    warned_of_time: [bool; 2],
}

impl Play {
    pub fn new(terms: Terms, live: NodeId) -> Play {
        Play {
            clock: terms.timing.map(|timing| Clock::new(timing.control())),
            terms,
            live,
            phase: Phase::Running,
            rated: false,
            premove: None,
            countdown_until: None,
            replies: [None, None],
            coached: None,
            draw_offer: None,
            warned_of_time: [false; 2],
        }
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    /// The game goes on while the user looks away: a clock runs, or two machines play.
    pub fn runs_by_itself(&self) -> bool {
        self.clock.is_some() || self.terms.people() == 0
    }

    /// Over for good: such a game cannot be undone and played on.
    pub fn is_final(&self) -> bool {
        self.runs_by_itself() && self.is_over()
    }

    /// Stepping through the moves leaves the game where it is, instead of undoing them.
    pub fn only_browses(&self) -> bool {
        self.runs_by_itself() && !self.is_over()
    }

    pub fn game_time(&self, now: Duration) -> Option<GameTime> {
        let clock = self.clock?;
        let (Bonus::Increment(bonus) | Bonus::Delay(bonus)) = clock.control().bonus;
        Some(GameTime {
            remaining: Color::ALL.map(|color| clock.remaining(color, now)),
            increment: [bonus; 2],
            moves_to_go: None,
        })
    }

    pub fn is_short_of_time(&self, color: Color, now: Duration) -> bool {
        self.clock.is_some_and(|clock| {
            let base = clock.control().base;
            let low = (base / 8).clamp(Duration::from_secs(10), Duration::from_secs(60));
            clock.remaining(color, now) < low.min(base / 2)
        })
    }

    /// Carries on from `node`, with the clocks as they stood there.
    fn rewind(&mut self, game: &Game, node: NodeId) {
        self.live = node;
        self.replies = [None, None];
        self.premove = None;
        self.coached = None;
        self.draw_offer = None;
        self.warned_of_time = [false; 2];
        if let Some(clock) = &mut self.clock {
            *clock = Clock::new(clock.control());
            for node in game.path(node).into_iter().map(|node| &game[node]) {
                if let Some(time) = node.notes().clock {
                    clock.set_remaining(!node.position().turn(), time);
                }
            }
        }
    }
}

impl Model {
    /// The game being played, unless it is paused or over.
    pub fn running(&self) -> Option<&Play> {
        self.play.as_ref().filter(|play| play.phase == Phase::Running)
    }

    /// The game being played, unless it is over.
    pub fn unfinished(&self) -> Option<&Play> {
        self.play.as_ref().filter(|play| !play.is_over())
    }

    pub fn live_position(&self) -> &Position {
        let live = self.play.as_ref().map_or(self.document.cursor(), |play| play.live);
        self.document.game()[live].position()
    }

    /// Makes a legal move in the game being played. A line that it replaces stays as a variation.
    pub(super) fn play_move(&mut self, mv: Move) {
        let Some(play) = &mut self.play else { return };
        let (from, end) = (play.live, self.document.main_end());
        let mover = self.document.game()[from].position().turn();
        let reopened = play.is_over();
        if let Some(clock) = play.clock.as_mut().filter(|clock| clock.running().is_some()) {
            clock.press(self.now);
        }
        let time_left = play.clock.map(|clock| clock.remaining(mover, self.now));
        let claims = self.settings.claim_draws;
        let Some(node) = self.document.edit(|game| {
            let node = game.play(from, mv).ok()?;
            game.make_main_line(node);
            if let Some(time) = time_left {
                game.notes_mut(node).clock = Some(to_tenths(time));
            }
            if reopened || game.line_end(node) != end {
                note_ending(game, end);
                retitle(game, claims);
            }
            Some(node)
        }) else {
            return;
        };

        let coached = self.settings.coach && play.terms.lone_person() == Some(mover);
        play.live = node;
        play.phase = Phase::Running;
        play.rated &= from == end && !coached;
        play.coached = coached.then_some(node);
        play.countdown_until = None;
        play.draw_offer = play.draw_offer.filter(|&offerer| offerer == mover);
        if play.runs_by_itself() {
            // Taking a move back must be deliberate here, so undo stops at each move.
            self.document.forget_history();
        }
        if self.settings.turn_board && play.terms.people() == 2 {
            self.bottom = !mover;
        }
        self.document.played = true;
        if self.document.cursor() == from {
            self.document.step(Step::To(node));
        }
        self.report_move(node);
    }

    /// After a step through the moves: where that is undo and redo, the game goes along.
    pub(super) fn follow_cursor(&mut self) {
        let Some(play) = &mut self.play else { return };
        play.premove = None;
        if !play.only_browses() {
            if std::mem::replace(&mut play.live, self.document.cursor()) != play.live {
                play.replies = [None, None];
            }
            play.countdown_until = Some(self.now + COUNTDOWN);
            play.coached = None;
            play.draw_offer = None;
        }
    }

    /// After the moves or the result changed other than by play.
    pub(super) fn after_rewrite(&mut self) {
        let Some(play) = &mut self.play else { return };
        play.rated = false;
        play.rewind(self.document.game(), self.document.cursor());
        play.countdown_until = Some(self.now + COUNTDOWN);
        play.phase = match self.document.game().result() {
            GameResult::Unfinished if play.runs_by_itself() => Phase::Paused,
            GameResult::Unfinished => Phase::Running,
            _ => Phase::Over,
        };
    }

    /// The last position before the live one in which a person was to move.
    pub fn takeback_target(&self) -> Option<NodeId> {
        let (play, game) = (self.play.as_ref()?, self.document.game());
        std::iter::successors(game[play.live].parent(), |&node| game[node].parent())
            .take(2)
            .find(|&node| play.terms.is_person(game[node].position().turn()))
    }

    pub(super) fn take_back(&mut self) {
        let (Some(node), Some(play)) = (self.takeback_target(), &mut self.play) else { return };
        play.rated = false;
        play.rewind(self.document.game(), node);
        self.document.step(Step::To(node));
        self.announcement = "Move taken back".into();
    }

    pub(super) fn pause(&mut self) {
        if let Some(play) = self.play.as_mut().filter(|play| !play.is_over()) {
            play.phase = Phase::Paused;
            play.premove = None;
        }
    }

    pub(super) fn toggle_pause(&mut self) {
        match &mut self.play {
            Some(play) if play.phase == Phase::Paused => {
                play.phase = Phase::Running;
                self.document.step(Step::To(play.live));
            }
            _ => self.pause(),
        }
    }

    /// Runs the clock of the side to move, from the first timed move on.
    pub(super) fn keep_time(&mut self) {
        let (turn, coaching) = (self.live_position().turn(), self.coach_warning().is_some());
        let Some(play) = &mut self.play else { return };
        let begun = self.document.game()[play.live].notes().clock.is_some();
        let ticking = (play.phase == Phase::Running && begun && !coaching).then_some(turn);
        let Some(clock) = &mut play.clock else { return };
        match ticking {
            _ if clock.running() == ticking => {}
            Some(color) => clock.start(color, self.now),
            None => clock.stop(self.now),
        }
        if ticking.is_some()
            && play.terms.is_person(turn)
            && play.is_short_of_time(turn, self.now)
            && !std::mem::replace(&mut play.warned_of_time[turn.index()], true)
        {
            self.announcement = format!("{turn} is short of time");
            self.sound(Sound::LowTime);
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
