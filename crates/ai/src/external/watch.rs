//! How long an engine may take, and when its search must be stopped.

use std::time::{Duration, Instant};

use tabiya_core::Color;

use super::commands::move_time;
use super::failure::Failure;
use crate::Limits;

/// Ethereal loses a `stop` that comes before its search is under way, and then never answers.
const TIME_TO_GET_GOING: Duration = Duration::from_millis(500);

/// How long an engine may take.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    /// To answer `uci`.
    pub greeting: Duration,
    /// To answer `isready`, which may mean clearing a large table.
    pub preparing: Duration,
    /// The same after its first `ucinewgame`, on which Lc0 loads its network onto the GPU.
    pub loading: Duration,
    /// To print anything, during a search that should end by itself.
    pub silence: Duration,
    /// To give a line with a score, during a search that has no end.
    pub first_line: Duration,
    /// To carry on after it has reported an error.
    pub recovering: Duration,
    /// To move, after it has been told to stop.
    pub stopping: Duration,
}

impl Default for Patience {
    fn default() -> Self {
        let seconds = Duration::from_secs;
        Self {
            greeting: seconds(10),
            preparing: seconds(30),
            loading: seconds(180),
            silence: seconds(120),
            first_line: seconds(3),
            recovering: seconds(3),
            stopping: seconds(5),
        }
    }
}

/// Decides when a search must be stopped, and when the engine is past hope.
pub(super) struct Watch {
    patience: Patience,
    started: Instant,
    time_allowed: Option<Duration>,
    ends_by_itself: bool,
    first_heard: Option<Instant>,
    last_heard: Option<Instant>,
    stopped: Option<Instant>,
}

impl Watch {
    pub fn new(limits: &Limits, turn: Color, patience: Patience) -> Self {
        let on_clock = limits.clock.as_ref().map(|clock| clock.remaining[turn.index()]);
        Self {
            patience,
            started: Instant::now(),
            time_allowed: move_time(limits).into_iter().chain(on_clock).min(),
            ends_by_itself: limits.depth.or(limits.mate).is_some(),
            first_heard: None,
            last_heard: None,
            stopped: None,
        }
    }

    pub fn hear(&mut self, line: &str) {
        self.last_heard = Some(Instant::now());
        if line.starts_with("info") && !line.starts_with("info string") {
            self.first_heard = self.first_heard.or(self.last_heard);
        }
    }

    /// True once at most: at the moment to send `stop`.
    pub fn should_stop(&mut self, wanted: bool, has_line: bool) -> Result<bool, Failure> {
        if let Some(stopped) = self.stopped {
            let is_hung = stopped.elapsed() > self.patience.stopping;
            return if is_hung { Err(Failure::Hung("stop")) } else { Ok(false) };
        }
        let elapsed = self.started.elapsed();
        let is_overdue = self.time_allowed.is_some_and(|allowed| elapsed > allowed);
        let is_silent = match self.last_heard {
            Some(heard) => self.ends_by_itself && heard.elapsed() > self.patience.silence,
            None => self.time_allowed.is_none() && elapsed > self.patience.preparing,
        };
        // An engine that gives no lines tells its move only when stopped.
        let shows_nothing = !has_line
            && self.time_allowed.is_none()
            && !self.ends_by_itself
            && self.first_heard.is_some_and(|heard| heard.elapsed() > self.patience.first_line);
        let is_under_way = self.last_heard.is_some() || elapsed > TIME_TO_GET_GOING;
        let is_over = wanted || is_overdue || is_silent || shows_nothing;
        self.stopped = (is_under_way && is_over).then(Instant::now);
        Ok(self.stopped.is_some())
    }
}
