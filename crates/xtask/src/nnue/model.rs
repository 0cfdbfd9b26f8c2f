//! The network in floating point: its loss, its gradient, and its rounding to integers.

use tabiya_ai::unstable::network::{self, CENTIPAWNS, HIDDEN, INPUTS, OUTPUTS};

use super::sample::Sample;

/// The score, in units of the output, around which errors start to count for less.
const KNEE: f32 = 300.0 / CENTIPAWNS as f32;

/// Sums run in so many lanes side by side, which the compiler turns into vector instructions.
const LANES: usize = 16;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [f32; HIDDEN]);

/// The weights, or a gradient, in the order of the weights file.
#[derive(Clone)]
pub struct Model(pub Box<[Row; ROWS]>);

const HIDDEN_BIAS: usize = INPUTS;
const OUTPUT_WEIGHTS: usize = HIDDEN_BIAS + 1;
const OUTPUT_BIAS: usize = OUTPUT_WEIGHTS + 2 * OUTPUTS;
const ROWS: usize = OUTPUT_BIAS + 1;

/// The rows that a sample switches on, for the side to move and for the other.
struct Inputs {
    rows: [[u16; 32]; 2],
    count: usize,
}

impl Inputs {
    #[inline(always)]
    fn of(sample: &Sample) -> Inputs {
        let mut squares = [0; 16];
        sample.pieces().for_each(|(kind, square)| squares[kind] = square);
        let (our_king, their_king) = (squares[5], squares[11]);
        let mut inputs = Inputs { rows: [[0; 32]; 2], count: 0 };
        for (kind, square) in sample.pieces() {
            let swapped = if kind < 6 { kind + 6 } else { kind - 6 };
            inputs.rows[0][inputs.count] = network::input(kind, square, our_king) as u16;
            inputs.rows[1][inputs.count] = network::input(swapped, square ^ 56, their_king) as u16;
            inputs.count += 1;
        }
        inputs
    }

    #[inline(always)]
    fn rows(&self, side: usize) -> impl Iterator<Item = usize> {
        self.rows[side][..self.count].iter().map(|&row| row.into())
    }
}

/// Maps scores to -1..1 as winning chances do, but with tails that still tell won from more won.
/// Gives the value and its slope.
#[inline(always)]
fn squash(score: f32) -> (f32, f32) {
    let inverse = (score * score + KNEE * KNEE).sqrt().recip();
    (score * inverse, KNEE * KNEE * inverse * inverse * inverse)
}

impl Model {
    pub fn zero() -> Model {
        let rows = vec![Row([0.0; HIDDEN]); ROWS].try_into();
        Model(rows.unwrap_or_else(|_| unreachable!("the vector has ROWS items")))
    }

    pub fn random(rng: &mut fastrand::Rng) -> Model {
        let mut model = Model::zero();
        for row in &mut model.0[..OUTPUT_BIAS] {
            row.0.fill_with(|| (rng.f32() - 0.5) * 0.12);
        }
        model
    }

    pub fn values(&self) -> impl Iterator<Item = &f32> {
        self.0.iter().flat_map(|row| &row.0)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.0.iter_mut().flat_map(|row| &mut row.0)
    }

    /// The summed loss of the samples, whose gradient is added to `gradient`.
    #[allow(unsafe_code)]
    pub fn backpropagate(&self, samples: &[Sample], gradient: &mut Model) -> f64 {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "avx512f,bmi1,bmi2")]
            fn avx512(model: &Model, samples: &[Sample], gradient: &mut Model) -> f64 {
                model.backpropagate_all(samples, gradient)
            }
            if is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("bmi2") {
                // SAFETY: the CPU has these features; none has BMI2 without BMI1.
                return unsafe { avx512(self, samples, gradient) };
            }
        }
        self.backpropagate_all(samples, gradient)
    }

    #[inline(always)]
    fn backpropagate_all(&self, samples: &[Sample], gradient: &mut Model) -> f64 {
        let mut loss = 0.0;
        for sample in samples {
            loss += f64::from(self.backpropagate_one(sample, gradient));
        }
        loss
    }

    #[inline(always)]
    fn backpropagate_one(&self, sample: &Sample, gradient: &mut Model) -> f32 {
        let inputs = Inputs::of(sample);
        let output = network::output(inputs.count);
        let weights = |side: usize| OUTPUT_WEIGHTS + 2 * output + side;
        let neurons = [self.neurons(&inputs, 0), self.neurons(&inputs, 1)];
        let score = self.0[OUTPUT_BIAS].0[output]
            + weighted_squares(&neurons[0], &self.0[weights(0)])
            + weighted_squares(&neurons[1], &self.0[weights(1)]);

        let (predicted, slope) = squash(score);
        let error = predicted - squash(sample.centipawns() / CENTIPAWNS as f32).0;
        let pull = 2.0 * error * slope;
        gradient.0[OUTPUT_BIAS].0[output] += pull;
        for (side, neurons) in neurons.iter().enumerate() {
            let mut back = self.0[weights(side)];
            let output_gradient = &mut gradient.0[weights(side)].0;
            for ((back, output), &neuron) in back.0.iter_mut().zip(output_gradient).zip(&neurons.0)
            {
                *output += pull * neuron * neuron;
                *back *= if neuron < 1.0 { 2.0 * pull * neuron } else { 0.0 };
            }
            add(&mut gradient.0[HIDDEN_BIAS], &back);
            for row in inputs.rows(side) {
                add(&mut gradient.0[row], &back);
            }
        }
        error * error
    }

    /// One side's hidden layer, clipped.
    #[inline(always)]
    fn neurons(&self, inputs: &Inputs, side: usize) -> Row {
        let mut sum = self.0[HIDDEN_BIAS];
        for row in inputs.rows(side) {
            add(&mut sum, &self.0[row]);
        }
        for neuron in &mut sum.0 {
            *neuron = neuron.clamp(0.0, 1.0);
        }
        sum
    }

    /// The weights file.
    pub fn quantised(&self) -> Vec<u8> {
        let (hidden_one, output_one) =
            (f32::from(network::HIDDEN_ONE), f32::from(network::OUTPUT_ONE));
        let mut bytes = network::MAGIC.to_vec();
        bytes.resize(64, 0);
        for (index, Row(row)) in self.0.iter().enumerate() {
            let (values, one) = match index {
                ..OUTPUT_WEIGHTS => (&row[..], hidden_one),
                OUTPUT_BIAS => (&row[..32], hidden_one * output_one / 4.0),
                _ => (&row[..], output_one),
            };
            bytes.extend(
                values.iter().flat_map(|value| ((value * one).round() as i16).to_le_bytes()),
            );
        }
        bytes
    }
}

#[inline(always)]
fn add(sum: &mut Row, row: &Row) {
    for (sum, value) in sum.0.iter_mut().zip(&row.0) {
        *sum += value;
    }
}

#[inline(always)]
fn weighted_squares(neurons: &Row, weights: &Row) -> f32 {
    let mut sums = [0.0; LANES];
    let (neurons, weights) = (neurons.0.as_chunks::<LANES>().0, weights.0.as_chunks::<LANES>().0);
    for (neurons, weights) in neurons.iter().zip(weights) {
        for lane in 0..LANES {
            sums[lane] += neurons[lane] * neurons[lane] * weights[lane];
        }
    }
    sums.iter().sum()
}

#[cfg(test)]
mod tests {
    use tabiya_core::Position;

    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let samples = [Sample::new(&Position::initial(), 150)];
        let mut model = Model::random(&mut fastrand::Rng::with_seed(1));
        let mut gradient = Model::zero();
        let before = model.backpropagate(&samples, &mut gradient);
        let step = 1e-4;
        model
            .values_mut()
            .zip(gradient.values())
            .for_each(|(weight, slope)| *weight -= step * slope);
        let fall = before - model.backpropagate(&samples, &mut Model::zero());
        let expected = f64::from(step * gradient.values().map(|slope| slope * slope).sum::<f32>());
        assert!((fall / expected - 1.0).abs() < 0.02, "{fall} against {expected}");
    }
}
