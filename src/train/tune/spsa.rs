//! Simultaneous perturbation stochastic approximation: all the parameters are nudged at once, one side's
//! this way and the other's that way, and they drift towards whichever side did better.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::Experiment;
use super::game_pair::{LEVEL, PairResult};
use crate::search::tunables::{TUNABLES, Tunable, Values};

/// A nudge, as a share of a parameter's range. Small ones would drown in the noise of the games.
const NUDGE: f64 = 1.0 / 6.0;
/// Any less would at times give both sides the same whole number.
const LEAST_NUDGE: f64 = 0.5;
/// A parameter moves by this share of the gap between its two values, times the winner's excess score.
const RATE: f64 = 0.016;

/// One parameter's values.
struct Drift {
    index: usize,
    value: f64,
    /// The value wanders, so the answer is a mean in which the later values count for more.
    mean: f64,
}

pub struct Spsa {
    start: Values,
    drifts: Vec<Drift>,
    pairs: u32,
    rng: ChaCha8Rng,
}

impl Spsa {
    /// Varies the parameters at `indices`.
    pub fn new(start: Values, indices: &[usize], seed: u64) -> Self {
        let drift = |&index: &usize| {
            let value = f64::from(start.0[index]);
            Drift { index, value, mean: value }
        };
        let drifts = indices.iter().map(drift).collect();
        Self { start, drifts, pairs: 0, rng: ChaCha8Rng::seed_from_u64(seed) }
    }

    fn best(&self) -> Values {
        let mut best = self.start;
        for drift in &self.drifts {
            best.0[drift.index] = drift.mean.round() as i32;
        }
        best
    }
}

impl Experiment for Spsa {
    fn propose(&mut self) -> [Values; 2] {
        let mut values = [self.start; 2];
        for &Drift { index, value, .. } in &self.drifts {
            let (least, most) = bounds(&TUNABLES[index]);
            let size = (NUDGE * (most - least)).max(LEAST_NUDGE);
            let nudge = if self.rng.random() { size } else { -size };
            // Rounding at random lets a parameter of few values move by fractions.
            let dither: f64 = self.rng.random();
            for (values, nudged) in values.iter_mut().zip([value + nudge, value - nudge]) {
                values.0[index] = (nudged + dither).floor().clamp(least, most) as i32;
            }
        }
        values
    }

    fn learn(&mut self, [first, second]: &[Values; 2], result: &PairResult) {
        self.pairs += 1;
        let step = RATE * (result.score_at_equal_time() - LEVEL);
        // Thus the weight of each value grows with its number.
        let weight = 2.0 / f64::from(self.pairs + 1);
        for Drift { index, value, mean } in &mut self.drifts {
            let (least, most) = bounds(&TUNABLES[*index]);
            let gap = f64::from(first.0[*index] - second.0[*index]);
            *value = (*value + step * gap).clamp(least, most);
            *mean += weight * (*value - *mean);
        }
    }

    fn summary(&self) -> String {
        format!("{} pairs: {}", self.pairs, self.best())
    }
}

fn bounds(tunable: &Tunable) -> (f64, f64) {
    ((*tunable.range.start()).into(), (*tunable.range.end()).into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::tunables::find;

    #[test]
    fn the_peak_is_found_through_noise_and_other_parameters_stay() {
        let indices = ["razor_margin", "futility_base"].map(|name| find(name).unwrap());
        let position = |values: &Values, index: usize| {
            let (least, most) = bounds(&TUNABLES[index]);
            (f64::from(values.0[index]) - least) / (most - least)
        };
        let peaks = [(indices[0], 0.75), (indices[1], 0.7)];
        let misses = |values| peaks.map(|(index, peak)| position(&values, index) - peak);
        let weakness = |values| misses(values).iter().map(|miss| miss * miss).sum::<f64>();

        let mut spsa = Spsa::new(Values::default(), &indices, 1);
        let mut rng = ChaCha8Rng::seed_from_u64(2);
        for _ in 0..20_000 {
            let values = spsa.propose();
            let lead = weakness(values[1]) - weakness(values[0]);
            let score = LEVEL + lead + rng.random_range(-0.4..0.4);
            let result = PairResult { games: Vec::new(), score, doublings: 0.0, soft_nodes: 1 };
            spsa.learn(&values, &result);
        }
        assert!(misses(spsa.best()).iter().all(|miss| miss.abs() < 0.02), "{}", spsa.best());
        assert_eq!(spsa.best().to_string().split(',').count(), indices.len());
    }
}
