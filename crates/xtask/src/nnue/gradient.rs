//! The loss and its gradient, for the network as the engine will have it: rounded.
//!
//! Nearly all the time goes into reading and writing the rows of the inputs, so those are small
//! integers both ways.

use std::array;

use tabiya_ai::unstable::network::{self, CENTIPAWNS, FACTOR, HIDDEN, HIDDEN_ONE, INPUTS};

use super::model::{HIDDEN_BIAS, Model, OUTPUT_BIAS, OUTPUT_WEIGHTS, ROWS, Row, SHARED, nearest};
use super::sample::Sample;

/// The score, in units of the output, around which errors start to count for less.
const KNEE: f32 = 300.0 / CENTIPAWNS as f32;
/// Sums run in so many lanes side by side, which the compiler turns into vector instructions.
const LANES: usize = 16;
/// So many 16-bit neurons fit the registers of AVX2.
const TILE: usize = 192;
/// Slopes of the hidden layer are magnified so that one sample's survives rounding, and a batch's
/// seldom fills 16 bits. Adam minds no constant factor.
const MAGNIFICATION: f32 = 3072.0;

/// A model made ready for a batch.
pub struct Pass {
    inputs: Vec<Row<i8>>,
    hidden_bias: Row<i16>,
    /// For each output and side, those of the edge and of the factor.
    output_weights: Vec<[Row; 2]>,
    output_bias: Row,
    /// For each neuron, what brings its output weights to the same size as any other's, magnified.
    gains: Row,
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
        let output_weights = &model.0[OUTPUT_WEIGHTS..OUTPUT_BIAS];
        let largest =
            |i| output_weights.iter().fold(0.02, |most, row: &Row| f32::abs(row.0[i]).max(most));
        Pass {
            inputs: (0..SHARED).map(|row| model.rounded_input(row)).collect(),
            hidden_bias: Row(model.0[HIDDEN_BIAS].0.map(|it| nearest(it * f32::from(HIDDEN_ONE)))),
            output_bias: model.0[OUTPUT_BIAS],
            output_weights: output_weights.as_chunks().0.to_vec(),
            gains: Row(array::from_fn(|i| MAGNIFICATION / largest(i))),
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
        let (inputs, output) = (Inputs::of(sample), sample.output());
        let mut sums: [f32; 2] = self.output_bias.0.as_chunks().0[output];
        for (side, neurons) in neurons.iter_mut().enumerate() {
            self.activate(&inputs, side, neurons);
            let [edge, factor] = weighted_squares(neurons, &self.output_weights[2 * output + side]);
            sums = [sums[0] + edge, sums[1] + factor];
        }
        let (edge, factor) = (sums[0], sums[1].clamp(FACTOR.0, FACTOR.1));

        let (predicted, slope) = squash(edge * factor);
        let error = predicted - squash(sample.centipawns() / CENTIPAWNS as f32).0;
        let pull = 2.0 * error * slope;
        // A factor beyond its bounds is pulled back, but no further out.
        let is_outward = (sums[1] - factor) * pull * edge < 0.0;
        let pulls = [pull * factor, if is_outward { 0.0 } else { pull * edge }];
        for (sum, pull) in pulls.into_iter().enumerate() {
            gradient.dense[OUTPUT_BIAS - HIDDEN_BIAS].0[2 * output + sum] += pull;
        }
        let (bias, outputs) = gradient.dense.split_at_mut(OUTPUT_WEIGHTS - HIDDEN_BIAS);
        for (side, neurons) in neurons.iter().enumerate() {
            let pair = 2 * output + side;
            let (weights, outputs) =
                (&self.output_weights[pair], &mut outputs.as_chunks_mut().0[pair]);
            let back = pull_back(pulls, neurons, weights, &self.gains, outputs, &mut bias[0]);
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
    pulls: [f32; 2],
    neurons: &Row,
    weights: &[Row; 2],
    gains: &Row,
    outputs: &mut [Row; 2],
    bias: &mut Row,
) -> Row<i16> {
    let mut back = Row([0; HIDDEN]);
    for (i, &neuron) in neurons.0.iter().enumerate() {
        let squared = neuron * neuron;
        outputs[0].0[i] += pulls[0] * squared;
        outputs[1].0[i] += pulls[1] * squared;
        let pull = pulls[0] * weights[0].0[i] + pulls[1] * weights[1].0[i];
        let slope = pull * gains.0[i] * if neuron < 0.999 { neuron } else { 0.0 };
        bias.0[i] += slope;
        back.0[i] = nearest(slope);
    }
    back
}

#[inline(never)]
fn weighted_squares(neurons: &Row, weights: &[Row; 2]) -> [f32; 2] {
    let mut sums = [[0.0; LANES]; 2];
    for (at, neurons) in neurons.0.as_chunks::<LANES>().0.iter().enumerate() {
        for (sums, weights) in sums.iter_mut().zip(weights) {
            let weights = &weights.0.as_chunks::<LANES>().0[at];
            (0..LANES).for_each(|i| sums[i] += neurons[i] * neurons[i] * weights[i]);
        }
    }
    sums.map(|lanes| lanes.iter().sum())
}

#[cfg(test)]
mod tests {
    use tabiya_core::Position;

    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let position = Position::from_fen("2r3k1/5pp1/p3p2p/1p1nP3/3N4/P4P2/5KPP/3R4 b - -");
        let samples = [Sample::new(&position.unwrap(), 400)];
        let model = Model::random(&mut fastrand::Rng::with_seed(1));
        let (pass, mut gradient) = (Pass::new(&model), Gradient::zero());
        pass.backpropagate(&samples, &mut gradient);

        // Any smaller step would be lost in rounding.
        let step = f32::from(HIDDEN_ONE).recip();
        let agrees = |row: usize, at: usize, slope: f32| {
            let [less, more] = [-step, step].map(|by| {
                let mut model = model.clone();
                model.0[row].0[at] += by;
                Pass::new(&model).backpropagate(&samples, &mut Gradient::zero()) as f32
            });
            let measured = (more - less) / (2.0 * step);
            let is_near = (slope / measured - 1.0).abs() < 0.03;
            assert!(is_near, "row {row} has {slope} at {at}, but the loss shows {measured}");
        };
        let steepest = |slopes: &[f32]| {
            (0..HIDDEN).max_by(|&a, &b| slopes[a].abs().total_cmp(&slopes[b].abs())).unwrap()
        };

        let output = samples[0].output();
        for row in (OUTPUT_WEIGHTS + 4 * output..).take(4) {
            let slopes = &gradient.dense[row - HIDDEN_BIAS].0;
            agrees(row, steepest(slopes), slopes[steepest(slopes)]);
        }
        for at in [2 * output, 2 * output + 1] {
            agrees(OUTPUT_BIAS, at, gradient.dense[OUTPUT_BIAS - HIDDEN_BIAS].0[at]);
        }
        let inputs = Inputs::of(&samples[0]);
        let rows = [0, 1].map(|side| usize::from(inputs.rows(side)[0]));
        let hidden = rows.map(|row| (row, gradient.inputs[row].0.map(f32::from)));
        for (row, slopes) in hidden.into_iter().chain([(HIDDEN_BIAS, gradient.dense[0].0)]) {
            let at = steepest(&slopes);
            agrees(row, at, slopes[at] * 2.0 / pass.gains.0[at]);
        }
    }
}
