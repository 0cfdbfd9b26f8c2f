//! The network as the trainer holds it, its rounding to the engine's integers, and its file.

use anyhow::{Result, ensure};
use tabiya_ai::unstable::network::{HIDDEN, HIDDEN_ONE, INPUTS, MAGIC, OUTPUT_ONE, OUTPUTS, ZONES};

/// One number for each neuron.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<T = f32>(pub [T; HIDDEN]);

/// The rows of a [`Model`] start with each zone's inputs. An input's weight is the sum of its
/// zone's row and a shared one, through which a rare zone learns from the others.
pub const SHARED: usize = ZONES * INPUTS;
pub const HIDDEN_BIAS: usize = SHARED + INPUTS;
/// For each output and each side, the weights of the edge and of the factor.
pub const OUTPUT_WEIGHTS: usize = HIDDEN_BIAS + 1;
pub const OUTPUT_BIAS: usize = OUTPUT_WEIGHTS + 4 * OUTPUTS;
pub const ROWS: usize = OUTPUT_BIAS + 1;

pub const MAX_INPUT: f32 = i8::MAX as f32 / HIDDEN_ONE as f32;
/// No weight is larger, which keeps the engine's sums well within 32 bits.
pub const MAX_WEIGHT: f32 = 3.0;
const HEADER_BYTES: usize = 64;

/// The weights, or a number for each.
#[derive(Clone)]
pub struct Model(pub Vec<Row>);

impl Model {
    pub fn zero() -> Model {
        Model(vec![Row([0.0; HIDDEN]); ROWS])
    }

    pub fn random(rng: &mut fastrand::Rng) -> Model {
        let mut model = Model::zero();
        for row in &mut model.0[SHARED..OUTPUT_BIAS] {
            row.0.fill_with(|| (rng.f32() - 0.5) * 0.12);
        }
        // A factor starts at about 1.
        model.0[OUTPUT_BIAS].0[..2 * OUTPUTS].as_chunks_mut().0.fill([0.0, 1.0]);
        model
    }

    pub fn values(&self) -> impl Iterator<Item = &f32> {
        self.0.iter().flat_map(|row| &row.0)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.0.iter_mut().flat_map(|row| &mut row.0)
    }

    /// The weights of one zone's input, as the engine has them.
    pub fn rounded_input(&self, row: usize) -> Row<i8> {
        let (own, shared) = (&self.0[row].0, &self.0[SHARED + row % INPUTS].0);
        let mut rounded = Row([0; HIDDEN]);
        for ((weight, own), shared) in rounded.0.iter_mut().zip(own).zip(shared) {
            *weight = nearest((own + shared) * f32::from(HIDDEN_ONE)) as i8;
        }
        rounded
    }

    /// The weights file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.resize(HEADER_BYTES, 0);
        bytes.extend((0..SHARED).flat_map(|row| self.rounded_input(row).0).map(|it| it as u8));
        for (row, one) in dense_rows() {
            bytes.extend(self.0[row].0.iter().flat_map(|value| nearest(value * one).to_le_bytes()));
        }
        bytes
    }

    /// Reads a weights file. What the zones have in common becomes the shared weights.
    pub fn from_bytes(bytes: &[u8]) -> Result<Model> {
        let mut model = Model::zero();
        let fits = bytes.starts_with(MAGIC) && bytes.len() == model.to_bytes().len();
        ensure!(fits, "these are not weights of this network");
        let (inputs, rest) = bytes[HEADER_BYTES..].split_at(SHARED * HIDDEN);
        let weight = |row: usize, neuron: usize| {
            f32::from(inputs[row * HIDDEN + neuron] as i8) / f32::from(HIDDEN_ONE)
        };
        for input in 0..INPUTS {
            let rows = (input..SHARED).step_by(INPUTS);
            for neuron in 0..HIDDEN {
                let mean = rows.clone().map(|row| weight(row, neuron)).sum::<f32>() / ZONES as f32;
                model.0[SHARED + input].0[neuron] = mean;
                rows.clone().for_each(|row| model.0[row].0[neuron] = weight(row, neuron) - mean);
            }
        }
        let mut numbers = rest.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        for (row, one) in dense_rows() {
            for (value, number) in model.0[row].0.iter_mut().zip(&mut numbers) {
                *value = f32::from(number) / one;
            }
        }
        Ok(model)
    }
}

/// The rows that the file holds in 16 bits, each with the integer for 1.0.
fn dense_rows() -> impl Iterator<Item = (usize, f32)> {
    let one = |row| if row == HIDDEN_BIAS { HIDDEN_ONE } else { OUTPUT_ONE };
    (HIDDEN_BIAS..ROWS).map(move |row| (row, one(row).into()))
}

/// Rounds a value that fits 16 bits. Unlike a cast, this compiles to vector instructions: in a
/// float of this size, the lowest bit stands for 1.
#[inline(always)]
pub fn nearest(value: f32) -> i16 {
    (value + 12_582_912.0).to_bits() as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_weights_are_read_and_written_unchanged() {
        let shipped = include_bytes!("../../../../assets/network.nnue");
        assert!(Model::from_bytes(shipped).unwrap().to_bytes() == shipped);
        assert!(Model::from_bytes(&shipped[1..]).is_err());
    }
}
