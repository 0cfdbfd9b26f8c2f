//! The move model's gradient of cross-entropy, and AdamW.

use std::path::Path;

use anyhow::{Result, ensure};
use fastrand::Rng;
use tabiya_ai::opponent::model::{Encoder, Moment, Network, ROWS, Row, WIDTH, add_scaled, softmax};

use super::games::Turn;
use crate::data;

/// The start of a checkpoint; the digit is the format's version.
const MAGIC: &[u8; 8] = b"TABIYAM1";
/// Moves with a smaller error are learnt from only now and then, with this error.
const SMALL_ERROR: f32 = 0.02;
/// The share of positions shown without their last moves, as when play starts from a FEN.
const WITHOUT_PAST: f32 = 0.01;

pub struct Trainer {
    pub network: Network,
    /// The batches learnt from.
    pub steps: u64,
    gradient: Vec<Row>,
    /// Adam's running means of the gradient and of its square.
    mean: Vec<Row>,
    square: Vec<Row>,
}

impl Trainer {
    pub fn new(network: Network) -> Self {
        let zeros = || vec![[0.0; WIDTH]; ROWS];
        Self { network, steps: 0, gradient: zeros(), mean: zeros(), square: zeros() }
    }

    /// Adds one position to the gradient, and returns its loss.
    pub fn learn(&mut self, turn: Turn, rng: &mut Rng) -> f32 {
        let (mut moment, player) = (turn.moment(), turn.player());
        if rng.f32() < WITHOUT_PAST {
            moment = Moment::new(moment.position);
        }
        let encoder = Encoder::new(&moment);
        let shared = encoder.context(player);
        let context = self.network.context(&shared, player);
        let (moves, features): (Vec<_>, Vec<_>) = encoder.moves().unzip();
        let activations: Vec<_> =
            features.iter().map(|own| self.network.forward(&context, own, player)).collect();
        let mut shares: Vec<_> = activations.iter().map(|activation| activation.score).collect();
        softmax(&mut shares);

        let (mut loss, mut sum) = (0.0, [0.0; WIDTH]);
        for (index, &mv) in moves.iter().enumerate() {
            let mut error = shares[index];
            if mv == turn.played() {
                (loss, error) = (-error.max(1e-9).ln(), error - 1.0);
            } else if error < rng.f32() * SMALL_ERROR {
                continue;
            } else {
                error = error.max(SMALL_ERROR);
            }
            let (own, activation) = (&features[index], &activations[index]);
            let inner = self.network.backward(own, activation, error, &mut self.gradient);
            add_scaled(&mut sum, &inner, 1.0);
        }
        Network::backward_context(&shared, player, &sum, &mut self.gradient);
        loss
    }

    pub fn step(&mut self, rate: f32, decay: f32) {
        self.steps += 1;
        let [weights, gradient, mean, square] =
            [&mut self.network.rows, &mut self.gradient, &mut self.mean, &mut self.square]
                .map(|rows| rows.as_flattened_mut());
        for (((weight, gradient), mean), square) in
            weights.iter_mut().zip(gradient).zip(mean).zip(square)
        {
            // The tiny terms keep idle weights out of the slow subnormal numbers.
            let gradient = std::mem::take(gradient) + 1e-12;
            *mean += 0.1 * (gradient - *mean);
            *square += 0.005 * (gradient * gradient - *square);
            *weight -= rate * (*mean / (square.sqrt() + 0.01) + decay * *weight);
        }
    }

    /// Writes all that an interrupted run needs to go on.
    pub fn save(&self, path: &Path) -> Result<()> {
        let mut bytes = [*MAGIC, self.steps.to_le_bytes()].concat();
        let values = [&self.network.rows, &self.mean, &self.square].into_iter().flatten().flatten();
        bytes.extend(values.flat_map(|value| value.to_le_bytes()));
        data::write_whole(path, &bytes)
    }

    pub fn load(&mut self, path: &Path) -> Result<()> {
        let bytes = data::read(path)?;
        let fits = bytes.starts_with(MAGIC) && bytes.len() == 16 + 3 * ROWS * size_of::<Row>();
        ensure!(fits, "{} is not a checkpoint of this model", path.display());
        self.steps = u64::from_le_bytes(bytes[8..16].try_into()?);
        let values = [&mut self.network.rows, &mut self.mean, &mut self.square];
        for (value, &stored) in
            values.into_iter().flatten().flatten().zip(bytes[16..].as_chunks().0)
        {
            *value = f32::from_le_bytes(stored);
        }
        Ok(())
    }
}
