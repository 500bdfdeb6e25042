//! AdamW: steps scaled by the recent size of each gradient, with weight decay.

use multiversion::multiversion;

use super::model::{Model, WEIGHT_LIMIT};
use crate::nnue::Shape;

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// Added to every gradient, so that the moments of unused weights never decay into subnormal
/// numbers, which are very slow.
const FLOOR: f32 = 1e-15;

pub struct AdamW {
    means: Model,
    squares: Model,
    weight_decay: f32,
    steps: i32,
}

impl AdamW {
    pub fn new(shape: Shape, weight_decay: f32) -> Self {
        Self { means: Model::zeroed(shape), squares: Model::zeroed(shape), weight_decay, steps: 0 }
    }

    /// Moves `model` against the sum of `gradients` over so many `samples`, and zeroes them.
    pub fn step(&mut self, model: &mut Model, gradients: &mut [Model], samples: usize, rate: f32) {
        let Some((total, others)) = gradients.split_first_mut() else { return };
        for other in others {
            for (sum, term) in total.numbers_mut().iter_mut().zip(other.numbers_mut()) {
                *sum += std::mem::take(term);
            }
        }
        self.steps = self.steps.saturating_add(1);
        update(self, model, total, (samples as f32).recip(), rate);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn update(state: &mut AdamW, model: &mut Model, gradient: &mut Model, scale: f32, rate: f32) {
    let unbiased_rate =
        rate * (1.0 - SQUARE_DECAY.powi(state.steps)).sqrt() / (1.0 - MEAN_DECAY.powi(state.steps));
    let kept = 1.0 - rate * state.weight_decay;
    let moments = state.means.numbers_mut().iter_mut().zip(state.squares.numbers_mut());
    for ((weight, sum), (mean, square)) in
        model.numbers_mut().iter_mut().zip(gradient.numbers_mut()).zip(moments)
    {
        let slope = std::mem::take(sum) * scale + FLOOR;
        *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * slope;
        *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * slope * slope;
        let moved = *weight * kept - unbiased_rate * *mean / (square.sqrt() + EPSILON);
        *weight = moved.clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
    }
}
