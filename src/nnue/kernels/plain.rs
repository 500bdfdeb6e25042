//! The portable twin of the SIMD kernels.

use super::Block;
use crate::nnue::HIDDEN_ONE;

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
