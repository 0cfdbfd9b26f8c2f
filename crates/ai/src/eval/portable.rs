//! The network on any CPU. This is the definition that the other paths must match.

use tabiya_core::Position;

use super::accumulator::Accumulators;
use super::network::{HIDDEN_ONE, Layer};

pub(super) fn evaluate(accumulators: &mut Accumulators, position: &Position) -> i32 {
    accumulators.evaluate(position, weighted_squares)
}

fn weighted_squares(neurons: &Layer, weights: &[Layer; 2]) -> [i32; 2] {
    weights.each_ref().map(|weights| {
        neurons.0.iter().zip(&weights.0).fold(0_i32, |sum, (&neuron, &weight)| {
            let clipped = neuron.clamp(0, HIDDEN_ONE);
            sum.wrapping_add(i32::from(clipped * clipped) * i32::from(weight))
        })
    })
}
