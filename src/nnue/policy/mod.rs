//! The policy: a small net that tells how likely each quiet move is to be the best.
//!
//! One call serves all the moves of a node, so it can afford to be summed afresh, and to know who
//! attacks what.
//! A move's logit is the product of the hidden layer with the sum of the move's three rows.

mod cover;
pub(crate) mod features;

use self::features::{Features, ROWS};
use super::kernels::Block;
use super::{HIDDEN_ONE, LANES, Simd};
use crate::board::{MAX_MOVES, Move, Position};

/// The hidden units.
pub const WIDTH: usize = 64;
/// The integer that stands for 1.0 in a logit.
pub const LOGIT_ONE: i32 = 256;

type Row = [Block; WIDTH / LANES];

#[derive(Clone)]
pub struct Policy {
    rows: Box<[Row; ROWS]>,
}

impl Policy {
    /// The weights in all its rows.
    pub const SIZE: usize = ROWS * WIDTH;

    /// From [`SIZE`](Self::SIZE) weights, in which [`HIDDEN_ONE`] stands for 1.0.
    pub fn new(weights: &[i16]) -> Self {
        let mut rows: Box<[Row; ROWS]> = bytemuck::zeroed_box();
        bytemuck::cast_slice_mut(rows.as_mut_slice()).copy_from_slice(weights);
        Self { rows }
    }

    pub fn weights(&self) -> &[i16] {
        bytemuck::cast_slice(self.rows.as_slice())
    }

    /// The logit of each of the moves in `features`. Only their differences mean anything.
    #[inline(always)]
    pub fn rate(&self, simd: Simd, features: &Features) -> [i16; MAX_MOVES] {
        let (hidden, mut logits) = (self.hidden(&features.inputs), [0; _]);
        let rows = &*self.rows;
        for (quiet, logit) in features.moves.iter().zip(&mut logits) {
            let row = |index: usize| rows[usize::from(quiet.rows[index])];
            let product = simd.product(hidden, add(add(row(0), row(1)), row(2)));
            // Only absurd weights make a logit wrap, and that does no harm.
            *logit = (product >> LOGIT_ONE.ilog2()) as i16;
        }
        logits
    }

    /// The legal quiet moves with their logits.
    pub fn logits(&self, simd: Simd, position: &Position) -> Vec<(Move, i16)> {
        let features = Features::of(position);
        features.moves.iter().map(|quiet| quiet.mv).zip(self.rate(simd, &features)).collect()
    }

    #[inline(always)]
    fn hidden(&self, inputs: &[u16]) -> Row {
        let (rows, mut sums) = (&*self.rows, [Block::ZERO; _]);
        for &input in inputs {
            sums = add(sums, rows[usize::from(input)]);
        }
        for block in &mut sums {
            *block = block.clipped(HIDDEN_ONE);
        }
        sums
    }
}

#[inline(always)]
fn add(mut sums: Row, row: Row) -> Row {
    for (sum, block) in sums.iter_mut().zip(row) {
        *sum = *sum + block;
    }
    sums
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::board::reference::random_positions;

    fn random_policy(limit: i16) -> Policy {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let weights: Vec<_> = (0..Policy::SIZE).map(|_| rng.random_range(-limit..=limit)).collect();
        Policy::new(&weights)
    }

    #[test]
    fn every_path_gives_the_same_logits_even_with_absurd_weights() {
        for policy in [100, i16::MAX].map(random_policy) {
            for position in random_positions(4, 100) {
                let plain = policy.logits(Simd::PLAIN, &position);
                assert_eq!(policy.logits(Simd::detect(), &position), plain, "{position}");
            }
        }
    }

    #[test]
    fn each_quiet_move_is_rated_once_and_alike_for_both_colours() {
        let policy = random_policy(100);
        for position in random_positions(5, 500) {
            let mut rated = policy.logits(Simd::detect(), &position);
            let mut flipped = policy.logits(Simd::detect(), &position.flipped());
            flipped.iter_mut().for_each(|(mv, _)| *mv = mv.flipped());
            rated.sort();
            flipped.sort();
            assert_eq!(rated, flipped, "{position}");

            let mut quiet = position.legal_moves().to_vec();
            quiet.retain(|&mv| !position.is_capture(mv));
            quiet.sort();
            assert!(rated.into_iter().map(|(mv, _)| mv).eq(quiet), "{position}");
        }
    }
}
