//! AdamW: steps scaled by the recent size of each gradient, with weight decay.

use multiversion::multiversion;

use super::model::WEIGHT_LIMIT;

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// Added to every gradient, so that the moments of unused weights never decay into subnormal
/// numbers, which are very slow.
const FLOOR: f32 = 1e-15;

/// The running means of some gradients, and of their squares.
#[derive(Clone)]
pub(super) struct Moments {
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Moments {
    pub fn zeroed(size: usize) -> Self {
        Self { means: vec![0.0; size], squares: vec![0.0; size] }
    }

    /// Moves `weights` against `gradient`, and zeroes that.
    pub fn descend(&mut self, weights: &mut [f32], gradient: &mut [f32], step_size: StepSize) {
        descend(self, weights, gradient, step_size);
    }
}

/// How far one step goes.
#[derive(Clone, Copy)]
pub(super) struct StepSize {
    /// Turns a summed gradient into a mean.
    scale: f32,
    pub rate: f32,
    /// The share of itself that a weight loses.
    pub decay: f32,
}

impl StepSize {
    /// For the step of this number, from 1, whose gradient is a sum over so many `samples`.
    pub fn new(step: usize, samples: usize, rate: f32, weight_decay: f32) -> Self {
        let step = i32::try_from(step).unwrap_or(i32::MAX);
        let bias_correction =
            (1.0 - SQUARE_DECAY.powi(step)).sqrt() / (1.0 - MEAN_DECAY.powi(step));
        Self {
            scale: (samples as f32).recip(),
            rate: rate * bias_correction,
            decay: rate * weight_decay,
        }
    }

    /// Takes a summed gradient into its moments, and returns how far its weight should fall.
    #[inline(always)]
    pub fn fall(self, sum: f32, mean: &mut f32, square: &mut f32) -> f32 {
        let slope = sum * self.scale + FLOOR;
        *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * slope;
        *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * slope * slope;
        self.rate * *mean / (square.sqrt() + EPSILON)
    }
}

/// Adds one thread's gradient to the `total`, and zeroes it.
pub(super) fn drain_into(total: &mut [f32], gradient: &mut [f32]) {
    for (sum, term) in total.iter_mut().zip(gradient) {
        *sum += std::mem::take(term);
    }
}

/// Moves `weights` against `gradient`, and zeroes that.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn descend(moments: &mut Moments, weights: &mut [f32], gradient: &mut [f32], step_size: StepSize) {
    let moments = moments.means.iter_mut().zip(&mut moments.squares);
    for ((weight, sum), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
        let fall = step_size.fall(std::mem::take(sum), mean, square);
        *weight = (*weight * (1.0 - step_size.decay) - fall).clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
    }
}
