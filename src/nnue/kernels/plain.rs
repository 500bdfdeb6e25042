//! The portable twin of the SIMD kernels.

use super::{Block, NarrowChange, RowGroup, RowList, Simd};
use crate::nnue::HIDDEN_ONE;

/// Inlined, it would burden the caller with a stack frame that the other paths do not need.
#[inline(never)]
pub fn run<R>(simd: Simd, work: impl FnOnce(Simd) -> R) -> R {
    work(simd)
}

#[inline]
pub fn apply_narrow(change: NarrowChange, sums: &mut [Block]) {
    let length = sums.len();
    for (start, sum) in sums.iter_mut().enumerate() {
        let widened = |&row: &u16| Block(change.tile::<1>(row, start, length)[0].map(i16::from));
        let added = change.added.iter().map(widened).fold(*sum, |sum, block| sum + block);
        *sum = change.removed.iter().map(widened).fold(added, |sum, block| sum - block);
    }
}

#[inline(always)]
pub fn list_differing(list: &mut RowList, rows: RowGroup, others: RowGroup) {
    for (row, other) in rows.into_iter().zip(others) {
        list.append([row], u8::from((row != other) & (row != 0)));
    }
}

pub fn weighted_squares(perspectives: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    let mut total = 0_i32;
    for (perspective, weights) in perspectives.into_iter().zip(weights) {
        let (perspective, weights): (&[i16], &[i16]) =
            (bytemuck::cast_slice(perspective), bytemuck::cast_slice(weights));
        for (&sum, &weight) in perspective.iter().zip(weights) {
            let clipped = sum.clamp(0, HIDDEN_ONE);
            total =
                total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
        }
    }
    total
}

#[inline(always)]
pub fn product<const N: usize>(first: [Block; N], second: [Block; N]) -> i32 {
    let pairs = first.iter().zip(&second).flat_map(|(first, second)| first.0.iter().zip(&second.0));
    pairs.map(|(&first, &second)| i32::from(first) * i32::from(second)).fold(0, i32::wrapping_add)
}
