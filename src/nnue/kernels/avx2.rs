//! The kernels for x86-64 with AVX2.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Block, Path, Simd};
use crate::nnue::HIDDEN_ONE;

#[target_feature(enable = "avx2")]
pub fn run<R>(work: impl FnOnce(Simd) -> R) -> R {
    work(Simd(Path::Avx2))
}

/// Multiplies by the weight before squaring, so that the first product still fits 16 bits.
#[inline]
#[target_feature(enable = "avx2")]
pub fn weighted_squares(perspectives: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE));
    let weigh = |sums: Block, weights: Block| {
        let (sums, weights): ([__m256i; 2], [__m256i; 2]) = (cast(sums), cast(weights));
        let half = |index: usize| {
            let clipped = _mm256_min_epi16(_mm256_max_epi16(sums[index], zero), one);
            _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weights[index]), clipped)
        };
        _mm256_add_epi32(half(0), half(1))
    };

    let mut totals = zero;
    let (own, other) =
        (perspectives[0].iter().zip(weights[0]), perspectives[1].iter().zip(weights[1]));
    for ((&own, &own_weights), (&other, &other_weights)) in own.zip(other) {
        let both = _mm256_add_epi32(weigh(own, own_weights), weigh(other, other_weights));
        totals = _mm256_add_epi32(totals, both);
    }
    cast::<_, [i32; 8]>(totals).into_iter().fold(0, i32::wrapping_add)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn product<const N: usize>(first: [Block; N], second: [Block; N]) -> i32 {
    let mut totals = _mm256_setzero_si256();
    for (first, second) in first.into_iter().zip(second) {
        let (first, second): ([__m256i; 2], [__m256i; 2]) = (cast(first), cast(second));
        totals = _mm256_add_epi32(totals, _mm256_madd_epi16(first[0], second[0]));
        totals = _mm256_add_epi32(totals, _mm256_madd_epi16(first[1], second[1]));
    }
    cast::<_, [i32; 8]>(totals).into_iter().fold(0, i32::wrapping_add)
}
