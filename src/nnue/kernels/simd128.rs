//! The kernels for WebAssembly.

use std::arch::wasm32::*;

use super::row_list::SHUFFLES;
use super::{Block, LANES, NarrowChange, RowGroup, RowList};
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

/// The sums are those of two perspectives, so their blocks come in pairs.
#[inline]
pub fn apply_narrow(change: NarrowChange, sums: &mut [Block]) {
    const VECTORS: usize = 2 * LANES / VECTOR_LANES;
    let length = sums.len();
    for (index, tile) in sums.as_chunks_mut::<2>().0.iter_mut().enumerate() {
        let mut sums: [v128; VECTORS] = bytemuck::cast(*tile);
        macro_rules! apply {
            ($rows:expr, $operation:ident) => {
                for &row in $rows {
                    let weights = change.tile::<2>(row, 2 * index, length).as_flattened();
                    let (weights, _) = weights.as_chunks::<VECTOR_LANES>();
                    for vector in 0..VECTORS {
                        // SAFETY: the reference covers the eight numbers that are read.
                        let wide = unsafe { i16x8_load_extend_i8x8(weights[vector].as_ptr()) };
                        sums[vector] = $operation(sums[vector], wide);
                    }
                }
            };
        }
        apply!(change.added, i16x8_add);
        apply!(change.removed, i16x8_sub);
        *tile = bytemuck::cast(sums);
    }
}

#[inline(always)]
pub fn list_differing(list: &mut RowList, rows: RowGroup, others: RowGroup) {
    let (rows, others) = (bytemuck::cast(rows), bytemuck::cast(others));
    let wanted = !i16x8_bitmask(v128_or(i16x8_eq(rows, others), i16x8_eq(rows, i16x8_splat(0))));
    let packed = i8x16_swizzle(rows, bytemuck::cast(SHUFFLES[usize::from(wanted)]));
    list.append(bytemuck::cast::<_, RowGroup>(packed), wanted.count_ones() as u8);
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
