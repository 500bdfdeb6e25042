//! A net in floating point, and the way between it and the engine's integers.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::board::{Color, Piece, PieceKind};
use crate::nnue::features::{BANK_ROWS, BANKS_BEFORE_ENDING, ENDING_MAJOR_PIECES, INPUTS};
use crate::nnue::{
    HIDDEN_ONE, LANES, NetError, Network, OUTPUT_ONE, SCORE_SCALE, Shape, Weights, features,
};

/// Weights stay within this, so that their integers fit the kernels.
pub const WEIGHT_LIMIT: f32 = 1.98;

const HIDDEN_SCALE: f32 = HIDDEN_ONE as f32;
const OUTPUT_SCALE: f32 = OUTPUT_ONE as f32;

/// As many numbers as the registers hold with ease. Every width is a multiple of it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

/// All the numbers of a net in one run, so that a gradient or a moment is a `Model` too: the banks
/// of hidden weights, two output rows for each bucket, and the output biases.
#[derive(Clone, Debug)]
pub struct Model {
    shape: Shape,
    pub(super) lanes: Vec<Lanes>,
}

impl Model {
    pub fn zeroed(shape: Shape) -> Self {
        let rows = shape.hidden_rows() + 2 * shape.buckets();
        Self { shape, lanes: vec![Lanes::zeroed(); rows * shape.width() / LANES + 1] }
    }

    /// Small random weights, with every hidden unit alive.
    pub fn random(shape: Shape, seed: u64) -> Self {
        const INPUT_SPREAD: f32 = 0.05;
        const HIDDEN_BIAS: f32 = 0.2;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut model = Self::zeroed(shape);
        for input in 0..INPUTS {
            model.row_mut(input).fill_with(|| rng.random_range(-INPUT_SPREAD..INPUT_SPREAD));
        }
        model.row_mut(INPUTS).fill(HIDDEN_BIAS);
        model.copy_first_bank();
        let spread = (shape.width() as f32).sqrt().recip();
        let output: Vec<_> =
            (0..shape.width()).map(|_| rng.random_range(-spread..spread)).collect();
        model.set_opposed_outputs(&output);
        model
    }

    /// A net that counts material, with a little noise so that its games vary: where a line of
    /// nets begins. As (½ + x)² - (½ - x)² = 2x, the squares of the two perspectives cancel.
    pub fn material(shape: Shape, seed: u64) -> Self {
        const VALUES: [f32; PieceKind::COUNT] = [0.0, 220.0, 220.0, 600.0, 1300.0, 650.0, 130.0];
        const VALUE_OF_FULL_UNIT: f32 = 15_000.0;
        const NOISE: f32 = 60.0;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut model = Self::zeroed(shape);
        for piece in Piece::ALL {
            let value = VALUES[piece.kind().index()] * f32::from(piece.color().forward());
            for point in piece.reachable_points() {
                let row = model.row_mut(features::input(Color::Red, piece, point));
                row.fill_with(|| (value + rng.random_range(-NOISE..NOISE)) / VALUE_OF_FULL_UNIT);
            }
        }
        model.row_mut(INPUTS).fill(0.5);
        model.copy_first_bank();
        let weight = VALUE_OF_FULL_UNIT / (2.0 * SCORE_SCALE as f32 * shape.width() as f32);
        model.set_opposed_outputs(&vec![weight; shape.width()]);
        model
    }

    /// A model that evaluates as `network` does, in a shape in which that one fits. New hidden
    /// units are random, and have no say until they are trained.
    pub fn grown_from(network: &Network, shape: Shape, seed: u64) -> Self {
        let (old, weights) = (network.shape(), network.weights());
        let mut model = Self::random(shape, seed);
        let copy = |row: &mut [f32], integers: &[i16], scale: f32| {
            row.iter_mut()
                .zip(integers)
                .for_each(|(weight, &integer)| *weight = f32::from(integer) / scale);
        };
        for (row, integers) in
            (0..shape.hidden_rows()).zip(weights.hidden.chunks(old.width()).cycle())
        {
            copy(model.row_mut(row), integers, HIDDEN_SCALE);
        }
        for bucket in 0..shape.buckets() {
            let source = bucket * old.buckets() / shape.buckets();
            for perspective in 0..2 {
                let row = model.row_mut(model.output_row(bucket, perspective));
                row.fill(0.0);
                copy(
                    row,
                    &weights.output[(2 * source + perspective) * old.width()..][..old.width()],
                    OUTPUT_SCALE,
                );
            }
            model.output_biases_mut()[bucket] =
                weights.output_biases[source] as f32 / (HIDDEN_SCALE * OUTPUT_SCALE);
        }
        model
    }

    pub fn quantise(&self) -> Result<Network, NetError> {
        let integers = |rows: Range<usize>, scale: f32| {
            rows.flat_map(|row| self.row(row))
                .map(|weight| (weight * scale).round() as i16)
                .collect()
        };
        let biases = &self.output_biases()[..self.shape.buckets()];
        let weights = Weights {
            hidden: integers(0..self.shape.hidden_rows(), HIDDEN_SCALE),
            output: integers(self.output_rows(), OUTPUT_SCALE),
            output_biases: biases
                .iter()
                .map(|bias| (bias * HIDDEN_SCALE * OUTPUT_SCALE).round() as i32)
                .collect(),
        };
        Network::new(self.shape, &weights)
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The row of output weights for the mover's perspective (0) or the other (1).
    pub(super) fn output_row(&self, bucket: usize, perspective: usize) -> usize {
        self.shape.hidden_rows() + 2 * bucket + perspective
    }

    fn output_rows(&self) -> Range<usize> {
        self.output_row(0, 0)..self.output_row(self.shape.buckets(), 0)
    }

    /// Gives the output weights the values that quantising would.
    pub(super) fn round_outputs(&mut self) {
        for row in self.output_rows() {
            for weight in self.row_mut(row) {
                *weight = (*weight * OUTPUT_SCALE).round() / OUTPUT_SCALE;
            }
        }
    }

    /// Goes this `share` of the way to `other`, which has the same shape.
    pub(super) fn move_towards(&mut self, other: &Self, share: f32) {
        for (number, goal) in self.numbers_mut().iter_mut().zip(other.numbers()) {
            *number += share * (goal - *number);
        }
    }

    /// Takes from `other`, which has the same shape, every number that serves no ending. The shape
    /// must keep endings apart.
    pub(super) fn copy_all_but_endings(&mut self, other: &Self) {
        let buckets = self.shape.buckets();
        let first_bucket = features::bucket(ENDING_MAJOR_PIECES + 1, buckets);
        let outputs = self.output_row(first_bucket, 0)..self.output_row(buckets, 0);
        for row in (0..BANKS_BEFORE_ENDING * BANK_ROWS).chain(outputs) {
            self.row_mut(row).copy_from_slice(other.row(row));
        }
        self.output_biases_mut()[first_bucket..]
            .copy_from_slice(&other.output_biases()[first_bucket..]);
    }

    /// How many of the numbers make one bank.
    pub(super) fn bank_size(&self) -> usize {
        BANK_ROWS * self.shape.width()
    }

    pub(super) fn numbers(&self) -> &[f32] {
        bytemuck::cast_slice(&self.lanes)
    }

    pub(super) fn numbers_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.lanes)
    }

    pub(super) fn row(&self, row: usize) -> &[f32] {
        &self.numbers()[row * self.shape.width()..][..self.shape.width()]
    }

    pub(super) fn row_mut(&mut self, row: usize) -> &mut [f32] {
        let width = self.shape.width();
        &mut self.numbers_mut()[row * width..][..width]
    }

    pub(super) fn output_biases(&self) -> &[f32] {
        &self.lanes[self.lanes.len() - 1].0
    }

    pub(super) fn output_biases_mut(&mut self) -> &mut [f32] {
        let last = self.lanes.len() - 1;
        &mut self.lanes[last].0
    }

    fn copy_first_bank(&mut self) {
        let size = self.bank_size();
        for bank in 1..self.shape.banks() {
            self.numbers_mut().copy_within(..size, bank * size);
        }
    }

    /// What is good in the mover's perspective is as bad in the other.
    fn set_opposed_outputs(&mut self, weights: &[f32]) {
        let opposed: Vec<_> = weights.iter().map(|weight| -weight).collect();
        for bucket in 0..self.shape.buckets() {
            self.row_mut(self.output_row(bucket, 0)).copy_from_slice(weights);
            self.row_mut(self.output_row(bucket, 1)).copy_from_slice(&opposed);
        }
    }
}
