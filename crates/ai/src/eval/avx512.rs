//! The network on x86-64 with AVX-512.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use tabiya_core::Position;

use super::accumulator::Accumulators;
use super::network::{HIDDEN_ONE, Layer};

/// Proof that the CPU has the features enabled below.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Avx512> {
        // The early CPUs, which lack VBMI2, slow their clock for these instructions.
        let is_worthwhile = is_x86_feature_detected!("avx512vbmi2");
        let is_able = is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("popcnt");
        (is_able && is_worthwhile).then_some(Avx512(()))
    }

    #[inline]
    pub(super) fn evaluate(self, accumulators: &mut Accumulators, position: &Position) -> i32 {
        // SAFETY: only `detect` makes a `self`.
        unsafe { evaluate(accumulators, position) }
    }
}

#[target_feature(enable = "avx512bw,popcnt")]
fn evaluate(accumulators: &mut Accumulators, position: &Position) -> i32 {
    accumulators.evaluate(position, |neurons, weights| weighted_squares(neurons, weights))
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn weighted_squares(neurons: &Layer, weights: &[Layer; 2]) -> [i32; 2] {
    // SAFETY: thirty-two `i16` and a vector are the same 64 bytes, and any bits are valid in both.
    let load = |lanes: &[i16; 32]| unsafe { std::mem::transmute::<[i16; 32], __m512i>(*lanes) };
    let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(HIDDEN_ONE));
    let mut sums = [zero; 2];
    for (at, neurons) in neurons.0.as_chunks().0.iter().enumerate() {
        let clipped = _mm512_min_epi16(_mm512_max_epi16(load(neurons), zero), one);
        let squared = _mm512_mullo_epi16(clipped, clipped);
        for (sum, weights) in sums.iter_mut().zip(weights) {
            let weights = load(&weights.0.as_chunks().0[at]);
            *sum = _mm512_add_epi32(*sum, _mm512_madd_epi16(squared, weights));
        }
    }
    [_mm512_reduce_add_epi32(sums[0]), _mm512_reduce_add_epi32(sums[1])]
}
