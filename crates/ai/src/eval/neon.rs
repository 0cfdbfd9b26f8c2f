//! The network on 64-bit ARM with NEON.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use tabiya_core::Position;

use super::accumulator::Accumulators;
use super::network::{HIDDEN_ONE, Layer};

/// Proof that the CPU has NEON.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Neon> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Neon(()))
    }

    #[inline]
    pub(super) fn evaluate(self, accumulators: &mut Accumulators, position: &Position) -> i32 {
        // SAFETY: only `detect` makes a `self`.
        unsafe { evaluate(accumulators, position) }
    }
}

#[target_feature(enable = "neon")]
fn evaluate(accumulators: &mut Accumulators, position: &Position) -> i32 {
    accumulators.evaluate(position, |neurons, weights| weighted_squares(neurons, weights))
}

#[inline]
#[target_feature(enable = "neon")]
fn weighted_squares(neurons: &Layer, weights: &[Layer; 2]) -> [i32; 2] {
    // SAFETY: eight `i16` and a vector are the same 16 bytes, and any bits are valid in both.
    let load = |lanes: &[i16; 8]| unsafe { std::mem::transmute::<[i16; 8], int16x8_t>(*lanes) };
    let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(HIDDEN_ONE));
    let mut sums = [(vdupq_n_s32(0), vdupq_n_s32(0)); 2];
    for (at, neurons) in neurons.0.as_chunks().0.iter().enumerate() {
        let clipped = vminq_s16(vmaxq_s16(load(neurons), zero), one);
        let squared = vmulq_s16(clipped, clipped);
        for ((low, high), weights) in sums.iter_mut().zip(weights) {
            let weights = load(&weights.0.as_chunks().0[at]);
            *low = vmlal_s16(*low, vget_low_s16(squared), vget_low_s16(weights));
            *high = vmlal_high_s16(*high, squared, weights);
        }
    }
    sums.map(|(low, high)| vaddvq_s32(vaddq_s32(low, high)))
}
