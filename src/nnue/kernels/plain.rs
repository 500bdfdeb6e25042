//! The portable twin of the SIMD kernels.

use super::Block;
use crate::nnue::HIDDEN_ONE;

pub fn weighted_squares(views: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    let mut total = 0_i32;
    for (view, weights) in views.into_iter().zip(weights) {
        let (view, weights): (&[i16], &[i16]) =
            (bytemuck::cast_slice(view), bytemuck::cast_slice(weights));
        for (&sum, &weight) in view.iter().zip(weights) {
            let clipped = sum.clamp(0, HIDDEN_ONE);
            total =
                total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
        }
    }
    total
}
