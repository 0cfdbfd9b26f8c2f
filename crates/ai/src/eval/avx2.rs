//! The network on x86-64 with AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use tabiya_core::Position;

use super::accumulator::Accumulators;
use super::network::{HIDDEN_ONE, Layer};

/// Proof that the CPU has the features enabled below.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Avx2> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Avx2(()))
    }

    #[inline]
    pub(super) fn evaluate(self, accumulators: &mut Accumulators, position: &Position) -> i32 {
        // SAFETY: only `detect` makes a `self`.
        unsafe { evaluate(accumulators, position) }
    }
}

#[target_feature(enable = "avx2,popcnt")]
fn evaluate(accumulators: &mut Accumulators, position: &Position) -> i32 {
    accumulators.evaluate(position, |neurons, weights| weighted_squares(neurons, weights))
}

#[inline]
#[target_feature(enable = "avx2")]
fn weighted_squares(neurons: &Layer, weights: &[Layer; 2]) -> [i32; 2] {
    // SAFETY: sixteen `i16` and a vector are the same 32 bytes, and any bits are valid in both.
    let load = |lanes: &[i16; 16]| unsafe { std::mem::transmute::<[i16; 16], __m256i>(*lanes) };
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE));
    let mut sums = [zero; 2];
    for (at, neurons) in neurons.0.as_chunks().0.iter().enumerate() {
        let clipped = _mm256_min_epi16(_mm256_max_epi16(load(neurons), zero), one);
        let squared = _mm256_mullo_epi16(clipped, clipped);
        for (sum, weights) in sums.iter_mut().zip(weights) {
            let weights = load(&weights.0.as_chunks().0[at]);
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(squared, weights));
        }
    }
    let pairs = _mm256_hadd_epi32(sums[0], sums[1]);
    let both = _mm_add_epi32(_mm256_castsi256_si128(pairs), _mm256_extracti128_si256::<1>(pairs));
    let both = _mm_hadd_epi32(both, both);
    [_mm_cvtsi128_si32(both), _mm_extract_epi32::<1>(both)]
}
