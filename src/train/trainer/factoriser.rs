//! The optimiser of one slice of a model, whose input weights are factorised.
//!
//! A weight is the sum of parts that it shares with like inputs, its factors, and a part of its own.
//! So a position teaches every bank, and an input that is seldom seen stays near those like it.

use bytemuck::Zeroable;
use multiversion::multiversion;

use super::backprop::{add, lanes};
use super::factors::{Factors, MOST_FACTORS};
use super::model::{Lanes, Layout, THREAT_WEIGHT_LIMIT, WEIGHT_LIMIT};
use super::optimiser::StepSize;
use crate::nnue::LANES;

/// A weight's own part learns at this share of the rate, and decays this many times as strongly.
const OWN_RATE_SHARE: f32 = 0.5;
const OWN_DECAY_FACTOR: f32 = 10.0;

/// What is kept for a row of weights.
#[derive(Clone, Copy, Zeroable)]
struct RowState {
    means: Lanes,
    squares: Lanes,
    /// The weights as training began.
    first: Lanes,
}

pub struct Factoriser {
    pub gradient: Vec<Lanes>,
    rows: Vec<RowState>,
    factors: Vec<(Lanes, RowState)>,
    /// For each factor, its gradient in a step, and then what it adds to its rows.
    changes: Vec<Lanes>,
}

impl Factoriser {
    /// Its memory is at most that of so many slices.
    pub const SIZE_IN_SLICES: usize = 6;

    /// A factor begins as the mean of what the broader ones leave of its rows.
    pub fn new(weights: &[Lanes], factors: &Factors) -> Self {
        let (mut means, mut left) = (vec![Lanes::zeroed(); factors.count], weights.to_vec());
        let mut sizes = vec![0.0; factors.count];
        factors.of_row.iter().flatten().for_each(|&factor| sizes[usize::from(factor)] += 1.0);
        for level in 0..MOST_FACTORS {
            let rows = factors.of_row.iter().enumerate();
            let pairs = rows.filter_map(|(row, all)| Some((row, usize::from(*all.get(level)?))));
            for (row, factor) in pairs.clone() {
                add(&mut means[factor], &lanes(|lane| left[row].0[lane] / sizes[factor]));
            }
            for (row, factor) in pairs {
                add(&mut left[row], &lanes(|lane| -means[factor].0[lane]));
            }
        }
        let state = |&first: &Lanes| RowState { first, ..RowState::zeroed() };
        Self {
            gradient: vec![Lanes::zeroed(); weights.len()],
            rows: weights.iter().map(state).collect(),
            factors: means.iter().map(|mean| (*mean, state(mean))).collect(),
            changes: means,
        }
    }

    /// Moves `weights` against the gradient and zeroes that. They also go a share of the way back to
    /// where they began, the `pull`.
    pub fn step(
        &mut self,
        weights: &mut [Lanes],
        layout: Layout,
        factors: &Factors,
        size: StepSize,
        pull: f32,
    ) {
        step(self, weights, layout, factors, size, pull);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn step(
    factoriser: &mut Factoriser,
    weights: &mut [Lanes],
    layout: Layout,
    Factors { of_row, .. }: &Factors,
    size: StepSize,
    pull: f32,
) {
    let Factoriser { gradient, rows, factors, changes } = factoriser;
    let mut own_size = size;
    own_size.rate *= OWN_RATE_SHARE;
    own_size.decay = (size.decay * OWN_RATE_SHARE * OWN_DECAY_FACTOR).min(1.0);

    changes.fill(Lanes::zeroed());
    for (row, factors) in gradient.iter().zip(of_row) {
        for &factor in factors {
            add(&mut changes[usize::from(factor)], row);
        }
    }
    for ((weights, state), change) in factors.iter_mut().zip(&mut *changes) {
        let fall = state.fall(change, size);
        let step = lanes(|lane| -weights.0[lane] * size.decay - fall.0[lane]);
        // A row decays whole at the rate of its own part, so it gets back what its factors lose by that.
        *change = lanes(|lane| step.0[lane] + weights.0[lane] * own_size.decay);
        *weights = state.moved(weights, &step, pull, WEIGHT_LIMIT);
    }

    for (row, ((weights, gradient), state)) in
        weights.iter_mut().zip(gradient).zip(rows).enumerate()
    {
        let (factors, size) = match of_row.get(row) {
            Some(factors) => (factors.as_slice(), own_size),
            None => (&[][..], size),
        };
        let fall = state.fall(gradient, size);
        let mut change = lanes(|lane| -weights.0[lane] * size.decay - fall.0[lane]);
        for &factor in factors {
            add(&mut change, &changes[usize::from(factor)]);
        }
        let is_threat = layout.threats().contains(&row);
        let limit = if is_threat { THREAT_WEIGHT_LIMIT } else { WEIGHT_LIMIT };
        *weights = state.moved(weights, &change, pull, limit);
    }
}

impl RowState {
    /// Zeroes `gradient`.
    #[inline(always)]
    fn fall(&mut self, gradient: &mut Lanes, size: StepSize) -> Lanes {
        let mut sums = std::mem::replace(gradient, Lanes::zeroed());
        for lane in 0..LANES {
            sums.0[lane] =
                size.fall(sums.0[lane], &mut self.means.0[lane], &mut self.squares.0[lane]);
        }
        sums
    }

    #[inline(always)]
    fn moved(&self, weights: &Lanes, change: &Lanes, pull: f32, limit: f32) -> Lanes {
        lanes(|lane| {
            let moved = weights.0[lane] + change.0[lane];
            let pulled = moved + pull * (self.first.0[lane] - moved);
            let capped = if pulled < limit { pulled } else { limit };
            if capped > -limit { capped } else { -limit }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nnue::Shape;
    use crate::nnue::features::BANK_ROWS;

    /// The weights after one step from `first`, with a gradient in one place.
    fn stepped(first: f32, slope: f32, weight_decay: f32) -> Vec<Lanes> {
        let layout = Layout(Shape::new(4, 32, 1).unwrap());
        let (mut weights, factors) = (vec![Lanes([first; _]); layout.rows()], Factors::new(layout));
        let mut factoriser = Factoriser::new(&weights, &factors);
        factoriser.gradient[2 * BANK_ROWS + 5].0[7] = slope;
        let size = StepSize::new(1, 1, 0.01, weight_decay);
        factoriser.step(&mut weights, layout, &factors, size, 0.0);
        assert!(factoriser.gradient.iter().all(|row| row.0 == [0.0; LANES]));
        weights
    }

    #[test]
    fn a_gradient_in_one_bank_moves_every_bank_and_the_like_ones_most() {
        let weights = stepped(0.0, -1.0, 0.0);
        let thousandths = |bank: usize| (1000.0 * weights[bank * BANK_ROWS + 5].0[7]).round();
        assert_eq!([0, 1, 2, 3].map(thousandths), [50.0, 40.0, 65.0, 40.0]);
    }

    #[test]
    fn what_rows_share_decays_only_at_the_usual_rate() {
        let weights = stepped(0.4, 0.0, 1.0);
        assert!(weights[..4 * BANK_ROWS].iter().all(|row| (row.0[0] - 0.396).abs() < 1e-4));
    }
}
