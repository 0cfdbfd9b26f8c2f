//! How hard a puzzle is: a weighted sum of its features, above all of how unlikely the move model
//! finds its moves. `cargo xtask puzzles fit` fits the weights to Lichess's ratings.

use std::sync::LazyLock;

use tabiya_ai::opponent::model::{Moment, Network, Pace, Player};
use tabiya_core::{Move, Role};

use super::material::{lead, plain_lead};
use super::{Puzzle, Theme, Themes};

const WEAK: u32 = 900;
const STRONG: u32 = 2300;
const RANGE: (f32, f32) = (400.0, 2900.0);
/// Nearly all of Lichess's puzzles of one move are mates, so the fit overrates a single
/// capture. It gets this share of its estimate's height above the lowest rating.
const GRAB: f32 = 0.55;

impl Puzzle {
    /// The rating that Lichess's solvers would probably give it.
    pub fn estimate_rating(&self) -> u16 {
        static WEIGHTS: LazyLock<Vec<f32>> = LazyLock::new(|| {
            let text = include_str!("../../../../assets/puzzle-rating.txt");
            text.lines().filter_map(|line| line.parse().ok()).collect()
        });
        let features = self.rating_features();
        debug_assert_eq!(
            features.len(),
            WEIGHTS.len(),
            "the weights were fitted to these features"
        );
        let sum: f32 =
            features.iter().zip(&*WEIGHTS).map(|(feature, weight)| feature * weight).sum();
        let is_grab = self.solution().len() == 1 && !self.end().is_checkmate();
        let rating = if is_grab { RANGE.0 + GRAB * (sum - RANGE.0) } else { sum };
        rating.clamp(RANGE.0, RANGE.1) as u16
    }

    /// What the estimate is made from.
    pub fn rating_features(&self) -> Vec<f32> {
        let mut moment = Moment::new(self.start).after(self.moves[0]);
        let mut turns = Vec::new();
        for &mv in self.solution() {
            turns.push((moment, mv));
            moment = moment.after(mv);
        }
        let own: Vec<_> = turns.iter().step_by(2).collect();
        let (first, mv) = (own[0].0.position, own[0].1);
        let mut features = vec![1.0];

        for rating in [WEAK, STRONG] {
            let surprises: Vec<_> = own.iter().map(|(at, mv)| surprise(at, *mv, rating)).collect();
            let (sum, first) = (surprises.iter().sum::<f32>(), surprises[0]);
            let most = surprises.iter().copied().fold(0.0, f32::max);
            features.extend([sum, sum.sqrt(), (-sum).exp(), most, first, first.sqrt()]);
        }
        let replies = turns.iter().skip(1).step_by(2);
        features.push(replies.map(|(at, mv)| surprise(at, *mv, WEAK)).sum::<f32>().sqrt());

        let share = |test: &dyn Fn(&Moment, Move) -> bool| {
            own.iter().filter(|(at, mv)| test(at, *mv)).count() as f32 / own.len() as f32
        };
        let checks = |at: &Moment, mv| at.position.play_unchecked(mv).is_check();
        let captures = |at: &Moment, mv| at.position.captured(mv).is_some();
        let gives_up = |at: &Moment, mv| {
            plain_lead(&at.position.play_unchecked(mv), &[]) < lead(&at.position, first.turn())
        };
        for test in [&checks as &dyn Fn(&Moment, Move) -> bool, &captures, &gives_up] {
            features.extend([share(test), test(&own[0].0, mv).into()]);
        }
        let gain = plain_lead(&moment.position, &[]) - lead(&first, first.turn());
        let themes = Themes::of(self);
        features.extend([
            (own.len() as f32).ln(),
            (first.legal_moves().len() as f32).ln(),
            first.occupied().len() as f32 / 16.0,
            first.is_check().into(),
            first.by_role(Role::Queen).len() as f32,
            first.captured(mv).map_or(0, Role::value) as f32 / 4.0,
            if themes.contains(Theme::Mate) { 0.0 } else { gain.clamp(0, 9) as f32 / 4.0 },
        ]);
        features.extend((1..=3).map(|length| f32::from(own.len() == length)));
        features.extend(Theme::ALL.map(|theme| f32::from(themes.contains(theme))));
        features
    }
}

/// The negative logarithm of the chance that a person of `rating` plays `mv`, or a mate if it is one.
fn surprise(moment: &Moment, mv: Move, rating: u32) -> f32 {
    let mates = |mv| moment.position.play_unchecked(mv).is_checkmate();
    let is_mate = mates(mv);
    let prediction = Network::embedded().predict(moment, Player { rating, pace: Pace::Rapid });
    let right = prediction.iter().filter(|&&(other, _)| other == mv || (is_mate && mates(other)));
    -right.map(|(_, chance)| chance).sum::<f32>().clamp(1e-4, 1.0).ln()
}
