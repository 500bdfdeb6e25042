//! The kernels for 64-bit ARM.

use std::arch::aarch64::*;

use super::Block;
use crate::nnue::HIDDEN_ONE;

const VECTOR_LANES: usize = 8;

/// Multiplies by the weight before squaring, so that the first product still fits 16 bits.
#[inline]
#[target_feature(enable = "neon")]
pub fn weighted_squares(perspectives: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    // SAFETY: the reference covers the eight numbers that are read.
    let load = |numbers: &[i16; VECTOR_LANES]| unsafe { vld1q_s16(numbers.as_ptr()) };
    let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(HIDDEN_ONE));
    let (mut low, mut high) = (vdupq_n_s32(0), vdupq_n_s32(0));
    for (perspective, weights) in perspectives.into_iter().zip(weights) {
        for (sums, weights) in
            bytemuck::cast_slice(perspective).iter().zip(bytemuck::cast_slice(weights))
        {
            let clipped = vminq_s16(vmaxq_s16(load(sums), zero), one);
            let weighted = vmulq_s16(clipped, load(weights));
            low = vmlal_s16(low, vget_low_s16(weighted), vget_low_s16(clipped));
            high = vmlal_high_s16(high, weighted, clipped);
        }
    }
    vaddvq_s32(vaddq_s32(low, high))
}
