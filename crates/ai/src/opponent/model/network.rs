//! The network that scores one move, and its file format.
//!
//! The rows of a move's features and of its position's are summed and rectified. A second
//! rectified layer follows, whose units are alternately added to and taken from the score. The
//! player's skill enters both layers.

use std::{array, sync::LazyLock};

use tabiya_core::Move;

use super::{Encoder, Features, Moment, Player, tables::FEATURES};

/// The width of the first layer.
pub const WIDTH: usize = 128;
const UNITS: usize = 24;
/// Added to the first layer in proportion to the skill.
const SKILL_ROW: usize = FEATURES;
/// The weights of the second layer's units, then of a direct path to the score, then of a direct
/// path in proportion to the skill.
const UPPER_ROWS: usize = SKILL_ROW + 1;
/// The number of rows of weights.
pub const ROWS: usize = UPPER_ROWS + UNITS + 2;

/// The format's name and version. Each row follows as a little-endian `f32` scale and signed bytes.
const HEADER: &[u8] = b"Tabiya moves 2\n";

/// One feature's weights, or one unit's.
pub type Row = [f32; WIDTH];

/// The model's weights.
pub struct Network {
    /// [`ROWS`] of them.
    pub rows: Vec<Row>,
}

/// One move's way through the network.
pub struct Activation {
    /// The move's share of the softmax is in proportion to the exponential of this.
    pub score: f32,
    hidden: Row,
    /// The slope of the score in each of the upper rows' sums.
    slopes: [f32; UNITS + 2],
}

impl Network {
    /// The trained network.
    pub fn embedded() -> &'static Self {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!("../../../../../assets/moves.bin"))
                .expect("assets/moves.bin was trained for these features")
        });
        &NETWORK
    }

    /// Random weights to start training from.
    pub fn untrained(rng: &mut fastrand::Rng) -> Self {
        let spread = |row| if row < FEATURES { 0.04 } else { 0.2 };
        let rows = (0..ROWS).map(|row| array::from_fn(|_| (rng.f32() - 0.5) * spread(row)));
        Self { rows: rows.collect() }
    }

    /// The legal moves with their probabilities, likeliest first.
    pub fn predict(&self, moment: &Moment, player: Player) -> Vec<(Move, f32)> {
        let encoder = Encoder::new(moment);
        let context = self.context(&encoder.context(player), player);
        let score = |(mv, own)| (mv, self.forward(&context, &own, player).score);
        let (moves, mut shares): (Vec<_>, Vec<_>) = encoder.moves().map(score).unzip();
        softmax(&mut shares);
        let mut prediction: Vec<_> = moves.into_iter().zip(shares).collect();
        prediction.sort_by(|a, b| b.1.total_cmp(&a.1));
        prediction
    }

    /// The part of the first layer that all the moves of a position share.
    pub fn context(&self, features: &Features, player: Player) -> Row {
        self.sum(self.rows[SKILL_ROW].map(|weight| weight * player.skill()), features)
    }

    /// Scores one move.
    pub fn forward(&self, context: &Row, features: &Features, player: Player) -> Activation {
        let mut hidden = self.sum(*context, features).map(|sum| sum.max(0.0));
        // Two places of the first layer carry the second's bias and the skill instead.
        hidden[..2].copy_from_slice(&[1.0, player.skill()]);
        let mut score = 0.0;
        let slopes = array::from_fn(|unit| {
            let sum = dot(&self.rows[UPPER_ROWS + unit], &hidden);
            let slope = match unit {
                ..UNITS => f32::from(sum > 0.0) * [1.0, -1.0][unit % 2],
                UNITS => 1.0,
                _ => player.skill(),
            };
            score += slope * sum;
            slope
        });
        Activation { score, hidden, slopes }
    }

    /// Adds `error` times the slope of a move's score to `gradient`, and returns the share of it
    /// that belongs to the context.
    pub fn backward(
        &self,
        features: &Features,
        activation: &Activation,
        error: f32,
        gradient: &mut [Row],
    ) -> Row {
        let mut inner = [0.0; WIDTH];
        for (row, &slope) in (UPPER_ROWS..).zip(&activation.slopes) {
            if slope != 0.0 {
                add_scaled(&mut gradient[row], &activation.hidden, error * slope);
                add_scaled(&mut inner, &self.rows[row], error * slope);
            }
        }
        let mut inner = array::from_fn(|i| if activation.hidden[i] > 0.0 { inner[i] } else { 0.0 });
        inner[..2].fill(0.0);
        features.rows().for_each(|row| add_scaled(&mut gradient[row], &inner, 1.0));
        inner
    }

    /// Adds the sum of what [`backward`](Self::backward) returned for a position to `gradient`.
    pub fn backward_context(features: &Features, player: Player, sum: &Row, gradient: &mut [Row]) {
        add_scaled(&mut gradient[SKILL_ROW], sum, player.skill());
        features.rows().for_each(|row| add_scaled(&mut gradient[row], sum, 1.0));
    }

    /// The weights as a file, rounded to eight bits.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = HEADER.to_vec();
        for row in &self.rows {
            let scale = row.iter().fold(1e-6, |most, weight| weight.abs().max(most)) / 127.0;
            bytes.extend(scale.to_le_bytes());
            bytes.extend(row.map(|weight| ((weight / scale).round() as i8).cast_unsigned()));
        }
        bytes
    }

    /// Reads a file, unless it is of another version or size.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (records, []) = bytes.strip_prefix(HEADER)?.as_chunks::<{ 4 + WIDTH }>() else {
            return None;
        };
        let rows = records.iter().map(|&[a, b, c, d, ref weights @ ..]| {
            weights.map(|weight| f32::from(weight.cast_signed()) * f32::from_le_bytes([a, b, c, d]))
        });
        (records.len() == ROWS).then(|| Self { rows: rows.collect() })
    }

    fn sum(&self, mut sum: Row, features: &Features) -> Row {
        features.rows().for_each(|row| add_scaled(&mut sum, &self.rows[row], 1.0));
        sum
    }
}

/// Turns scores into probabilities.
pub fn softmax(scores: &mut [f32]) {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - best).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

/// Adds `factor` times `row` to `sum`.
#[inline]
pub fn add_scaled(sum: &mut Row, row: &Row, factor: f32) {
    sum.iter_mut().zip(row).for_each(|(sum, weight)| *sum += factor * weight);
}

fn dot(a: &Row, b: &Row) -> f32 {
    // Separate sums, since the compiler may not reorder one sum into vector lanes.
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        lanes = array::from_fn(|i| lanes[i] + a[i] * b[i]);
    }
    let fours: [f32; 4] =
        array::from_fn(|i| lanes[i] + lanes[i + 4] + (lanes[i + 8] + lanes[i + 12]));
    fours[0] + fours[2] + (fours[1] + fours[3])
}

#[cfg(test)]
mod tests {
    use tabiya_core::Position;

    use super::{super::Pace, *};

    const PLAYER: Player = Player { rating: 2300, pace: Pace::Blitz };

    #[test]
    fn the_gradient_matches_finite_differences() {
        let mut network = Network::untrained(&mut fastrand::Rng::with_seed(1));
        let moment = Moment::new(Position::initial());
        let encoder = Encoder::new(&moment);
        let shared = encoder.context(PLAYER);
        let (_, own) = encoder.moves().next().unwrap();
        let forward = |net: &Network| net.forward(&net.context(&shared, PLAYER), &own, PLAYER);

        let mut gradient = vec![[0.0; WIDTH]; ROWS];
        let inner = network.backward(&own, &forward(&network), 1.0, &mut gradient);
        Network::backward_context(&shared, PLAYER, &inner, &mut gradient);

        for row in shared.rows().chain(own.rows()).chain(SKILL_ROW..ROWS) {
            let (column, before) = (row % WIDTH, forward(&network).score);
            // A step may cross a unit's kink, but not in both directions.
            let slopes = [1e-4, -1e-4].map(|step| {
                network.rows[row][column] += step;
                let slope = (forward(&network).score - before) / step;
                network.rows[row][column] -= step;
                slope
            });
            let is_near = |slope: &f32| (slope - gradient[row][column]).abs() < 0.02;
            assert!(slopes.iter().any(is_near), "row {row}: {slopes:?}");
        }
    }

    #[test]
    fn a_file_keeps_the_weights_and_a_cut_file_is_refused() {
        let network = Network::untrained(&mut fastrand::Rng::with_seed(2));
        let bytes = network.to_bytes();
        let read = Network::from_bytes(&bytes).unwrap();
        let mut pairs = network.rows.as_flattened().iter().zip(read.rows.as_flattened());
        assert!(pairs.all(|(a, b)| (a - b).abs() < 0.001));
        assert!(Network::from_bytes(&bytes[..bytes.len() - 4 - WIDTH]).is_none());
    }
}
