//! The kernels for WebAssembly.

use std::arch::wasm32::*;

use super::Block;
use crate::nnue::HIDDEN_ONE;

const VECTOR_LANES: usize = 8;

#[inline(always)]
fn vectors(blocks: &[Block]) -> impl Iterator<Item = v128> {
    // SAFETY: the reference covers the eight numbers that are read.
    let load = |numbers: &[i16; VECTOR_LANES]| unsafe { v128_load(numbers.as_ptr().cast()) };
    bytemuck::cast_slice(blocks).iter().map(load)
}

#[inline(always)]
fn sum(lanes: v128) -> i32 {
    let halves = i32x4_add(lanes, i32x4_shuffle::<2, 3, 0, 1>(lanes, lanes));
    i32x4_extract_lane::<0>(halves).wrapping_add(i32x4_extract_lane::<1>(halves))
}

/// Multiplies by the weight before squaring, so that the first product still fits 16 bits.
#[inline]
pub fn weighted_squares(perspectives: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    let (zero, one, mut total) = (i16x8_splat(0), i16x8_splat(HIDDEN_ONE), i32x4_splat(0));
    for (perspective, weights) in perspectives.into_iter().zip(weights) {
        // A block at a time, which unrolls the loop.
        for (sums, weights) in perspective.as_chunks::<1>().0.iter().zip(weights.as_chunks::<1>().0)
        {
            for (sums, weights) in vectors(sums).zip(vectors(weights)) {
                let clipped = i16x8_min(i16x8_max(sums, zero), one);
                total = i32x4_add(total, i32x4_dot_i16x8(i16x8_mul(clipped, weights), clipped));
            }
        }
    }
    sum(total)
}

#[inline(always)]
pub fn product<const N: usize>(first: [Block; N], second: [Block; N]) -> i32 {
    let products = vectors(&first).zip(vectors(&second)).map(|(a, b)| i32x4_dot_i16x8(a, b));
    sum(products.fold(i32x4_splat(0), |total, it| i32x4_add(total, it)))
}
