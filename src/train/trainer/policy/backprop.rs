//! The loss of a policy and its gradient.

use arrayvec::ArrayVec;
use multiversion::multiversion;

use super::model::{PolicyModel, Row};
use crate::board::{MAX_MOVES, Move, Position};
use crate::nnue::policy::WIDTH;
use crate::nnue::policy::features::Features;
use crate::train::trainer::dataset::Sample;

/// How well a policy foresaw the moves of some samples.
#[derive(Clone, Copy, Default)]
pub struct Fit {
    samples: usize,
    cross_entropy: f64,
    hits: usize,
}

impl Fit {
    /// The cross-entropy, in nats.
    pub fn loss(self) -> f64 {
        self.cross_entropy / self.samples as f64
    }

    /// The share of the samples in which the chosen move had the highest logit.
    pub fn accuracy(self) -> f64 {
        self.hits as f64 / self.samples as f64
    }

    pub(super) fn join(self, other: Self) -> Self {
        Self {
            samples: self.samples + other.samples,
            cross_entropy: self.cross_entropy + other.cross_entropy,
            hits: self.hits + other.hits,
        }
    }
}

/// Adds the gradient of the summed loss of `samples` to `gradient`. Every second one is mirrored.
#[multiversion(targets("x86_64+avx512f+bmi1+bmi2", "x86_64+avx2+fma+bmi1+bmi2"))]
pub fn accumulate(
    model: &PolicyModel,
    samples: &[Sample],
    mut gradient: Option<&mut PolicyModel>,
) -> Fit {
    let mut fit = Fit::default();
    for (sample, is_mirrored) in samples.iter().zip([false, true].into_iter().cycle()) {
        if let Some((position, chosen)) = sample.choice(is_mirrored) {
            fit = fit.join(learn(model, &position, chosen, gradient.as_deref_mut()));
        }
    }
    fit
}

#[inline(always)]
fn learn(
    model: &PolicyModel,
    position: &Position,
    chosen: Move,
    gradient: Option<&mut PolicyModel>,
) -> Fit {
    let features = Features::of(position);
    let Some(answer) = features.moves.iter().position(|quiet| quiet.mv == chosen) else {
        return Fit::default();
    };
    let hidden = model.hidden(&features);
    let mut probabilities = ArrayVec::<f32, MAX_MOVES>::new();
    for quiet in &features.moves {
        probabilities.push(product(&hidden, &model.sum(&quiet.rows)));
    }
    soft_max(&mut probabilities);
    let is_hit = probabilities.iter().all(|&probability| probability <= probabilities[answer]);
    let fit = Fit {
        samples: 1,
        cross_entropy: -f64::from(probabilities[answer].ln()),
        hits: is_hit.into(),
    };

    if let Some(gradient) = gradient {
        probabilities[answer] -= 1.0;
        propagate(model, &features, &hidden, &probabilities, gradient);
    }
    fit
}

/// Turns logits into probabilities, none of which is 0.
#[inline(always)]
fn soft_max(logits: &mut [f32]) {
    const LOWEST: f32 = -20.0;
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - highest).max(LOWEST).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|wdl_model| *wdl_model /= total);
}

/// Adds to `gradient` what follows from the `errors` of the moves' probabilities.
#[inline(always)]
fn propagate(
    model: &PolicyModel,
    features: &Features,
    hidden: &Row,
    errors: &[f32],
    gradient: &mut PolicyModel,
) {
    let mut slopes = [0.0; WIDTH];
    for (quiet, &error) in features.moves.iter().zip(errors) {
        add_scaled(&mut slopes, &model.sum(&quiet.rows), error);
        for row in quiet.rows {
            add_scaled(&mut gradient.rows[usize::from(row)], hidden, error);
        }
    }
    for (slope, &unit) in slopes.iter_mut().zip(hidden) {
        *slope = if unit > 0.0 && unit < 1.0 { *slope } else { 0.0 };
    }
    for &row in &features.inputs {
        add_scaled(&mut gradient.rows[usize::from(row)], &slopes, 1.0);
    }
}

#[inline(always)]
fn add_scaled(sums: &mut Row, row: &Row, factor: f32) {
    let row = *row;
    for unit in 0..WIDTH {
        sums[unit] += factor * row[unit];
    }
}

/// In several sums at once, as the compiler may not reorder one.
#[inline(always)]
fn product(first: &Row, second: &Row) -> f32 {
    const SUMS: usize = 8;
    let mut sums = [0.0; SUMS];
    for (first, second) in first.as_chunks::<SUMS>().0.iter().zip(second.as_chunks::<SUMS>().0) {
        for lane in 0..SUMS {
            sums[lane] += first[lane] * second[lane];
        }
    }
    sums.iter().sum()
}

impl PolicyModel {
    #[inline(always)]
    fn sum(&self, rows: &[u16]) -> Row {
        let mut sums = [0.0; WIDTH];
        for &row in rows {
            add_scaled(&mut sums, &self.rows[usize::from(row)], 1.0);
        }
        sums
    }

    #[inline(always)]
    fn hidden(&self, features: &Features) -> Row {
        let mut hidden = self.sum(&features.inputs);
        for unit in &mut hidden {
            *unit = unit.clamp(0.0, 1.0);
        }
        hidden
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::reference::random_positions;
    use crate::nnue::Simd;
    use crate::nnue::policy::LOGIT_ONE;

    /// Larger weights push some units into both flat parts of the activation.
    fn spread_model() -> PolicyModel {
        let mut model = PolicyModel::random(1);
        model.rows.as_flattened_mut().iter_mut().for_each(|weight| *weight *= 3.0);
        model
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        const STEP: f32 = 1e-3;
        let sample = |position: &Position| {
            let quiet = position.legal_moves().into_iter().find(|&mv| !position.is_capture(mv));
            Sample::new(position, quiet, 0.5)
        };
        let samples: Vec<_> = random_positions(8, 12).iter().map(sample).collect();
        let (mut model, mut gradient) = (spread_model(), PolicyModel::zeroed());
        let fit = accumulate(&model, &samples, Some(&mut gradient));
        assert_eq!(fit.samples, samples.len());

        let (mut squared_error, mut squared_size) = (0.0, 0.0);
        for (index, &slope) in gradient.rows.as_flattened().iter().enumerate().step_by(61) {
            let original = model.rows.as_flattened()[index];
            let [below, above] = [-STEP, STEP].map(|step| {
                model.rows.as_flattened_mut()[index] = original + step;
                accumulate(&model, &samples, None).cross_entropy
            });
            model.rows.as_flattened_mut()[index] = original;
            let numeric = (above - below) / f64::from(2.0 * STEP);
            squared_error += (numeric - f64::from(slope)).powi(2);
            squared_size += numeric.powi(2);
        }
        assert!(
            squared_size > 1.0 && squared_error < 1e-3 * squared_size,
            "{squared_error} of {squared_size}"
        );
    }

    #[test]
    fn the_trainer_and_the_engine_rate_alike() {
        let policy = spread_model().quantise();
        let model = PolicyModel::of(&policy);
        for position in random_positions(9, 300) {
            let features = Features::of(&position);
            let hidden = model.hidden(&features);
            let rated = policy.logits(Simd::detect(), &position);
            assert_eq!(rated.len(), features.moves.len());
            for ((_, logit), quiet) in rated.into_iter().zip(&features.moves) {
                let error =
                    f32::from(logit) / LOGIT_ONE as f32 - product(&hidden, &model.sum(&quiet.rows));
                assert!(error.abs() < 0.1, "{error} for {} in {position}", quiet.mv);
            }
        }
    }
}
