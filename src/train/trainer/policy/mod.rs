//! Training the policy to pick, among the quiet moves, the one that the search chose.

mod backprop;
mod model;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

pub use self::backprop::Fit;
use self::backprop::accumulate;
pub use self::model::PolicyModel;
use super::dataset::Sample;
use super::optimiser::{Moments, StepSize};
use super::{Hyperparameters, optimiser, rate_share};
use crate::nnue::policy::Policy;
use crate::sys::MEBIBYTE;

/// Runs on the current rayon pool. The result depends on the seed and the number of threads.
pub struct PolicyTrainer {
    pub model: PolicyModel,
    hyperparameters: Hyperparameters,
    moments: Moments,
    /// One for each thread.
    gradients: Vec<PolicyModel>,
    rng: ChaCha8Rng,
    steps: usize,
}

impl PolicyTrainer {
    /// The memory for the gradient of each thread, the model and its moments.
    pub fn mebibytes(threads: usize) -> usize {
        const MODEL_AND_MOMENTS: usize = 3;
        ((threads + MODEL_AND_MOMENTS) * Policy::SIZE * size_of::<f32>()).div_ceil(MEBIBYTE)
    }

    pub fn new(model: PolicyModel, hyperparameters: Hyperparameters) -> Self {
        Self {
            model,
            hyperparameters,
            moments: Moments::zeroed(Policy::SIZE),
            gradients: vec![PolicyModel::zeroed(); rayon::current_num_threads()],
            rng: ChaCha8Rng::seed_from_u64(hyperparameters.seed),
            steps: 0,
        }
    }

    /// One pass over `samples`, each mirrored or not at random.
    pub fn run_epoch(&mut self, samples: &mut [Sample], mut on_batch: impl FnMut(usize)) -> Fit {
        samples.shuffle(&mut self.rng);
        let Hyperparameters { epochs, batch_size, learning_rate, weight_decay, .. } =
            self.hyperparameters;
        let total_steps = samples.len().div_ceil(batch_size) * epochs as usize;
        let mut fit = Fit::default();
        for batch in samples.chunks(batch_size) {
            let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len()));
            let fits: Vec<_> = shares
                .zip(&mut self.gradients)
                .map(|(share, gradient)| accumulate(&self.model, share, Some(gradient)))
                .collect();
            fit = fits.into_iter().fold(fit, Fit::join);

            self.steps += 1;
            let rate = learning_rate * rate_share(self.steps, total_steps);
            self.descend(StepSize::new(self.steps, batch.len(), rate, weight_decay));
            on_batch(batch.len());
        }
        fit
    }

    fn descend(&mut self, step_size: StepSize) {
        let Some((total, others)) = self.gradients.split_first_mut() else { return };
        let total = total.rows.as_flattened_mut();
        for other in others {
            optimiser::drain_into(total, other.rows.as_flattened_mut());
        }
        self.moments.descend(self.model.rows.as_flattened_mut(), total, step_size);
    }
}

impl PolicyModel {
    pub fn fit(&self, samples: &[Sample]) -> Fit {
        const SHARE: usize = 4096;
        let fits: Vec<_> =
            samples.par_chunks(SHARE).map(|share| accumulate(self, share, None)).collect();
        fits.into_iter().fold(Fit::default(), Fit::join)
    }
}
