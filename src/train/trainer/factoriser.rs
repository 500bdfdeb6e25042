//! The optimiser of one slice of a model, whose input weights are factorised.
//!
//! A weight is a part that it shares with like inputs, its factor, plus a part of its own. So a
//! position teaches every bank, and an input that is seldom seen stays near those like it.

use std::collections::HashMap;

use bytemuck::Zeroable;
use multiversion::multiversion;

use super::backprop::{add, lanes};
use super::model::{Lanes, Layout, THREAT_WEIGHT_LIMIT, WEIGHT_LIMIT};
use super::optimiser::StepSize;
use crate::nnue::LANES;
use crate::nnue::features::BANK_ROWS;
use crate::nnue::threats::Threat;

/// A weight's own part learns at this share of the rate, and decays this many times as strongly.
const OWN_RATE_SHARE: f32 = 0.5;
const OWN_DECAY_FACTOR: f32 = 10.0;

/// For each input row of a model, the number of its factor.
pub fn factors(layout: Layout) -> Vec<u16> {
    let mut factors: Vec<_> = layout.banks().map(|row| (row % BANK_ROWS) as u16).collect();
    factors.resize(layout.threats().end, BANK_ROWS as u16);
    let mut numbers = HashMap::new();
    for threat in Threat::all() {
        let next = (BANK_ROWS + 1 + numbers.len()) as u16;
        let row = layout.threats().start + usize::from(threat.row());
        factors[row] = *numbers.entry(threat.factor()).or_insert(next);
    }
    factors
}

/// What is kept for a row of weights.
#[derive(Clone, Copy, Zeroable)]
struct RowState {
    means: Lanes,
    squares: Lanes,
    /// The weights as training began.
    first: Lanes,
}

#[derive(Clone, Copy, Zeroable)]
struct Factor {
    weights: Lanes,
    gradient: Lanes,
    /// What the last step added to the weights, the anchor aside.
    change: Lanes,
    state: RowState,
}

pub struct Factoriser {
    pub gradient: Vec<Lanes>,
    rows: Vec<RowState>,
    factors: Vec<Factor>,
}

impl Factoriser {
    /// Its memory is at most that of so many slices.
    pub const SIZE_IN_SLICES: usize = 5;

    /// A factor begins as the mean of its rows.
    pub fn new(weights: &[Lanes], factor_of: &[u16]) -> Self {
        let count = factor_of.iter().max().map_or(0, |&last| usize::from(last) + 1);
        let (mut factors, mut sizes) = (vec![Factor::zeroed(); count], vec![0.0; count]);
        for (row, &factor) in weights.iter().zip(factor_of) {
            add(&mut factors[usize::from(factor)].weights, row);
            sizes[usize::from(factor)] += 1.0;
        }
        for (factor, size) in factors.iter_mut().zip(sizes) {
            factor.weights = lanes(|lane| factor.weights.0[lane] / size);
            factor.state.first = factor.weights;
        }
        let rows = weights.iter().map(|&first| RowState { first, ..RowState::zeroed() }).collect();
        Self { gradient: vec![Lanes::zeroed(); weights.len()], rows, factors }
    }

    /// Moves `weights` against the gradient and zeroes that. They also go a share of the way back to
    /// where they began, the `pull`.
    pub fn step(
        &mut self,
        weights: &mut [Lanes],
        layout: Layout,
        factor_of: &[u16],
        size: StepSize,
        pull: f32,
    ) {
        step(self, weights, layout, factor_of, size, pull);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn step(
    factoriser: &mut Factoriser,
    weights: &mut [Lanes],
    layout: Layout,
    factor_of: &[u16],
    size: StepSize,
    pull: f32,
) {
    let Factoriser { gradient, rows, factors } = factoriser;
    for (row, &factor) in gradient.iter().zip(factor_of) {
        add(&mut factors[usize::from(factor)].gradient, row);
    }
    for Factor { weights, gradient, change, state } in factors.iter_mut() {
        let fall = state.fall(gradient, size);
        *change = lanes(|lane| -weights.0[lane] * size.decay - fall.0[lane]);
        *weights = state.moved(weights, change, pull, WEIGHT_LIMIT);
    }

    let (mut own_size, unshared) = (size, Factor::zeroed());
    own_size.rate *= OWN_RATE_SHARE;
    own_size.decay = (size.decay * OWN_RATE_SHARE * OWN_DECAY_FACTOR).min(1.0);
    for (row, ((weights, gradient), state)) in
        weights.iter_mut().zip(gradient).zip(rows).enumerate()
    {
        let (factor, size) = match factor_of.get(row) {
            Some(&factor) => (&factors[usize::from(factor)], own_size),
            None => (&unshared, size),
        };
        let fall = state.fall(gradient, size);
        let change = lanes(|lane| {
            let own = weights.0[lane] + factor.change.0[lane] - factor.weights.0[lane];
            factor.change.0[lane] - own * size.decay - fall.0[lane]
        });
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

    #[test]
    fn a_gradient_in_one_bank_moves_every_bank_and_that_one_most() {
        let layout = Layout(Shape::new(4, 32, 1).unwrap());
        let (mut weights, factor_of) = (vec![Lanes::zeroed(); layout.rows()], factors(layout));
        let mut factoriser = Factoriser::new(&weights, &factor_of);
        factoriser.gradient[2 * BANK_ROWS + 5].0[7] = -1.0;
        factoriser.step(&mut weights, layout, &factor_of, StepSize::new(1, 1, 0.01, 0.0), 0.0);

        let thousandths = |bank: usize| (1000.0 * weights[bank * BANK_ROWS + 5].0[7]).round();
        assert_eq!([0, 1, 2, 3].map(thousandths), [10.0, 10.0, 15.0, 10.0]);
        assert!(factoriser.gradient.iter().all(|row| row.0 == [0.0; LANES]));
    }
}
