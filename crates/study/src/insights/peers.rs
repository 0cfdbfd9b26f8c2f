//! What people of the same rating do, from a table that `cargo xtask peers` derives.
//!
//! A row is a curve, not a list of rating bands, so that every game of the sample informs every
//! rating: the logarithm of a measure's rate is a weighted sum of a game's [`conditions`].

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Measure, PlayedGame, Speed};

const TABLE: &str = include_str!("../../../../assets/peers.tsv");

/// The weights of the [`conditions`], and how far they can be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    pub weights: [f32; 4],
    /// The standard error of the rate, as a share of it.
    pub error: f32,
}

impl Curve {
    pub fn rate(&self, conditions: [f32; 4]) -> f32 {
        self.weights.iter().zip(conditions).map(|(weight, it)| weight * it).sum::<f32>().exp()
    }
}

/// One, the rating in steps of 400 from 1600, whether it is blitz, and whether there is an increment.
/// `None` for a game with no rating, and for bullet, which the sample lacks.
pub fn conditions(game: &PlayedGame) -> Option<[f32; 4]> {
    let rating = game.level().filter(|_| game.speed != Some(Speed::Bullet))?.clamp(800, 2400);
    let is_blitz = game.speed == Some(Speed::Blitz);
    Some([1.0, (f32::from(rating) - 1600.0) / 400.0, is_blitz.into(), game.has_increment.into()])
}

/// The default knows nobody.
#[derive(Debug, Default)]
pub struct Peers(HashMap<String, Curve>);

impl Peers {
    pub fn built_in() -> &'static Peers {
        static PEERS: LazyLock<Peers> = LazyLock::new(|| {
            let rows = TABLE.lines().filter(|line| !line.starts_with('#'));
            rows.map(|row| parse(row).expect("a test reads the table")).collect()
        });
        &PEERS
    }

    /// For an opening that few people play, that of all games with the colour.
    pub fn curve(&self, measure: Measure) -> Option<Curve> {
        self.0.get(&measure.key()).copied().or_else(|| match measure {
            Measure::Opening(color, _) => self.curve(Measure::Score(color)),
            _ => None,
        })
    }
}

impl FromIterator<(String, Curve)> for Peers {
    fn from_iter<I: IntoIterator<Item = (String, Curve)>>(rows: I) -> Peers {
        Peers(rows.into_iter().collect())
    }
}

/// The key, the games behind it, the error and the weights.
fn parse(row: &str) -> Option<(String, Curve)> {
    let (key, numbers) = row.split_once('\t')?;
    let numbers: Vec<f32> = numbers.split('\t').map(|it| it.parse().ok()).collect::<Option<_>>()?;
    let ([_, error], weights) = numbers.split_first_chunk()?;
    Some((key.to_owned(), Curve { weights: weights.try_into().ok()?, error: *error }))
}
