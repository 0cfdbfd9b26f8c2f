//! The loss and its gradient, for the network as the engine will have it: rounded.
//!
//! Nearly all the time goes into reading and writing the rows of the inputs, so those are small
//! integers both ways.

use std::array;

use tabiya_ai::unstable::network::{self, CENTIPAWNS, HIDDEN, HIDDEN_ONE, INPUTS, OUTPUTS};

use super::model::{HIDDEN_BIAS, Model, OUTPUT_BIAS, OUTPUT_WEIGHTS, ROWS, Row, SHARED, nearest};
use super::sample::Sample;

/// The score, in units of the output, around which errors start to count for less.
const KNEE: f32 = 300.0 / CENTIPAWNS as f32;
/// Sums run in so many lanes side by side, which the compiler turns into vector instructions.
const LANES: usize = 32;
/// So many 16-bit neurons fit the registers of AVX2.
const TILE: usize = 192;
/// Slopes of the hidden layer are magnified so that one sample's survives rounding, and a batch's
/// seldom fills 16 bits. Adam minds no constant factor.
const MAGNIFICATION: f32 = 2048.0;

/// A model made ready for a batch.
pub struct Pass {
    inputs: Vec<Row<i8>>,
    hidden_bias: Row<i16>,
    output_weights: Vec<Row>,
    output_bias: Row,
    /// The output weights, with each neuron's scaled to the same size and magnified.
    backward: Vec<Row>,
}

/// The slope of the summed loss along each weight, times a factor for each neuron.
pub struct Gradient {
    /// For the zones' rows.
    pub inputs: Vec<Row<i16>>,
    /// For the rows from [`HIDDEN_BIAS`] on.
    pub dense: Vec<Row>,
}

impl Gradient {
    pub fn zero() -> Gradient {
        let dense = vec![Row([0.0; HIDDEN]); ROWS - HIDDEN_BIAS];
        Gradient { inputs: vec![Row([0; HIDDEN]); SHARED], dense }
    }
}

/// The rows that a sample switches on, for the side to move and for the other.
struct Inputs {
    rows: [[u16; 32]; 2],
    count: usize,
}

impl Inputs {
    fn of(sample: &Sample) -> Inputs {
        let kings = sample.kings();
        let row =
            |kind, square, king| network::zone(king) * INPUTS + network::input(kind, square, king);
        let mut inputs = Inputs { rows: [[0; 32]; 2], count: 0 };
        for (kind, square) in sample.pieces() {
            inputs.rows[0][inputs.count] = row(kind, square, kings[0]) as u16;
            inputs.rows[1][inputs.count] = row((kind + 6) % 12, square ^ 56, kings[1]) as u16;
            inputs.count += 1;
        }
        inputs
    }

    fn rows(&self, side: usize) -> &[u16] {
        &self.rows[side][..self.count]
    }
}

/// Maps scores to -1..1 as winning chances do, but with tails that still tell won from more won.
/// Gives the value and its slope.
fn squash(score: f32) -> (f32, f32) {
    let inverse = (score * score + KNEE * KNEE).sqrt().recip();
    (score * inverse, KNEE * KNEE * inverse * inverse * inverse)
}

impl Pass {
    pub fn new(model: &Model) -> Pass {
        let output_weights = model.0[OUTPUT_WEIGHTS..][..2 * OUTPUTS].to_vec();
        let largest: [f32; HIDDEN] = array::from_fn(|i| {
            output_weights.iter().fold(0.02, |most, row| row.0[i].abs().max(most))
        });
        let scaled = |row: &Row| Row(array::from_fn(|i| row.0[i] * MAGNIFICATION / largest[i]));
        Pass {
            inputs: (0..SHARED).map(|row| model.rounded_input(row)).collect(),
            hidden_bias: Row(model.0[HIDDEN_BIAS].0.map(|it| nearest(it * f32::from(HIDDEN_ONE)))),
            output_bias: model.0[OUTPUT_BIAS],
            backward: output_weights.iter().map(scaled).collect(),
            output_weights,
        }
    }

    /// The summed loss of the samples, whose gradient is added to `gradient`.
    pub fn backpropagate(&self, samples: &[Sample], gradient: &mut Gradient) -> f64 {
        let mut neurons = [Row([0.0; HIDDEN]); 2];
        samples.iter().map(|it| f64::from(self.backpropagate_one(it, &mut neurons, gradient))).sum()
    }

    fn backpropagate_one(
        &self,
        sample: &Sample,
        neurons: &mut [Row; 2],
        gradient: &mut Gradient,
    ) -> f32 {
        let inputs = Inputs::of(sample);
        let output = network::output(inputs.count);
        let mut score = self.output_bias.0[output];
        for (side, neurons) in neurons.iter_mut().enumerate() {
            self.activate(&inputs, side, neurons);
            score += weighted_squares(neurons, &self.output_weights[2 * output + side]);
        }

        let (predicted, slope) = squash(score);
        let error = predicted - squash(sample.centipawns() / CENTIPAWNS as f32).0;
        let pull = 2.0 * error * slope;
        gradient.dense[OUTPUT_BIAS - HIDDEN_BIAS].0[output] += pull;
        let (bias, outputs) = gradient.dense.split_at_mut(OUTPUT_WEIGHTS - HIDDEN_BIAS);
        for (side, neurons) in neurons.iter().enumerate() {
            let row = 2 * output + side;
            let back =
                pull_back(pull, neurons, &self.backward[row], &mut outputs[row], &mut bias[0]);
            add_to_rows(&back, &mut gradient.inputs, inputs.rows(side));
        }
        error * error
    }

    /// One side's hidden layer, clipped.
    fn activate(&self, inputs: &Inputs, side: usize, neurons: &mut Row) {
        let sums = sum_rows(&self.hidden_bias, &self.inputs, inputs.rows(side));
        for (neuron, &sum) in neurons.0.iter_mut().zip(&sums.0) {
            *neuron = f32::from(sum.clamp(0, HIDDEN_ONE)) * f32::from(HIDDEN_ONE).recip();
        }
    }
}

#[inline(never)]
fn sum_rows(bias: &Row<i16>, weights: &[Row<i8>], rows: &[u16]) -> Row<i16> {
    let mut sums = Row([0; HIDDEN]);
    for (tile, sums) in sums.0.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
        let mut held = bias.0.as_chunks::<TILE>().0[tile];
        for &row in rows {
            let weights = &weights[usize::from(row)].0.as_chunks::<TILE>().0[tile];
            (0..TILE).for_each(|i| held[i] += i16::from(weights[i]));
        }
        *sums = held;
    }
    sums
}

#[inline(never)]
fn add_to_rows(slopes: &Row<i16>, sums: &mut [Row<i16>], rows: &[u16]) {
    for (tile, &slopes) in slopes.0.as_chunks::<TILE>().0.iter().enumerate() {
        for &row in rows {
            let sums = &mut sums[usize::from(row)].0.as_chunks_mut::<TILE>().0[tile];
            (0..TILE).for_each(|i| sums[i] = sums[i].saturating_add(slopes[i]));
        }
    }
}

/// Adds to the slopes of one side's output weights and of the bias, and gives those of its inputs.
#[inline(never)]
fn pull_back(
    pull: f32,
    neurons: &Row,
    weights: &Row,
    output: &mut Row,
    bias: &mut Row,
) -> Row<i16> {
    let mut back = Row([0; HIDDEN]);
    for (i, &neuron) in neurons.0.iter().enumerate() {
        output.0[i] += pull * neuron * neuron;
        let slope = weights.0[i] * if neuron < 0.999 { pull * neuron } else { 0.0 };
        bias.0[i] += slope;
        back.0[i] = nearest(slope);
    }
    back
}

#[inline(never)]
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
