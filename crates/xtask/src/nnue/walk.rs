//! Positions like those that a search evaluates: real ones, followed by moves of mixed quality.
//!
//! Walks branch off human games. Each step tries a few likely moves until one keeps the score, as
//! alpha-beta tries moves until one reaches beta.

use fastrand::Rng;
use tabiya_ai::unstable::gains_at_least;
use tabiya_core::{Move, MoveKind, Position, Role};

use super::habits::Habits;
use super::labeller::Labeller;
use super::sample::Sample;

const PLIES_PER_WALK: usize = 3;
const SHORT_WALK: usize = 14;
/// One walk in so many is long enough to reach an ending.
const LONG_WALKS: usize = 20;
const LONG_WALK: usize = 100;
const TRIES: usize = 4;
/// So many of a step's tries become samples. To keep the best would bias the labels.
const KEPT: usize = 2;
/// In centipawns: what a step may lose, and the lead beyond which it may lose the rest too.
const TOLERANCE: i16 = 50;
const AMPLE: i16 = 200;
/// Beyond this score, a few more positions say all there is to say.
const DECIDED: i16 = 450;

pub struct Walker<'a> {
    labeller: Labeller<'a>,
    habits: &'a Habits,
    rng: Rng,
    samples: Vec<Sample>,
}

impl<'a> Walker<'a> {
    pub fn new(labeller: Labeller<'a>, habits: &'a Habits, rng: Rng) -> Walker<'a> {
        Walker { labeller, habits, rng, samples: Vec::new() }
    }

    /// At least so many samples from walks off these games, shuffled.
    pub fn samples(mut self, games: &[Vec<Move>], count: usize) -> Vec<Sample> {
        while self.samples.len() < count {
            // Walks off one game follow each other, which keeps their weights in the CPU's caches.
            let mut position = Position::initial();
            for (ply, &mv) in games[self.rng.usize(..games.len())].iter().enumerate() {
                // Every ply is as likely a start, but for the first, which many games share.
                if self.rng.usize(..24) < ply && self.rng.usize(..PLIES_PER_WALK) == 0 {
                    self.walk(position);
                }
                position = position.play_unchecked(mv);
            }
        }
        self.rng.shuffle(&mut self.samples);
        self.samples
    }

    fn walk(&mut self, start: Position) {
        let Some(mut position) = self.settled(start) else { return };
        let mut score = self.labeller.score(&position);
        let mut steps = if self.rng.usize(..LONG_WALKS) == 0 { LONG_WALK } else { SHORT_WALK };
        while steps > 0 && !position.is_insufficient_material() {
            let Some(next) = self.step(&position, score) else { return };
            (position, score) = next;
            steps = if score.abs() > DECIDED { steps / 2 } else { steps - 1 };
        }
    }

    /// The calm position after the best move tried, and its score.
    fn step(&mut self, position: &Position, score: i16) -> Option<(Position, i16)> {
        let (mut best, mut most) = (None, i16::MIN);
        for (nth, mv) in self.habits.draw(position, self.rng.fork()).take(TRIES).enumerate() {
            let Some(leaf) = self.settled(position.play_unchecked(mv)) else { continue };
            let label = self.labeller.score(&leaf);
            self.samples.extend((nth < KEPT).then(|| Sample::new(&leaf, label)));
            let worth = if leaf.turn() == position.turn() { label } else { -label };
            if worth > most {
                (best, most) = (Some((leaf, label)), worth);
            }
            if worth > score.min(AMPLE) - TOLERANCE {
                break;
            }
        }
        best
    }

    /// Plays on until a static score makes sense: with no check, and no material to win.
    fn settled(&mut self, mut position: Position) -> Option<Position> {
        for _ in 0..8 {
            let mv = match winning_capture(&position) {
                Some(capture) => capture,
                None if position.is_check() => {
                    self.habits.draw(&position, self.rng.fork()).next()?
                }
                None => return Some(position),
            };
            position = position.play_unchecked(mv);
        }
        None
    }
}

/// Of the captures and promotions that win material, the one that takes most.
fn winning_capture(position: &Position) -> Option<Move> {
    let value = |role: Option<Role>| role.map_or(0, Role::value);
    let (mut best, mut most) = (None, 0);
    position.for_each_move(MoveKind::Noisy, |mv| {
        let taken = value(position.captured(mv)) + value(mv.promotion());
        if taken > most && gains_at_least(position, mv, 1) {
            (best, most) = (Some(mv), taken);
        }
    });
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_greatest_gain_is_taken_and_an_even_exchange_is_left() {
        let taken = |fen| {
            let position = Position::from_fen(fen).unwrap();
            winning_capture(&position).map(|mv| position.san(mv))
        };
        assert_eq!(taken("4k3/8/1p3r2/3N4/8/8/8/4K3 w - -").as_deref(), Some("Nxf6+"));
        assert_eq!(taken("4k3/6p1/5n2/3N4/8/8/8/4K3 w - -"), None);
    }
}
