//! How long to think.

use std::time::Duration;

use tabiya_core::Color;

use crate::{GameTime, Limits};

/// How an iteration went, as far as it bears on starting another.
pub struct Confidence {
    /// The share of the nodes that went into the best move. The more, the clearer the choice.
    pub effort: f64,
    /// The iterations for which the best move has stayed the same.
    pub stability: u32,
    /// How far the score has fallen below that of earlier iterations.
    pub score_drop: i32,
}

#[derive(Clone, Copy, Default)]
pub struct Budget {
    /// No iteration starts after about this long.
    soft: Option<Duration>,
    /// The search breaks off after this long.
    pub hard: Option<Duration>,
}

impl Budget {
    pub fn new(limits: &Limits, turn: Color, choices: usize) -> Budget {
        let Some(clock) = limits.clock else { return Budget { soft: None, hard: limits.time } };
        let (soft, hard) = share(&clock, turn);
        // With only one move, a glance is enough for a score to show.
        let soft = if choices == 1 { soft.min(Duration::from_millis(5)) } else { soft };
        Budget { soft: Some(soft), hard: Some(limits.time.map_or(hard, |time| time.min(hard))) }
    }

    pub fn allows_iteration(&self, elapsed: Duration, confidence: &Confidence) -> bool {
        let unclear = (1.55 - confidence.effort) * 1.4;
        let unsettled = 1.3 - 0.05 * f64::from(confidence.stability.min(9));
        let worried = (1.0 + f64::from(confidence.score_drop) / 120.0).clamp(0.85, 1.5);
        let factor = unclear * unsettled * worried;
        self.soft.is_none_or(|soft| elapsed.as_secs_f64() < soft.as_secs_f64() * factor)
    }
}

/// The soft and the hard limit for one move.
fn share(clock: &GameTime, turn: Color) -> (Duration, Duration) {
    let (remaining, increment) = (clock.remaining[turn.index()], clock.increment[turn.index()]);
    let moves = clock.moves_to_go.map_or(26, |moves| moves.clamp(1, 25) + 1);
    let soft = (remaining / moves).saturating_add(increment / 4 * 3).min(remaining / 2);
    (soft, soft.saturating_mul(5).min(remaining / 5 * 3))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn never_plans_to_use_the_whole_clock() {
        for (millis, increment, moves_to_go) in [(1, 0, None), (80, 5000, None), (9000, 0, Some(0))]
        {
            let [remaining, increment] = [millis, increment].map(Duration::from_millis);
            let clock =
                GameTime { remaining: [remaining; 2], increment: [increment; 2], moves_to_go };
            let (soft, hard) = share(&clock, Color::Black);
            assert!(Duration::ZERO < soft && soft <= hard && hard < remaining);
        }
    }
}
