//! Simultaneous perturbation stochastic approximation: all the knobs are nudged at once, one side's
//! this way and the other's that way, and they drift towards whichever side did better.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::Experiment;
use super::duel::{LEVEL, Verdict};
use crate::search::knobs::{KNOBS, Knob, Setting};

/// A nudge, as a share of a knob's range. Small ones would drown in the noise of the games.
const NUDGE: f64 = 1.0 / 6.0;
/// Any less would at times give both sides the same whole number.
const LEAST_NUDGE: f64 = 0.5;
/// A knob moves by this share of the gap between its two values, times the winner's excess score.
const RATE: f64 = 0.016;

/// One knob's course.
struct Drift {
    place: usize,
    value: f64,
    /// The value wanders, so the answer is a mean in which the later values count for more.
    mean: f64,
}

pub struct Spsa {
    start: Setting,
    drifts: Vec<Drift>,
    pairs: u32,
    rng: ChaCha8Rng,
}

impl Spsa {
    /// Varies the knobs at `places`.
    pub fn new(start: Setting, places: &[usize], seed: u64) -> Self {
        let drift = |&place: &usize| {
            let value = f64::from(start.0[place]);
            Drift { place, value, mean: value }
        };
        let drifts = places.iter().map(drift).collect();
        Self { start, drifts, pairs: 0, rng: ChaCha8Rng::seed_from_u64(seed) }
    }

    fn best(&self) -> Setting {
        let mut best = self.start;
        for drift in &self.drifts {
            best.0[drift.place] = drift.mean.round() as i32;
        }
        best
    }
}

impl Experiment for Spsa {
    fn propose(&mut self) -> [Setting; 2] {
        let mut settings = [self.start; 2];
        for &Drift { place, value, .. } in &self.drifts {
            let (least, most) = bounds(&KNOBS[place]);
            let size = (NUDGE * (most - least)).max(LEAST_NUDGE);
            let nudge = if self.rng.random() { size } else { -size };
            // Rounding at random lets a knob of few values move by fractions.
            let dither: f64 = self.rng.random();
            for (setting, nudged) in settings.iter_mut().zip([value + nudge, value - nudge]) {
                setting.0[place] = (nudged + dither).floor().clamp(least, most) as i32;
            }
        }
        settings
    }

    fn learn(&mut self, [first, second]: &[Setting; 2], verdict: &Verdict) {
        self.pairs += 1;
        let step = RATE * (verdict.score_at_equal_time() - LEVEL);
        // Thus the weight of each value grows with its number.
        let weight = 2.0 / f64::from(self.pairs + 1);
        for Drift { place, value, mean } in &mut self.drifts {
            let (least, most) = bounds(&KNOBS[*place]);
            let gap = f64::from(first.0[*place] - second.0[*place]);
            *value = (*value + step * gap).clamp(least, most);
            *mean += weight * (*value - *mean);
        }
    }

    fn summary(&self) -> String {
        format!("{} pairs: {}", self.pairs, self.best())
    }
}

fn bounds(knob: &Knob) -> (f64, f64) {
    ((*knob.range.start()).into(), (*knob.range.end()).into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::knobs::find;

    #[test]
    fn the_peak_is_found_through_noise_and_other_knobs_stay() {
        let places = ["razor_margin", "futility_base"].map(|name| find(name).unwrap());
        let position = |setting: &Setting, place: usize| {
            let (least, most) = bounds(&KNOBS[place]);
            (f64::from(setting.0[place]) - least) / (most - least)
        };
        let peaks = [(places[0], 0.75), (places[1], 0.7)];
        let misses = |setting| peaks.map(|(place, peak)| position(&setting, place) - peak);
        let weakness = |setting| misses(setting).iter().map(|miss| miss * miss).sum::<f64>();

        let mut spsa = Spsa::new(Setting::default(), &places, 1);
        let mut rng = ChaCha8Rng::seed_from_u64(2);
        for _ in 0..20_000 {
            let settings = spsa.propose();
            let lead = weakness(settings[1]) - weakness(settings[0]);
            let score = LEVEL + lead + rng.random_range(-0.4..0.4);
            spsa.learn(&settings, &Verdict { games: Vec::new(), score, doublings: 0.0 });
        }
        assert!(misses(spsa.best()).iter().all(|miss| miss.abs() < 0.02), "{}", spsa.best());
        assert_eq!(spsa.best().to_string().split(',').count(), places.len());
    }
}
