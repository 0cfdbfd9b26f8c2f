//! A chess clock. It reads no time itself: every `now` is monotonic time since any fixed start.

use std::{fmt, str::FromStr, time::Duration};

use crate::Color;

/// The time that each side has for a whole game.
///
/// It is written and read as the PGN `TimeControl` tag, in seconds: `300+2`, or `300` alone. PGN
/// has no spelling for a delay, so that is `300d2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimeControl {
    /// What each side starts with.
    pub base: Duration,
    /// What each move brings.
    pub bonus: Bonus,
}

/// The extra time that comes with each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bonus {
    /// Added after the move, and kept if unused.
    Increment(Duration),
    /// Passes before the clock begins to count down, and is lost if unused.
    Delay(Duration),
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (sign, bonus) = match self.bonus {
            Bonus::Increment(time) => ('+', time),
            Bonus::Delay(time) => ('d', time),
        };
        write!(f, "{}{sign}{}", self.base.as_secs_f64(), bonus.as_secs_f64())
    }
}

/// The text is not a time control of one period.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a time control: expected seconds, as in 300, 300+2 or 300d2")]
pub struct InvalidTimeControl(String);

impl FromStr for TimeControl {
    type Err = InvalidTimeControl;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let seconds = |number: &str| {
            let seconds = number.trim().parse().ok();
            seconds
                .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
                .ok_or_else(|| InvalidTimeControl(text.to_owned()))
        };
        let (base, bonus) = text.split_once(['+', 'd']).unwrap_or((text, "0"));
        let kind = if text.contains('d') { Bonus::Delay } else { Bonus::Increment };
        Ok(Self { base: seconds(base)?, bonus: kind(seconds(bonus)?) })
    }
}

/// Both sides' time, of which at most one runs.
///
/// ```
/// use std::time::Duration;
/// use tabiya_core::{Clock, Color};
///
/// let mut clock = Clock::new("60+2".parse()?);
/// clock.start(Color::White, Duration::ZERO);
/// clock.press(Duration::from_secs(5));
/// assert_eq!(clock.remaining(Color::White, Duration::from_secs(9)).as_secs(), 57);
/// assert_eq!(clock.remaining(Color::Black, Duration::from_secs(9)).as_secs(), 56);
/// # Ok::<(), tabiya_core::InvalidTimeControl>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    /// As of the moment when the clock was last started or stopped.
    sides: [Side; 2],
    /// Whose time runs, and since when.
    running: Option<(Color, Duration)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Side {
    time: Duration,
    /// What is left of this move's delay, kept so that pausing does not renew it.
    delay: Duration,
}

impl Side {
    fn new(time: Duration, bonus: Bonus) -> Self {
        match bonus {
            Bonus::Increment(_) => Self { time, delay: Duration::ZERO },
            Bonus::Delay(delay) => Self { time, delay },
        }
    }

    fn after(self, elapsed: Duration) -> Self {
        Self {
            time: self.time.saturating_sub(elapsed.saturating_sub(self.delay)),
            delay: self.delay.saturating_sub(elapsed),
        }
    }
}

impl Clock {
    /// A stopped clock with the base time on both sides.
    pub fn new(control: TimeControl) -> Self {
        Self { control, sides: [Side::new(control.base, control.bonus); 2], running: None }
    }

    /// The time control that the clock was made with.
    pub fn control(&self) -> TimeControl {
        self.control
    }

    /// The time that `color` has left.
    pub fn remaining(&self, color: Color, now: Duration) -> Duration {
        self.side(color, now).time
    }

    /// The side whose time is running.
    pub fn running(&self) -> Option<Color> {
        self.running.map(|(color, _)| color)
    }

    /// The side that has run out of time.
    pub fn flagged(&self, now: Duration) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.remaining(color, now).is_zero())
    }

    /// Runs the time of `color`, to begin a game or to resume it. Nobody gets a bonus.
    pub fn start(&mut self, color: Color, now: Duration) {
        self.stop(now);
        self.running = Some((color, now));
    }

    /// Pauses the clock.
    pub fn stop(&mut self, now: Duration) {
        self.sides = Color::ALL.map(|color| self.side(color, now));
        self.running = None;
    }

    /// Ends the running side's move: adds its bonus and starts the other side.
    ///
    /// A press after the flag has fallen only stops the clock, and a stopped clock ignores it.
    pub fn press(&mut self, now: Duration) {
        let Some(color) = self.running() else { return };
        self.stop(now);
        if self.remaining(color, now).is_zero() {
            return;
        }
        self.credit(color);
        self.start(!color, now);
    }

    /// Gives `color` what a move brings, for one that is made while the clock stands, as a game's
    /// first is.
    pub fn credit(&mut self, color: Color) {
        let left = self.sides[color.index()].time;
        match self.control.bonus {
            Bonus::Increment(bonus) => self.set_remaining(color, left.saturating_add(bonus)),
            Bonus::Delay(_) => self.set_remaining(color, left),
        }
    }

    /// Gives `color` this much time and a fresh delay, as after a takeback.
    ///
    /// Stop the clock first: a running side's time counts from when it was started.
    pub fn set_remaining(&mut self, color: Color, time: Duration) {
        self.sides[color.index()] = Side::new(time, self.control.bonus);
    }

    fn side(&self, color: Color, now: Duration) -> Side {
        let side = self.sides[color.index()];
        match self.running {
            Some((running, since)) if running == color => side.after(now.saturating_sub(since)),
            _ => side,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Color::{Black, White};

    fn at(seconds: u64) -> Duration {
        Duration::from_secs(seconds)
    }

    fn started(control: &str) -> Clock {
        let mut clock = Clock::new(control.parse().unwrap());
        clock.start(White, at(0));
        clock
    }

    #[test]
    fn time_controls_round_trip() {
        for text in ["300+0", "180+2", "5+0.05", "600d5"] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), text);
        }
        assert_eq!("300".parse::<TimeControl>(), "300+0".parse());
        for text in ["", "-", "?", "40/9000", "*180", "-5+1", "5+", "inf", "NaN", "1+2d3", "1e99"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_move_before_the_clock_starts_earns_its_increment() {
        for (control, left) in [("60+2", 62), ("60d2", 60)] {
            let mut clock = Clock::new(control.parse().unwrap());
            clock.credit(White);
            assert_eq!(Color::ALL.map(|side| clock.remaining(side, at(9))), [at(left), at(60)]);
        }
    }

    #[test]
    fn an_unused_delay_is_lost() {
        let mut clock = started("60d5");
        clock.press(at(3));
        assert_eq!(clock.remaining(White, at(3)), at(60));
        clock.press(at(11));
        assert_eq!(clock.remaining(Black, at(11)), at(57));
        assert_eq!(clock.remaining(White, at(17)), at(59));
    }

    #[test]
    fn a_pause_costs_nothing_and_does_not_renew_the_delay() {
        let mut clock = started("60d5");
        clock.stop(at(4));
        clock.press(at(50));
        assert_eq!(clock.running(), None);
        clock.start(White, at(100));
        assert_eq!(clock.remaining(White, at(103)), at(58));
    }

    #[test]
    fn a_late_press_does_not_raise_the_flag() {
        let mut clock = started("10+5");
        assert_eq!(clock.flagged(at(9)), None);
        clock.press(at(10));
        assert_eq!((clock.flagged(at(99)), clock.running()), (Some(White), None));
        clock.set_remaining(White, at(4));
        assert_eq!(clock.flagged(at(99)), None);
    }
}
