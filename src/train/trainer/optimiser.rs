//! AdamW: steps scaled by the recent size of each gradient, with weight decay.
//!
//! The banks of a net are factorised: a weight is a common part plus a part of its own bank. So a
//! position teaches every bank, and a bank that sees few positions stays near the others.

use multiversion::multiversion;
use rayon::prelude::*;

use super::model::{Model, WEIGHT_LIMIT};

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// Added to every gradient, so that the moments of unused weights never decay into subnormal
/// numbers, which are very slow.
const FLOOR: f32 = 1e-15;
/// A bank's own part learns at this share of the rate, and decays this many times as strongly.
const BANK_RATE_SHARE: f32 = 0.5;
const BANK_DECAY_FACTOR: f32 = 10.0;

pub struct AdamW {
    common: Moments,
    /// Empty if there is only one bank.
    per_bank: Vec<Moments>,
    outputs: Moments,
    weight_decay: f32,
    steps: usize,
}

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
    rate: f32,
    /// The share of itself that a weight loses.
    decay: f32,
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
}

impl AdamW {
    /// Its memory is at most that of so many models: two for the moments, and the rest for the
    /// common part of two banks.
    pub const SIZE_IN_MODELS: usize = 5;

    pub fn new(model: &Model, weight_decay: f32) -> Self {
        let (banks, size) = (model.shape().banks(), model.bank_size());
        Self {
            common: Moments::zeroed(size),
            per_bank: if banks > 1 { vec![Moments::zeroed(size); banks] } else { Vec::new() },
            outputs: Moments::zeroed(model.numbers().len() - banks * size),
            weight_decay,
            steps: 0,
        }
    }

    /// Moves `model` against the sum of `gradients` over so many `samples`, and zeroes them.
    pub fn step(&mut self, model: &mut Model, gradients: &mut [Model], samples: usize, rate: f32) {
        let Some((total, others)) = gradients.split_first_mut() else { return };
        for other in others {
            drain_into(total.numbers_mut(), other.numbers_mut());
        }
        self.steps += 1;
        let step_size = StepSize::new(self.steps, samples, rate, self.weight_decay);

        let hidden_size = model.shape().banks() * model.bank_size();
        let (hidden, outputs) = model.numbers_mut().split_at_mut(hidden_size);
        let (hidden_gradient, output_gradient) = total.numbers_mut().split_at_mut(hidden_size);
        descend(&mut self.outputs, outputs, output_gradient, step_size);
        if self.per_bank.is_empty() {
            descend(&mut self.common, hidden, hidden_gradient, step_size);
        } else {
            self.step_banks(hidden, hidden_gradient, step_size);
        }
    }

    fn step_banks(&mut self, weights: &mut [f32], gradient: &mut [f32], step_size: StepSize) {
        let (banks, size) = (self.per_bank.len(), self.common.means.len());
        let (mut common, mut common_gradient) =
            rayon::join(|| sum_of_banks(weights, size), || sum_of_banks(gradient, size));
        common.iter_mut().for_each(|sum| *sum /= banks as f32);
        let mut moved = common.clone();
        descend(&mut self.common, &mut moved, &mut common_gradient, step_size);

        let step_size = StepSize {
            rate: step_size.rate * BANK_RATE_SHARE,
            decay: (step_size.decay * BANK_RATE_SHARE * BANK_DECAY_FACTOR).min(1.0),
            ..step_size
        };
        let banks =
            (weights.par_chunks_mut(size), gradient.par_chunks_mut(size), &mut self.per_bank);
        banks.into_par_iter().for_each(|(bank, gradient, moments)| {
            bank.iter_mut().zip(&common).for_each(|(weight, common)| *weight -= common);
            descend(moments, bank, gradient, step_size);
            for (weight, common) in bank.iter_mut().zip(&moved) {
                *weight = (*weight + common).clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
            }
        });
    }
}

/// Adds one thread's gradient to the `total`, and zeroes it.
pub(super) fn drain_into(total: &mut [f32], gradient: &mut [f32]) {
    for (sum, term) in total.iter_mut().zip(gradient) {
        *sum += std::mem::take(term);
    }
}

fn sum_of_banks(numbers: &[f32], size: usize) -> Vec<f32> {
    let mut sums = vec![0.0; size];
    for bank in numbers.chunks(size) {
        sums.iter_mut().zip(bank).for_each(|(sum, term)| *sum += term);
    }
    sums
}

/// Moves `weights` against `gradient`, and zeroes that.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn descend(moments: &mut Moments, weights: &mut [f32], gradient: &mut [f32], step_size: StepSize) {
    let moments = moments.means.iter_mut().zip(&mut moments.squares);
    for ((weight, sum), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
        let slope = std::mem::take(sum) * step_size.scale + FLOOR;
        *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * slope;
        *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * slope * slope;
        let moved =
            *weight * (1.0 - step_size.decay) - step_size.rate * *mean / (square.sqrt() + EPSILON);
        *weight = moved.clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nnue::Shape;

    #[test]
    fn a_gradient_in_one_bank_moves_every_bank_and_that_one_most() {
        let mut model = Model::zeroed(Shape::new(4, 32, 1).unwrap());
        let (size, mut gradients) = (model.bank_size(), [model.clone()]);
        gradients[0].numbers_mut()[2 * size + 7] = -1.0;
        AdamW::new(&model, 0.0).step(&mut model, &mut gradients, 1, 0.01);

        let thousandths = |bank: usize| (1000.0 * model.numbers()[bank * size + 7]).round();
        assert_eq!([0, 1, 2, 3].map(thousandths), [10.0, 10.0, 15.0, 10.0]);
        assert!(gradients[0].numbers().iter().all(|&number| number == 0.0));
    }
}
