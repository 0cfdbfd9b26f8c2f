//! The state of a game being played: its seats, its clock, and where it stands.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tabiya_ai::GameTime;
use tabiya_ai::rating::Rating;
use tabiya_core::{Bonus, Clock, Color, Game, NodeId};
use tabiya_study::repertoire::Repertoire;

use super::BoardAction;
use crate::model::document::Document;
use crate::model::moves::Gesture;
use crate::model::search::Reply;
use crate::model::session::Route;
use crate::model::terms::Terms;

/// How long a machine waits after the user has stepped onto its turn.
pub const COUNTDOWN: Duration = Duration::from_secs(3);
/// A clock shows tenths of a second from here down.
pub const TENTHS_BELOW: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Running,
    Paused,
    /// Stands still while the user is in another section, and goes on when they return.
    Away,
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
    /// What the user asked for that would take the game out of the rating, until they confirm it.
    pub unrating: Option<BoardAction>,
    /// The user's rating before the game and after it, once it has counted.
    pub rating_change: Option<[Rating; 2]>,
    /// The machine takes its moves from this for as long as it has one.
    pub(super) book: Option<Arc<Repertoire>>,
    pub(super) warned_of_time: [bool; 2],
}

/// Field names are the recovery format.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedPlay {
    terms: Terms,
    live: Route,
    over: bool,
    rated: bool,
    /// White's and Black's time.
    milliseconds: Option<[u64; 2]>,
}

impl Play {
    pub(super) fn new(terms: Terms, live: NodeId) -> Play {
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
            unrating: None,
            rating_change: None,
            book: None,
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

    /// Over, and only Undo reopens it: a move that is tried becomes a variation.
    pub fn is_final(&self) -> bool {
        self.runs_by_itself() && self.is_over()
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

    /// When the running clock next shows another number.
    pub(super) fn next_digit(&self, now: Duration) -> Option<Duration> {
        let clock = self.clock?;
        let left = clock.remaining(clock.running()?, now);
        let unit = if left <= TENTHS_BELOW { 100 } else { 500 };
        Some(now + Duration::from_millis(u64::from(left.subsec_millis()) % unit + 1))
    }

    /// Drops what was said and planned for the position that the game was in.
    pub(super) fn forget_turn(&mut self) {
        self.replies = [None, None];
        self.premove = None;
        self.coached = None;
        self.draw_offer = None;
    }

    pub(super) fn save(&self, game: &Game, now: Duration) -> SavedPlay {
        let time = |clock: Clock, color| {
            // So that a running clock changes the recovery file only twice a second.
            let unit = if clock.running() == Some(color) { 500 } else { 1 };
            clock.remaining(color, now).as_millis() as u64 / unit * unit
        };
        SavedPlay {
            terms: self.terms.clone(),
            live: Route::to(game, self.live),
            over: self.is_over(),
            rated: self.rated,
            milliseconds: self.clock.map(|clock| Color::ALL.map(|color| time(clock, color))),
        }
    }

    pub(super) fn restore(saved: &SavedPlay, document: &Document, now: Duration) -> Play {
        let mut play = Play::new(saved.terms.clone(), saved.live.follow(document.game()));
        play.rated = saved.rated && play.terms.can_be_rated();
        play.countdown_until = document.has_moves().then_some(now + COUNTDOWN);
        if let (Some(clock), Some(times)) = (&mut play.clock, saved.milliseconds) {
            for (color, time) in Color::ALL.into_iter().zip(times) {
                clock.set_remaining(color, Duration::from_millis(time));
            }
        }
        if saved.over {
            play.phase = Phase::Over;
        } else if play.runs_by_itself() && document.has_moves() {
            play.phase = Phase::Paused;
        }
        play
    }

    /// Carries on from `node`, with the clocks as they stood there.
    pub(super) fn rewind(&mut self, game: &Game, node: NodeId) {
        self.live = node;
        self.forget_turn();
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
