//! The ways in which games and moves are sorted.

use std::fmt;
use std::time::Duration;

use tabiya_core::{Bonus, Position, Role, TimeControl};

/// The kind of time control, by Lichess's rule: the time that a side has for forty moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Speed {
    Bullet,
    Blitz,
    Rapid,
    Classical,
    /// Days for a move, or no clock at all.
    Untimed,
}

impl Speed {
    pub const ALL: [Speed; 5] =
        [Speed::Bullet, Speed::Blitz, Speed::Rapid, Speed::Classical, Speed::Untimed];

    /// Reads a `TimeControl` tag.
    pub fn of(tag: &str) -> Option<Speed> {
        let tag = tag.trim();
        if tag == "-" || tag.starts_with("1/") {
            return Some(Speed::Untimed);
        } else if tag.contains('/') {
            return Some(Speed::Classical);
        }
        let control: TimeControl = tag.parse().ok()?;
        Some(match control.base.as_secs_f64() + 40.0 * bonus(control).as_secs_f64() {
            ..180.0 => Speed::Bullet,
            ..480.0 => Speed::Blitz,
            ..1500.0 => Speed::Rapid,
            _ => Speed::Classical,
        })
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Speed::Bullet => "bullet",
            Speed::Blitz => "blitz",
            Speed::Rapid => "rapid",
            Speed::Classical => "classical",
            Speed::Untimed => "untimed",
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Speed::Bullet => "Bullet",
            Speed::Blitz => "Blitz",
            Speed::Rapid => "Rapid",
            Speed::Classical => "Classical",
            Speed::Untimed => "Daily or untimed",
        })
    }
}

pub(super) fn bonus(control: TimeControl) -> Duration {
    let (Bonus::Increment(time) | Bonus::Delay(time)) = control.bonus;
    time
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// The first ten moves.
    Opening,
    Middlegame,
    /// Six pieces or fewer, kings and pawns aside.
    Endgame,
}

impl Phase {
    pub const ALL: [Phase; 3] = [Phase::Opening, Phase::Middlegame, Phase::Endgame];

    pub fn of(position: &Position) -> Phase {
        let pieces = position.occupied().len() - position.by_role(Role::Pawn).len() - 2;
        match position.fullmove_number() {
            _ if pieces <= 6 => Phase::Endgame,
            ..=10 => Phase::Opening,
            _ => Phase::Middlegame,
        }
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Phase::Opening => "opening",
            Phase::Middlegame => "middlegame",
            Phase::Endgame => "endgame",
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Phase::Opening => "Opening",
            Phase::Middlegame => "Middlegame",
            Phase::Endgame => "Endgame",
        })
    }
}

/// How much of the starting time is on the clock, so that all time controls compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TimeLeft {
    OverHalf,
    UnderHalf,
    UnderQuarter,
    UnderTenth,
}

impl TimeLeft {
    pub const ALL: [TimeLeft; 4] =
        [TimeLeft::OverHalf, TimeLeft::UnderHalf, TimeLeft::UnderQuarter, TimeLeft::UnderTenth];

    pub fn of(clock: Duration, start: Duration) -> TimeLeft {
        match clock.div_duration_f64(start) {
            ..0.1 => TimeLeft::UnderTenth,
            ..0.25 => TimeLeft::UnderQuarter,
            ..0.5 => TimeLeft::UnderHalf,
            _ => TimeLeft::OverHalf,
        }
    }

    pub fn keyword(self) -> &'static str {
        match self {
            TimeLeft::OverHalf => "over-half",
            TimeLeft::UnderHalf => "under-half",
            TimeLeft::UnderQuarter => "under-quarter",
            TimeLeft::UnderTenth => "under-tenth",
        }
    }
}

impl fmt::Display for TimeLeft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            TimeLeft::OverHalf => "Over 50% left",
            TimeLeft::UnderHalf => "25 to 50% left",
            TimeLeft::UnderQuarter => "10 to 25% left",
            TimeLeft::UnderTenth => "Under 10% left",
        })
    }
}
