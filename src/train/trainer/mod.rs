//! Training a net on self-play games, on the CPU.

mod backprop;
mod dataset;
mod horse_value;
mod model;
mod optimiser;
mod policy;
mod targets;
mod wdl_fit;

use std::f32::consts::PI;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use self::dataset::Sample;
pub use self::dataset::{Dataset, HELD_OUT_PERIOD};
pub use self::horse_value::horse_value;
pub use self::model::Model;
use self::optimiser::AdamW;
pub use self::policy::{Fit, PolicyModel, PolicyTrainer};
pub use self::targets::TargetSettings;
use crate::sys::MEBIBYTE;

/// The learning rate falls along a cosine to this share of where it began.
const FINAL_RATE_SHARE: f32 = 0.01;
/// It first rises over this many steps, while the optimiser's estimates are still poor.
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
    /// Whether the weights that serve no ending stay as they began.
    pub endings_only: bool,
    pub seed: u64,
}

/// Runs on the current rayon pool. The result depends on the seed and the number of threads.
pub struct Trainer {
    pub model: Model,
    first_model: Model,
    hyperparameters: Hyperparameters,
    optimiser: AdamW,
    /// One for each thread.
    gradients: Vec<Model>,
    rng: ChaCha8Rng,
    steps: usize,
}

impl Trainer {
    /// The memory for the gradient of each thread, the first model and the optimiser.
    pub fn mebibytes(model: &Model, threads: usize) -> usize {
        let models = threads + 1 + AdamW::SIZE_IN_MODELS;
        (models * size_of_val(model.numbers())).div_ceil(MEBIBYTE)
    }

    pub fn new(model: Model, hyperparameters: Hyperparameters) -> Self {
        Self {
            optimiser: AdamW::new(&model, hyperparameters.weight_decay),
            gradients: vec![Model::zeroed(model.shape()); rayon::current_num_threads()],
            rng: ChaCha8Rng::seed_from_u64(hyperparameters.seed),
            first_model: model.clone(),
            model,
            hyperparameters,
            steps: 0,
        }
    }

    /// One pass over `samples`, each mirrored or not at random. Returns the mean loss.
    pub fn run_epoch(&mut self, samples: &mut [Sample], mut on_batch: impl FnMut(usize)) -> f64 {
        samples.shuffle(&mut self.rng);
        let total_steps = samples.len().div_ceil(self.hyperparameters.batch_size)
            * self.hyperparameters.epochs as usize;
        let mut loss = 0.0;
        for batch in samples.chunks(self.hyperparameters.batch_size) {
            let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len()));
            let losses: Vec<_> = shares
                .zip(&mut self.gradients)
                .map(|(share, gradient)| backprop::accumulate(&self.model, share, Some(gradient)))
                .collect();
            loss += losses.iter().sum::<f64>();

            self.steps += 1;
            let rate = self.hyperparameters.learning_rate * rate_share(self.steps, total_steps);
            self.optimiser.step(&mut self.model, &mut self.gradients, batch.len(), rate);
            if self.hyperparameters.anchor > 0.0 {
                self.model
                    .move_towards(&self.first_model, (rate * self.hyperparameters.anchor).min(1.0));
            }
            if self.steps as f32 >= ROUNDING_SHARE * total_steps as f32 {
                self.model.round_outputs();
            }
            on_batch(batch.len());
        }
        if self.hyperparameters.endings_only {
            self.model.copy_all_but_endings(&self.first_model);
        }
        loss / samples.len() as f64
    }
}

/// Steps count from 1.
fn rate_share(step: usize, total_steps: usize) -> f32 {
    let cosine = (1.0 + (PI * (step - 1) as f32 / total_steps as f32).cos()) / 2.0;
    let warm_up_steps = WARM_UP_STEPS.min(MOST_WARM_UP_SHARE * total_steps as f32);
    let warm_up_factor = (step as f32 / warm_up_steps).min(1.0);
    (FINAL_RATE_SHARE + (1.0 - FINAL_RATE_SHARE) * cosine) * warm_up_factor
}

impl Model {
    /// The mean squared error of the expected result.
    pub fn loss(&self, samples: &[Sample]) -> f64 {
        const SHARE: usize = 4096;
        let losses: Vec<_> = samples
            .par_chunks(SHARE)
            .map(|share| backprop::accumulate(self, share, None))
            .collect();
        losses.iter().sum::<f64>() / samples.len() as f64
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::board::reference::random_positions;
    use crate::nnue::Shape;
    use crate::nnue::features::is_ending;

    const SCHEDULE: Hyperparameters = Hyperparameters {
        epochs: 1,
        batch_size: 4,
        learning_rate: 0.01,
        weight_decay: 0.0,
        anchor: 0.0,
        endings_only: false,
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
        let row = stored.output_row(0, 0);
        assert_eq!(stored.row(row), model.row(row));
    }

    #[test]
    fn training_only_endings_changes_the_score_of_no_other_position() {
        let first = Model::random(Shape::new(16, 32, 4).unwrap(), 1);
        let ending = "3k4r/9/9/9/9/9/9/9/9/R3K3C w".parse().unwrap();
        let hyperparameters = Hyperparameters { endings_only: true, weight_decay: 0.5, ..SCHEDULE };
        let mut trainer = Trainer::new(first.clone(), hyperparameters);
        trainer.run_epoch(&mut [Sample::new(&ending, None, 0.9); 40], |_| {});

        let [old, new] = [first, trainer.model].map(|model| Arc::new(model.quantise().unwrap()));
        assert!(new.evaluate(&ending) > old.evaluate(&ending));
        let nearly = "r2k4r/9/9/9/9/9/9/9/9/R3K3C w".parse().unwrap();
        let others = random_positions(3, 200).into_iter().filter(|position| !is_ending(position));
        for position in others.chain([nearly]) {
            assert_eq!(new.evaluate(&position), old.evaluate(&position), "{position}");
        }
    }

    #[test]
    fn the_stronger_the_anchor_the_nearer_a_model_stays_to_where_it_began() {
        let first = Model::random(Shape::new(2, 32, 1).unwrap(), 1);
        let [free, held, fixed] = [0.0, 500.0, f32::MAX].map(|anchor| {
            let model = trained(&first, anchor);
            (0..model.shape().hidden_rows())
                .flat_map(|row| model.row(row).iter().zip(first.row(row)))
                .map(|(weight, first)| (weight - first).abs())
                .sum::<f32>()
        });
        assert!(free > 2.0 * held && held > 100.0 * fixed, "{free} {held} {fixed}");
    }
}
