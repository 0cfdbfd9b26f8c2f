//! AdamW, and checkpoints of its whole state.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use tabiya_ai::unstable::network::{HIDDEN, MAX_WEIGHT};

use super::model::Model;
use crate::data::write_whole;

/// The start of a checkpoint; the digit is the format's version.
const MAGIC: &[u8; 8] = b"TABIYAC1";

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.01;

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
    pub fn step(&mut self, gradient: &mut Model, rate: f32) {
        let moments = self.mean.0.iter_mut().zip(self.variance.0.iter_mut());
        let rows = self.model.0.iter_mut().zip(gradient.0.iter_mut()).zip(moments);
        for ((weights, gradient), (mean, variance)) in rows {
            for i in 0..HIDDEN {
                // The small term keeps the moments of unused weights from decaying into subnormal
                // numbers, which are slow.
                let slope = std::mem::take(&mut gradient.0[i]) + 1e-15;
                mean.0[i] += (1.0 - MOMENTUM) * (slope - mean.0[i]);
                variance.0[i] += (1.0 - VARIANCE_MEMORY) * (slope * slope - variance.0[i]);
                let pull = mean.0[i] / (variance.0[i].sqrt() + 1e-5) + WEIGHT_DECAY * weights.0[i];
                weights.0[i] = (weights.0[i] - rate * pull).clamp(-MAX_WEIGHT, MAX_WEIGHT);
            }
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
