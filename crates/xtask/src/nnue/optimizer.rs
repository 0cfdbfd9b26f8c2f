//! AdamW, and checkpoints of its whole state.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use tabiya_ai::unstable::network::{HIDDEN, INPUTS};

use super::gradient::Gradient;
use super::model::{HIDDEN_BIAS, MAX_INPUT, MAX_WEIGHT, Model, Row, SHARED};
use crate::data::write_whole;

/// The start of a checkpoint; the digit is the format's version.
const MAGIC: &[u8; 8] = b"TABIYAC3";

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.01;
/// Where the data says little about a zone, its weights fall back to the shared ones.
const ZONE_DECAY: f32 = 0.08;

pub struct Optimizer {
    pub model: Model,
    /// The rounds of training done.
    pub rounds: u64,
    mean: Model,
    variance: Model,
}

impl Optimizer {
    pub fn new(model: Model) -> Optimizer {
        Optimizer { model, rounds: 0, mean: Model::zero(), variance: Model::zero() }
    }

    /// Moves the weights against the gradient, and clears it.
    pub fn step(&mut self, gradient: &mut Gradient, rate: f32) {
        for input in 0..INPUTS {
            let rows = (input..SHARED).step_by(INPUTS);
            let mut total = Row([0.0; HIDDEN]);
            for row in rows.clone() {
                let mut slopes = Row([0.0; HIDDEN]);
                for (i, slope) in gradient.inputs[row].0.iter_mut().enumerate() {
                    slopes.0[i] = std::mem::take(slope).into();
                    total.0[i] += slopes.0[i];
                }
                self.update(row, &slopes, rate, ZONE_DECAY);
            }
            self.update(SHARED + input, &total, rate, WEIGHT_DECAY);
            let shared = self.model.0[SHARED + input];
            for row in rows {
                for (own, shared) in self.model.0[row].0.iter_mut().zip(&shared.0) {
                    *own = (*own + shared).clamp(-MAX_INPUT, MAX_INPUT) - shared;
                }
            }
        }
        for (row, slopes) in (HIDDEN_BIAS..).zip(&mut gradient.dense) {
            self.update(row, slopes, rate, WEIGHT_DECAY);
            slopes.0.fill(0.0);
        }
    }

    fn update(&mut self, row: usize, slopes: &Row, rate: f32, decay: f32) {
        let [weights, mean, variance] =
            [&mut self.model, &mut self.mean, &mut self.variance].map(|it| &mut it.0[row].0);
        for (i, slope) in slopes.0.iter().enumerate() {
            // The small term keeps the moments of unused weights from decaying into subnormal
            // numbers, which are slow.
            let slope = slope + 1e-15;
            mean[i] += (1.0 - MOMENTUM) * (slope - mean[i]);
            variance[i] += (1.0 - VARIANCE_MEMORY) * (slope * slope - variance[i]);
            let pull = mean[i] / (variance[i].sqrt() + 1e-5) + decay * weights[i];
            weights[i] = (weights[i] - rate * pull).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let mut bytes = [*MAGIC, self.rounds.to_le_bytes()].concat();
        let values = [&self.model, &self.mean, &self.variance].into_iter().flat_map(Model::values);
        bytes.extend(values.flat_map(|value| value.to_le_bytes()));
        write_whole(path, &bytes)
    }

    pub fn load(path: &Path) -> Result<Optimizer> {
        let bytes = fs::read(path)?;
        let mut loaded = Optimizer::new(Model::zero());
        let fits =
            bytes.starts_with(MAGIC) && bytes.len() == 16 + 12 * loaded.model.values().count();
        ensure!(fits, "{} is not a checkpoint of this network", path.display());
        loaded.rounds = u64::from_le_bytes(bytes[8..16].try_into()?);
        let models = [&mut loaded.model, &mut loaded.mean, &mut loaded.variance];
        let values = models.into_iter().flat_map(Model::values_mut);
        for (value, &stored) in values.zip(bytes[16..].as_chunks().0) {
            *value = f32::from_le_bytes(stored);
        }
        Ok(loaded)
    }
}

#[cfg(test)]
mod tests {
    use tabiya_core::Position;

    use super::super::gradient::Pass;
    use super::super::sample::Sample;
    use super::*;

    #[test]
    fn the_zones_inputs_alone_can_learn_a_score() {
        let samples = [Sample::new(&Position::initial(), 150)];
        let mut optimizer = Optimizer::new(Model::random(&mut fastrand::Rng::with_seed(1)));
        let mut gradient = Gradient::zero();
        let losses = [(); 8].map(|()| {
            let loss = Pass::new(&optimizer.model).backpropagate(&samples, &mut gradient);
            gradient.dense.fill(Row([0.0; HIDDEN]));
            optimizer.step(&mut gradient, 0.00002);
            loss
        });
        assert!(losses.is_sorted_by(|a, b| a > b) && losses[7] < 0.6 * losses[0], "{losses:?}");
    }
}
