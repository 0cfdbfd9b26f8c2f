//! What a player does besides moving: takes time, resigns, and answers a draw offer.

use std::time::Duration;

use fastrand::Rng;
use tabiya_core::{Color, Move, Position, Score};

use super::Thought;
use crate::{GameTime, classical};

/// Below this rating people play on until they are mated.
const RESIGNS_FROM: u32 = 1400;
/// With less time than this and no increment, a player may well lose on time.
const SCRAMBLE: Duration = Duration::from_secs(20);
/// An ordinary move's pause without a clock, and the most that a slow clock stretches it to.
const UNTIMED_PAUSE: Duration = Duration::from_millis(1200);
const SLOWEST_PAUSE: Duration = Duration::from_secs(7);

/// A player who has just chosen a move.
pub(super) struct Manners<'a> {
    pub rating: u32,
    pub position: &'a Position,
    /// The game's positions before this one.
    pub earlier: &'a [Position],
    pub clock: Option<&'a GameTime>,
    pub thought: Thought,
}

impl Manners<'_> {
    /// Short in the opening and for an obvious move, and long where many moves look alike. The
    /// numbers are fitted to people's blitz games, with less scatter than theirs.
    pub fn pause(&self, prediction: &[(Move, f32)], rng: &mut Rng) -> Duration {
        let entropy: f32 = prediction.iter().map(|&(_, p)| -p * p.max(1e-9).ln()).sum();
        let doubt = 0.12 + 0.7 * entropy.max(0.0).sqrt();
        let effort = doubt * (0.8 * (rng.f32() + rng.f32() - 1.0)).exp();
        let warmed_up = ((self.position.fullmove_number() as f32 + 1.5) / 24.0).min(1.0);
        let Some(clock) = self.clock else {
            return UNTIMED_PAUSE.mul_f32(effort * warmed_up.max(0.35));
        };
        let us = self.position.turn().index();
        let (remaining, increment) = (clock.remaining[us], clock.increment[us]);
        let ordinary = (remaining / 25).saturating_add(increment / 2).min(SLOWEST_PAUSE);
        // The last second is kept for what it costs to make the moves.
        let most = remaining.saturating_sub(Duration::from_secs(1)) / 8;
        ordinary.mul_f32(effort * warmed_up).min(most)
    }

    /// Only when the search sees no hope, and the board has shown as much for some moves.
    pub fn resigns(&self) -> bool {
        if self.rating < RESIGNS_FROM {
            return false;
        }
        let hopeless = -1100 + (self.rating.min(2400) - RESIGNS_FROM) as i32 * 2 / 5;
        let them = !self.position.turn();
        let own_turns = self.earlier.iter().rev().skip(1).step_by(2).take(2);
        self.score() <= Score::Centipawns(hopeless)
            && own_turns.filter(|earlier| classical::evaluate(earlier) <= hopeless / 2).count() == 2
            && self.position.can_mate(them)
            && !self.is_short_of_time(them)
    }

    /// When worse, when unable to win, or when the game is level and has been played out.
    pub fn accepts_draw(&self) -> bool {
        let us = self.position.turn();
        let is_played_out = self.position.fullmove_number() >= 30
            || self.position.halfmove_clock() >= 20
            || classical::phase(self.position) <= 6;
        let at_most = match (self.is_short_of_time(us), self.is_short_of_time(!us)) {
            (true, false) => 200,
            (false, true) => -400,
            _ if is_played_out => 30,
            _ => -150,
        };
        !self.position.can_mate(us) || self.score() <= Score::Centipawns(at_most)
    }

    fn score(&self) -> Score {
        match self.thought {
            Thought::Book => Score::Centipawns(0),
            Thought::Search { after, .. } => after,
        }
    }

    fn is_short_of_time(&self, color: Color) -> bool {
        self.clock.is_some_and(|clock| {
            clock.remaining[color.index()] < SCRAMBLE && clock.increment[color.index()].is_zero()
        })
    }
}
