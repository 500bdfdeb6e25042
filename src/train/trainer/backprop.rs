//! The loss of a model and its gradient, in passes that touch only the active inputs of one slice.

use bytemuck::Zeroable;
use multiversion::multiversion;
use rayon::prelude::*;

use super::batch::Batch;
use super::model::{Lanes, Layout, Model};
use super::targets::sigmoid;
use crate::nnue::{LANES, soft_plus};

/// The loss is the squared error plus this much of the relative entropy. The squared error alone
/// hardly moves a net that is sure and wrong, as in a fortress.
const ENTROPY_WEIGHT: f32 = 0.4;

/// A number for the mover's output, and one for the other's.
type Outputs = [f32; 2];

/// What one slice makes of each sample.
#[derive(Clone, Default)]
pub struct Activations {
    /// Clipped, in both perspectives.
    hidden: Vec<[Lanes; 2]>,
    /// Its part of the outputs.
    outputs: Vec<Outputs>,
}

/// A batch on its way through a model.
#[derive(Default)]
pub struct Pass {
    pub batch: Batch,
    /// For each slice.
    pub activations: Vec<Activations>,
    /// For each sample, the slope of its loss against the outputs.
    slopes: Vec<Outputs>,
}

impl Pass {
    /// Returns the summed loss of the batch.
    pub fn forward(&mut self, model: &Model) -> f64 {
        self.activations.resize_with(model.slices.len(), Activations::default);
        self.activations.par_iter_mut().zip(&model.slices).for_each(|(activations, slice)| {
            forward(slice, model.layout, &self.batch, activations);
        });

        let mut loss = 0.0;
        self.slopes.clear();
        self.batch.for_each(|_, label| {
            let parts = self.activations.iter().map(|slice| slice.outputs[self.slopes.len()]);
            let [own, other] =
                parts.fold([0.0; 2], |sum, part| [sum[0] + part[0], sum[1] + part[1]]);
            let (own_chances, other_chances) = (soft_plus(own), soft_plus(other));
            let expected = sigmoid(own_chances - other_chances);
            let error = expected - label.target;
            let entropy = relative_entropy(label.target, expected);
            loss += f64::from(error * error) + f64::from(ENTROPY_WEIGHT) * entropy;

            let slope = error * (2.0 * expected * (1.0 - expected) + ENTROPY_WEIGHT);
            let through = |logit: f32, chances: f32| slope * chances / (2.0 * chances - logit);
            self.slopes.push([through(own, own_chances), -through(other, other_chances)]);
        });
        loss
    }

    /// Adds the gradient of that loss for the slice at `index`, which has these `weights`.
    pub fn backward(
        &self,
        index: usize,
        weights: &[Lanes],
        layout: Layout,
        gradient: &mut [Lanes],
    ) {
        backward(weights, layout, self, &self.activations[index].hidden, gradient);
    }
}

fn relative_entropy(target: f32, expected: f32) -> f64 {
    let [target, expected] = [target, expected].map(|it| f64::from(it).clamp(1e-9, 1.0 - 1e-9));
    let term = |target: f64, expected: f64| target * (target / expected).ln();
    term(target, expected) + term(1.0 - target, 1.0 - expected)
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn forward(weights: &[Lanes], layout: Layout, batch: &Batch, activations: &mut Activations) {
    activations.hidden.clear();
    activations.outputs.clear();
    let (output_rows, biases) = (&weights[layout.outputs()], &weights[layout.biases()].0);
    batch.for_each(
        #[inline(always)]
        |rows, label| {
            let [mut own, mut other] = [Lanes::zeroed(); 2];
            for pair in rows {
                add(&mut own, &weights[usize::from(pair[0])]);
                add(&mut other, &weights[usize::from(pair[1])]);
            }
            let own = lanes(|lane| own.0[lane].clamp(0.0, 1.0));
            let other = lanes(|lane| other.0[lane].clamp(0.0, 1.0));
            let mut outputs = [0.0; 2];
            for (index, output) in (2 * usize::from(label.bucket)..).zip(&mut outputs) {
                let (first, second) = (&output_rows[2 * index].0, &output_rows[2 * index + 1].0);
                let terms = lanes(|lane| {
                    own.0[lane] * own.0[lane] * first[lane]
                        + other.0[lane] * other.0[lane] * second[lane]
                });
                *output = total(terms) + biases[index];
            }
            activations.hidden.push([own, other]);
            activations.outputs.push(outputs);
        },
    );
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn backward(
    weights: &[Lanes],
    layout: Layout,
    pass: &Pass,
    hidden: &[[Lanes; 2]],
    gradient: &mut [Lanes],
) {
    let mut sample = 0;
    pass.batch.for_each(
        #[inline(always)]
        |rows, label| {
            let ([own, other], first) = (pass.slopes[sample], 2 * usize::from(label.bucket));
            gradient[layout.biases()].0[first] += own;
            gradient[layout.biases()].0[first + 1] += other;
            let mut slopes = [Lanes::zeroed(); 2];
            for (perspective, &Lanes(clipped)) in hidden[sample].iter().enumerate() {
                let own_row = layout.output(first, perspective);
                let other_row = layout.output(first + 1, perspective);
                add(&mut gradient[own_row], &lanes(|lane| own * clipped[lane] * clipped[lane]));
                add(&mut gradient[other_row], &lanes(|lane| other * clipped[lane] * clipped[lane]));

                let (own_row, other_row) = (&weights[own_row].0, &weights[other_row].0);
                slopes[perspective] = lanes(|lane| {
                    let unsaturated = if clipped[lane] < 1.0 { clipped[lane] } else { 0.0 };
                    2.0 * unsaturated * (own * own_row[lane] + other * other_row[lane])
                });
            }
            let [own, other] = slopes;
            for pair in rows {
                add(&mut gradient[usize::from(pair[0])], &own);
                add(&mut gradient[usize::from(pair[1])], &other);
            }
            sample += 1;
        },
    );
}

#[inline(always)]
pub fn lanes(number: impl Fn(usize) -> f32) -> Lanes {
    let mut lanes = Lanes::zeroed();
    for lane in 0..LANES {
        lanes.0[lane] = number(lane);
    }
    lanes
}

#[inline(always)]
pub fn add(sum: &mut Lanes, term: &Lanes) {
    *sum = lanes(|lane| sum.0[lane] + term.0[lane]);
}

/// In several sums at once, as the compiler may not reorder one.
#[inline(always)]
fn total(lanes: Lanes) -> f32 {
    let mut sums = [0.0; 8];
    for chunk in lanes.0.as_chunks::<8>().0 {
        for lane in 0..sums.len() {
            sums[lane] += chunk[lane];
        }
    }
    sums.iter().sum()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::board::reference::random_positions;
    use crate::nnue::{Network, Shape};
    use crate::train::trainer::dataset::Sample;
    use crate::train::trainer::targets::expectation;

    /// No two banks, buckets or outputs are alike, and units are in both flat parts of the activation.
    fn noisy_model(shape: Shape) -> Model {
        let (mut model, mut rng) = (Model::random(shape, 1), ChaCha8Rng::seed_from_u64(1));
        let numbers = model.slices.iter_mut().flatten().flat_map(|lanes| &mut lanes.0);
        numbers.for_each(|number| *number += rng.random_range(-0.1..0.1));
        model
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        const STEP: f32 = 4e-4;
        let positions = random_positions(8, 20);
        let samples = positions.iter().zip([0.1, 0.9, 0.7].repeat(20));
        let samples: Vec<_> = samples.map(|(it, target)| Sample::new(it, None, target)).collect();
        let (mut model, mut pass) = (noisy_model(Shape::new(2, 64, 3).unwrap()), Pass::default());
        let layout = model.layout;
        pass.batch.fill(&samples, layout);
        pass.forward(&model);
        let mut gradient = vec![Lanes::zeroed(); layout.rows()];
        pass.backward(1, &model.slices[1], layout, &mut gradient);

        let mut rows: Vec<_> = (layout.outputs().start..layout.rows()).collect();
        pass.batch.for_each(|pairs, _| rows.extend(pairs.iter().map(|it| usize::from(it[1]))));
        let (mut squared_error, mut squared_size) = (0.0, 0.0);
        for (row, lane) in rows.into_iter().zip((0..6).cycle()) {
            let original = model.slices[1][row].0[lane];
            let [below, above] = [-STEP, STEP].map(|step| {
                model.slices[1][row].0[lane] = original + step;
                pass.forward(&model)
            });
            model.slices[1][row].0[lane] = original;
            let numeric = (above - below) / f64::from(2.0 * STEP);
            squared_error += (numeric - f64::from(gradient[row].0[lane])).powi(2);
            squared_size += numeric.powi(2);
        }
        assert!(
            squared_size > 0.1 && squared_error < 1e-4 * squared_size,
            "{squared_error} of {squared_size}"
        );
    }

    #[test]
    fn the_trainer_and_the_engine_evaluate_alike_whatever_a_model_grew_from() {
        let first_format = include_bytes!("../../../fuzz/seeds/net/version-1");
        let latest = noisy_model(Shape::new(4, 32, 2).unwrap()).quantise();
        for network in [Network::from_bytes(first_format), latest].map(|it| Arc::new(it.unwrap())) {
            let model = Model::grown_from(&network, Shape::new(8, 64, 4).unwrap(), 1);
            let requantised = Arc::new(model.quantise().unwrap());
            for position in random_positions(9, 300) {
                assert!(requantised.evaluate(&position).abs_diff(network.evaluate(&position)) <= 1);
                let target = |it| expectation(network.evaluate(it));
                let samples = [target(&position), target(&position.mirrored())]
                    .map(|target| Sample::new(&position, None, target));
                assert!(model.loss(&samples) < 1e-6, "{position}");
            }
        }
    }
}
