//! Training a net on self-play games, on the CPU.

mod backprop;
mod batch;
mod dataset;
mod factoriser;
mod factors;
mod horse_value;
mod model;
mod optimiser;
mod policy;
mod table_samples;
mod targets;
mod wdl_fit;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use self::backprop::Pass;
use self::dataset::Sample;
pub use self::dataset::{Dataset, HELD_OUT_PERIOD};
use self::factoriser::Factoriser;
use self::factors::Factors;
pub use self::horse_value::horse_value;
use self::model::Layout;
pub use self::model::Model;
use self::optimiser::StepSize;
pub use self::policy::{Fit, PolicyModel, PolicyTrainer};
pub use self::table_samples::TableSampling;
pub use self::targets::{TargetSettings, expectation};
use crate::nnue::Shape;
use crate::sys::MEBIBYTE;

/// The learning rate first rises over this many steps, while the optimiser's estimates are still poor.
const WARM_UP_STEPS: f32 = 200.0;
/// A short run would otherwise end before it had warmed up.
const MOST_WARM_UP_SHARE: f32 = 0.1;
/// The output weights are few and coarse in a net file. They are rounded after this share of the
/// steps, so that the hidden weights have time to make up for it.
const ROUNDING_SHARE: f32 = 0.8;

#[derive(Clone, Copy, Debug)]
pub struct Hyperparameters {
    pub epochs: u32,
    pub batch_size: usize,
    pub learning_rate: f32,
    pub weight_decay: f32,
    /// Like `weight_decay`, but towards the weights that the model began with.
    pub anchor: f32,
    pub seed: u64,
}

/// Runs on the current rayon pool. The result depends on the seed, and not on the number of threads.
pub struct Trainer {
    pub model: Model,
    hyperparameters: Hyperparameters,
    /// One for each slice.
    factorisers: Vec<Factoriser>,
    factors: Factors,
    pass: Pass,
    rng: ChaCha8Rng,
    steps: usize,
}

impl Trainer {
    /// The memory for the model, its optimiser, the net that is saved, and the hidden layers of a batch.
    pub fn mebibytes(shape: Shape, batch_size: usize) -> usize {
        let rows = (3 + Factoriser::SIZE_IN_SLICES) * Layout(shape).rows() + 2 * batch_size;
        (rows * shape.width() * size_of::<f32>()).div_ceil(MEBIBYTE)
    }

    pub fn new(model: Model, hyperparameters: Hyperparameters) -> Self {
        let factors = Factors::new(model.layout);
        Self {
            factorisers: model.slices.iter().map(|it| Factoriser::new(it, &factors)).collect(),
            rng: ChaCha8Rng::seed_from_u64(hyperparameters.seed),
            pass: Pass::default(),
            factors,
            model,
            hyperparameters,
            steps: 0,
        }
    }

    /// One pass over `samples`, each mirrored or not at random. Returns the mean loss.
    pub fn run_epoch(&mut self, samples: &mut [Sample], mut on_batch: impl FnMut(usize)) -> f64 {
        let Hyperparameters { epochs, batch_size, learning_rate, .. } = self.hyperparameters;
        samples.shuffle(&mut self.rng);
        let total_steps = samples.len().div_ceil(batch_size) * epochs as usize;
        let mut loss = 0.0;
        for batch in samples.chunks_mut(batch_size) {
            // Samples of one bank find its weights in the cache.
            batch.par_sort_by_key(|sample| sample.banks);
            self.steps += 1;
            loss += self.step(batch, learning_rate * rate_share(self.steps, total_steps));
            if self.steps as f32 >= ROUNDING_SHARE * total_steps as f32 {
                self.model.round_outputs();
            }
            on_batch(batch.len());
        }
        loss / samples.len() as f64
    }

    /// Returns the summed loss before the step.
    fn step(&mut self, batch: &[Sample], rate: f32) -> f64 {
        let (Hyperparameters { weight_decay, anchor, .. }, layout) =
            (self.hyperparameters, self.model.layout);
        self.pass.batch.fill(batch, layout);
        let loss = self.pass.forward(&self.model);
        let size = StepSize::new(self.steps, batch.len(), rate, weight_decay);
        let slices = self.model.slices.par_iter_mut().zip(&mut self.factorisers).enumerate();
        slices.for_each(|(index, (weights, factoriser))| {
            self.pass.backward(index, weights, layout, &mut factoriser.gradient);
            factoriser.step(weights, layout, &self.factors, size, (rate * anchor).min(1.0));
        });
        loss
    }
}

/// Steps count from 1. The rate falls in a straight line to nothing.
fn rate_share(step: usize, total_steps: usize) -> f32 {
    let left = 1.0 - (step - 1) as f32 / total_steps as f32;
    let warm_up_steps = WARM_UP_STEPS.min(MOST_WARM_UP_SHARE * total_steps as f32);
    let falling = left / (1.0 - (warm_up_steps - 1.0).max(0.0) / total_steps as f32);
    falling.min(step as f32 / warm_up_steps).min(1.0)
}

impl Model {
    /// The mean loss of the expected result.
    pub fn loss(&self, samples: &[Sample]) -> f64 {
        const BATCH_SIZE: usize = 4096;
        let mut pass = Pass::default();
        let losses = samples.chunks(BATCH_SIZE).map(|batch| {
            pass.batch.fill(batch, self.layout);
            pass.forward(self)
        });
        losses.sum::<f64>() / samples.len() as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::reference::random_positions;

    const SCHEDULE: Hyperparameters = Hyperparameters {
        epochs: 1,
        batch_size: 4,
        learning_rate: 0.01,
        weight_decay: 0.0,
        anchor: 0.0,
        seed: 1,
    };

    fn trained(first: &Model, anchor: f32) -> Model {
        let hyperparameters = Hyperparameters { anchor, ..SCHEDULE };
        let positions = random_positions(3, 80);
        let mut samples: Vec<_> =
            positions.iter().map(|position| Sample::new(position, None, 0.9)).collect();
        let mut trainer = Trainer::new(first.clone(), hyperparameters);
        trainer.run_epoch(&mut samples, |_| {});
        trainer.model
    }

    #[test]
    fn a_run_of_any_length_nears_the_full_rate() {
        for total_steps in [1, 2, 15, 300, 10_000] {
            let shares = (1..=total_steps).map(|step| rate_share(step, total_steps));
            let highest = shares.fold(0.0, f32::max);
            assert!((0.95..=1.0).contains(&highest), "{highest} in {total_steps} steps");
        }
    }

    #[test]
    fn quantising_leaves_the_trained_output_weights_as_they_are() {
        let shape = Shape::new(2, 32, 1).unwrap();
        let model = trained(&Model::random(shape, 1), 0.0);
        let stored = Model::grown_from(&model.quantise().unwrap(), shape, 1);
        let row = stored.layout.output(0, 0);
        assert!(stored.row(row).eq(model.row(row)));
    }

    #[test]
    fn the_stronger_the_anchor_the_nearer_a_model_stays_to_where_it_began() {
        let first = Model::random(Shape::new(2, 32, 1).unwrap(), 1);
        let [free, held, fixed] = [0.0, 500.0, f32::MAX].map(|anchor| {
            let model = trained(&first, anchor);
            (0..model.shape().hidden_rows())
                .flat_map(|row| model.row(row).zip(first.row(row)))
                .map(|(weight, first)| (weight - first).abs())
                .sum::<f32>()
        });
        assert!(free > 2.0 * held && held > 100.0 * fixed, "{free} {held} {fixed}");
    }
}
