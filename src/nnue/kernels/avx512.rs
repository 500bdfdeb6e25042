//! The kernels for x86-64 with AVX-512, where a block is one vector.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Block, NarrowChange, Path, Simd};
use crate::nnue::HIDDEN_ONE;

/// The first CPUs with AVX-512 slow their clocks for it. They are those without VBMI2.
pub fn is_detected() -> bool {
    is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vbmi2")
}

#[target_feature(enable = "avx512bw,bmi1,bmi2,lzcnt,popcnt")]
pub fn run<R>(work: impl FnOnce(Simd) -> R) -> R {
    work(Simd(Path::Avx512))
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub fn apply_narrow(change: NarrowChange, sums: &mut [Block]) {
    let length = sums.len();
    match length {
        8 => apply_to_tile::<8>(change, sums, 0, length),
        16 => apply_to_tile::<16>(change, sums, 0, length),
        // Both perspectives make an even number of blocks.
        _ => (0..length).step_by(2).for_each(|at| apply_to_tile::<2>(change, sums, at, length)),
    }
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn apply_to_tile<const N: usize>(
    change: NarrowChange,
    all_sums: &mut [Block],
    start: usize,
    length: usize,
) {
    let tile = &mut all_sums[start..start + N];
    let mut sums = [_mm512_setzero_si512(); N];
    for block in 0..N {
        sums[block] = cast(tile[block]);
    }
    macro_rules! apply {
        ($rows:expr, $operation:ident) => {
            for &row in $rows {
                let weights = change.tile::<N>(row, start, length);
                for block in 0..N {
                    let widened = _mm512_cvtepi8_epi16(cast(weights[block]));
                    sums[block] = $operation(sums[block], widened);
                }
            }
        };
    }
    apply!(change.removed, _mm512_sub_epi16);
    apply!(change.added, _mm512_add_epi16);
    for block in 0..N {
        tile[block] = cast(sums[block]);
    }
}

/// Multiplies by the weight before squaring, so that the first product still fits 16 bits.
#[inline]
#[target_feature(enable = "avx512bw")]
pub fn weighted_squares(perspectives: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(HIDDEN_ONE));
    let weigh = |sums: Block, weights: Block| {
        let clipped = _mm512_min_epi16(_mm512_max_epi16(cast(sums), zero), one);
        _mm512_madd_epi16(_mm512_mullo_epi16(clipped, cast(weights)), clipped)
    };

    let mut totals = zero;
    let (own, other) =
        (perspectives[0].iter().zip(weights[0]), perspectives[1].iter().zip(weights[1]));
    for ((&own, &own_weights), (&other, &other_weights)) in own.zip(other) {
        let both = _mm512_add_epi32(weigh(own, own_weights), weigh(other, other_weights));
        totals = _mm512_add_epi32(totals, both);
    }
    _mm512_reduce_add_epi32(totals)
}
