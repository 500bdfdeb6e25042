//! A net in floating point, and the way between it and the engine's integers.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::board::{Color, Piece, PieceKind};
use crate::nnue::features::{BANK_ROWS, INPUTS};
use crate::nnue::{
    HIDDEN_ONE, LANES, NetError, Network, OUTPUT_ONE, SCORE_SCALE, Shape, Weights, features,
};

/// Weights stay within these, so that their integers fit the kernels.
pub const WEIGHT_LIMIT: f32 = 1.98;
pub const THREAT_WEIGHT_LIMIT: f32 = i8::MAX as f32 / HIDDEN_SCALE;

const HIDDEN_SCALE: f32 = HIDDEN_ONE as f32;
const OUTPUT_SCALE: f32 = OUTPUT_ONE as f32;

/// As many numbers as the registers hold with ease. Every width is a multiple of it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

/// Where the rows of a model lie: the banks, the threat inputs, two rows for each output, and a row
/// of the outputs' biases.
#[derive(Clone, Copy, Debug)]
pub struct Layout(pub Shape);

impl Layout {
    pub fn banks(self) -> Range<usize> {
        0..self.0.hidden_rows()
    }

    pub fn threats(self) -> Range<usize> {
        self.banks().end..self.banks().end + self.0.threat_rows()
    }

    pub fn outputs(self) -> Range<usize> {
        self.threats().end..self.threats().end + 2 * self.0.outputs()
    }

    /// The row for the mover's perspective (0) or the other (1).
    pub fn output(self, output: usize, perspective: usize) -> usize {
        self.outputs().start + 2 * output + perspective
    }

    pub fn biases(self) -> usize {
        self.outputs().end
    }

    pub fn rows(self) -> usize {
        self.biases() + 1
    }
}

/// All the numbers of a net, cut into slices of [`LANES`] hidden units. Training works on one slice
/// at a time, which stays in the cache however wide the net is. An output's bias is the sum of
/// those of all slices.
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) layout: Layout,
    pub(super) slices: Vec<Vec<Lanes>>,
}

impl Model {
    fn zeroed(shape: Shape) -> Self {
        let layout = Layout(shape);
        Self { layout, slices: vec![vec![Lanes::zeroed(); layout.rows()]; shape.width() / LANES] }
    }

    /// Small random weights, with every hidden unit alive.
    pub fn random(shape: Shape, seed: u64) -> Self {
        const INPUT_SPREAD: f32 = 0.05;
        const HIDDEN_BIAS: f32 = 0.2;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut model = Self::zeroed(shape);
        for input in 0..INPUTS {
            model.row_mut(input).for_each(|it| *it = rng.random_range(-INPUT_SPREAD..INPUT_SPREAD));
        }
        model.row_mut(INPUTS).for_each(|bias| *bias = HIDDEN_BIAS);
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
                for weight in model.row_mut(features::input(Color::Red, piece, point)) {
                    *weight = (value + rng.random_range(-NOISE..NOISE)) / VALUE_OF_FULL_UNIT;
                }
            }
        }
        model.row_mut(INPUTS).for_each(|bias| *bias = 0.5);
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
        let layout = model.layout;
        for (row, integers) in layout.banks().zip(weights.hidden.chunks(old.width()).cycle()) {
            model.copy_row(row, integers, HIDDEN_SCALE);
        }
        for (row, integers) in layout.threats().zip(weights.threats.chunks(old.width())) {
            model.copy_row(row, integers, HIDDEN_SCALE);
        }
        for output in 0..shape.outputs() {
            let (bucket, side) = (output / 2 * old.buckets() / shape.buckets(), output % 2);
            // A single output does what two do that are each other's negatives.
            let (source, sign) = if old.has_threats() {
                (2 * bucket + side, 1.0)
            } else {
                (bucket, [1.0, -1.0][side])
            };
            for perspective in 0..2 {
                let row = layout.output(output, perspective);
                model.row_mut(row).for_each(|weight| *weight = 0.0);
                let integers = &weights.output[(2 * source + perspective) * old.width()..];
                model.copy_row(row, &integers[..old.width()], sign * OUTPUT_SCALE);
            }
            let bias = sign * weights.output_biases[source] as f32 / (HIDDEN_SCALE * OUTPUT_SCALE);
            let share = bias / model.slices.len() as f32;
            model.slices.iter_mut().for_each(|slice| slice[layout.biases()].0[output] = share);
        }
        model
    }

    pub fn quantise(&self) -> Result<Network, NetError> {
        let layout = self.layout;
        let rounded = |rows: Range<usize>, scale: f32| {
            rows.flat_map(|row| self.row(row)).map(move |weight| (weight * scale).round())
        };
        let bias = |output| {
            let bias: f32 = self.slices.iter().map(|slice| slice[layout.biases()].0[output]).sum();
            (bias * HIDDEN_SCALE * OUTPUT_SCALE).round() as i32
        };
        let weights = Weights {
            hidden: rounded(layout.banks(), HIDDEN_SCALE).map(|it| it as i16).collect(),
            threats: rounded(layout.threats(), HIDDEN_SCALE).map(|it| it as i8).collect(),
            output: rounded(layout.outputs(), OUTPUT_SCALE).map(|it| it as i16).collect(),
            output_biases: (0..self.shape().outputs()).map(bias).collect(),
        };
        Network::new(self.shape(), &weights)
    }

    pub fn shape(&self) -> Shape {
        self.layout.0
    }

    /// Gives the output weights the values that quantising would.
    pub(super) fn round_outputs(&mut self) {
        for row in self.layout.outputs() {
            self.row_mut(row).for_each(|it| *it = (*it * OUTPUT_SCALE).round() / OUTPUT_SCALE);
        }
    }

    pub(super) fn row(&self, row: usize) -> impl Iterator<Item = f32> {
        self.slices.iter().flat_map(move |slice| slice[row].0)
    }

    fn row_mut(&mut self, row: usize) -> impl Iterator<Item = &mut f32> {
        self.slices.iter_mut().flat_map(move |slice| &mut slice[row].0)
    }

    fn copy_row(&mut self, row: usize, numbers: &[impl Copy + Into<f32>], scale: f32) {
        self.row_mut(row)
            .zip(numbers)
            .for_each(|(weight, &number)| *weight = number.into() / scale);
    }

    fn copy_first_bank(&mut self) {
        for slice in &mut self.slices {
            for first_row in self.layout.banks().step_by(BANK_ROWS) {
                slice.copy_within(..BANK_ROWS, first_row);
            }
        }
    }

    /// What is good in the mover's perspective is as bad in the other, and the reverse for the
    /// other side's chances.
    fn set_opposed_outputs(&mut self, weights: &[f32]) {
        for (row, sign) in self.layout.outputs().zip([1.0, -1.0, -1.0, 1.0].into_iter().cycle()) {
            self.copy_row(row, weights, sign);
        }
    }
}
