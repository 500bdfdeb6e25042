//! The loss of a model and its gradient, fused into one pass that touches only the active inputs.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;
use multiversion::multiversion;
use once_cell::sync::Lazy;

use super::dataset::Sample;
use super::model::{Lanes, Model};
use super::targets::sigmoid;
use crate::board::{Color, Point};
use crate::nnue::features::INPUTS;
use crate::nnue::{LANES, features};
use crate::train::packed_board::{SLOT_PIECES, SLOTS};

/// The rows that one perspective sums: its inputs and the biases.
type Rows = ArrayVec<u16, { SLOTS + 1 }>;

/// The inputs in both perspectives, by whether the board is mirrored, by slot and by point.
type InputTable = [[[[u16; 2]; Point::COUNT]; SLOTS]; 2];

static INPUT_TABLE: Lazy<Box<InputTable>> = Lazy::new(|| {
    let mut table: Box<InputTable> = bytemuck::zeroed_box();
    for (slot, piece) in SLOT_PIECES.into_iter().enumerate() {
        for point in piece.reachable_points() {
            for (side, image) in table.iter_mut().zip([point, point.mirrored()]) {
                side[slot][point.index()] =
                    Color::ALL.map(|viewer| features::input(viewer, piece, image) as u16);
            }
        }
    }
    table
});

/// Returns the summed loss of `samples`, and adds its gradient to `gradient`.
///
/// Every second sample is mirrored, which after a shuffle is a random half.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
pub fn accumulate(model: &Model, samples: &[Sample], mut gradient: Option<&mut Model>) -> f64 {
    let length = model.shape().width() / LANES;
    let mut hidden = vec![Lanes::zeroed(); 2 * length];
    let mut loss = 0.0;
    for (sample, inputs) in samples.iter().zip(INPUT_TABLE.iter().cycle()) {
        let perspectives = active_rows(sample, inputs, model.shape().banks());
        let bucket = features::bucket(sample.major_pieces.into(), model.shape().buckets());
        let expected = sigmoid(forward(model, &perspectives, bucket, &mut hidden));
        let error = expected - sample.target();
        loss += f64::from(error * error);
        if let Some(gradient) = gradient.as_deref_mut() {
            let slope = 2.0 * error * expected * (1.0 - expected);
            backward(model, &perspectives, bucket, &hidden, slope, gradient);
        }
    }
    loss
}

#[inline(always)]
fn active_rows(
    sample: &Sample,
    inputs: &[[[u16; 2]; Point::COUNT]; SLOTS],
    banks: usize,
) -> [Rows; 2] {
    let [own_bank, other_bank] = sample.banks.map(|bank| bank.first_row(banks) as u16);
    let mut perspectives = [Rows::new(), Rows::new()];
    let mut push = |[own, other]: [u16; 2]| {
        perspectives[0].push(own_bank + own);
        perspectives[1].push(other_bank + other);
    };
    for (&point, by_point) in sample.board.0.iter().zip(inputs) {
        if let Some(&in_both_views) = by_point.get(usize::from(point)) {
            push(in_both_views);
        }
    }
    push([INPUTS as u16; 2]);
    perspectives
}

/// Returns the logit, and leaves the clipped hidden layer of both perspectives in `hidden`.
#[inline(always)]
fn forward(model: &Model, perspectives: &[Rows; 2], bucket: usize, hidden: &mut [Lanes]) -> f32 {
    let length = hidden.len() / 2;
    let mut output = Lanes::zeroed();
    for part in 0..length {
        let mut sums = [Lanes::zeroed(); 2];
        for (&own, &other) in perspectives[0].iter().zip(&perspectives[1]) {
            add(&mut sums[0], &model.lanes[usize::from(own) * length + part]);
            add(&mut sums[1], &model.lanes[usize::from(other) * length + part]);
        }
        for (perspective, sum) in sums.into_iter().enumerate() {
            let clipped = lanes(|lane| sum.0[lane].clamp(0.0, 1.0));
            let weights = &model.lanes[model.output_row(bucket, perspective) * length + part];
            add(&mut output, &lanes(|lane| clipped.0[lane] * clipped.0[lane] * weights.0[lane]));
            hidden[perspective * length + part] = clipped;
        }
    }
    total(output) + model.output_biases()[bucket]
}

/// Adds the gradient of one sample, given the `slope` of its loss against its logit.
#[inline(always)]
fn backward(
    model: &Model,
    perspectives: &[Rows; 2],
    bucket: usize,
    hidden: &[Lanes],
    slope: f32,
    gradient: &mut Model,
) {
    let length = hidden.len() / 2;
    gradient.output_biases_mut()[bucket] += slope;
    let gradient = gradient.lanes.as_mut_slice();
    for (perspective, rows) in perspectives.iter().enumerate() {
        for part in 0..length {
            let output = model.output_row(bucket, perspective) * length + part;
            let (clipped, weights) = (hidden[perspective * length + part].0, model.lanes[output].0);
            add(&mut gradient[output], &lanes(|lane| slope * clipped[lane] * clipped[lane]));

            let unsaturated = lanes(|lane| if clipped[lane] < 1.0 { clipped[lane] } else { 0.0 });
            let slopes = lanes(|lane| 2.0 * slope * unsaturated.0[lane] * weights[lane]);
            for &row in rows {
                add(&mut gradient[usize::from(row) * length + part], &slopes);
            }
        }
    }
}

#[inline(always)]
fn lanes(number: impl Fn(usize) -> f32) -> Lanes {
    let mut lanes = Lanes::zeroed();
    for lane in 0..LANES {
        lanes.0[lane] = number(lane);
    }
    lanes
}

#[inline(always)]
fn add(sum: &mut Lanes, term: &Lanes) {
    *sum = lanes(|lane| sum.0[lane] + term.0[lane]);
}

#[inline(always)]
fn total(lanes: Lanes) -> f32 {
    lanes.0.iter().sum()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::board::reference::random_positions;
    use crate::nnue::{SCORE_SCALE, Shape};

    #[test]
    fn the_gradient_matches_finite_differences() {
        const STEP: f32 = 2e-4;
        let positions = random_positions(8, 40);
        let samples: Vec<_> = positions
            .iter()
            .zip([0.1, 0.9, 0.7].repeat(40))
            .map(|(p, target)| Sample::new(p, None, target))
            .collect();
        let mut model = Model::random(Shape::new(2, 64, 3).unwrap(), 1);
        // Larger weights push some units into both flat parts of the activation.
        model.numbers_mut().iter_mut().for_each(|number| *number *= 3.0);
        let mut gradient = Model::zeroed(model.shape());
        accumulate(&model, &samples, Some(&mut gradient));

        let count = model.numbers().len();
        let (mut squared_error, mut squared_size) = (0.0, 0.0);
        for index in (0..count).step_by(23).chain(count - 500..count) {
            let original = model.numbers()[index];
            let [below, above] = [-STEP, STEP].map(|step| {
                model.numbers_mut()[index] = original + step;
                accumulate(&model, &samples, None)
            });
            model.numbers_mut()[index] = original;
            let numeric = (above - below) / f64::from(2.0 * STEP);
            squared_error += (numeric - f64::from(gradient.numbers()[index])).powi(2);
            squared_size += numeric.powi(2);
        }
        assert!(
            squared_size > 1.0 && squared_error < 1e-4 * squared_size,
            "{squared_error} of {squared_size}"
        );
    }

    #[test]
    fn the_trainer_and_the_engine_evaluate_alike() {
        let mut model = Model::random(Shape::new(4, 32, 2).unwrap(), 1);
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        // So that no two banks or buckets are alike.
        model.numbers_mut().iter_mut().for_each(|number| *number += rng.random_range(-0.05..0.05));
        let network = Arc::new(model.quantise().unwrap());
        let model = Model::grown_from(&network, Shape::new(8, 64, 4).unwrap(), 1);
        let requantised = Arc::new(model.quantise().unwrap());
        for position in random_positions(9, 300) {
            let score = network.evaluate(&position);
            assert_eq!(requantised.evaluate(&position), score);
            let target = |position| sigmoid(network.evaluate(position) as f32 / SCORE_SCALE as f32);
            let samples = [target(&position), target(&position.mirrored())]
                .map(|target| Sample::new(&position, None, target));
            assert!(accumulate(&model, &samples, None) < 1e-6, "{position}");
        }
    }
}
