//! Elo from game pairs.
//!
//! The two games of a pair share an opening and so are not independent; pairs are.

use serde::Serialize;

/// The normal distribution holds 95% within this many standard deviations.
pub const Z_95: f64 = 1.959_963_984_540_054;
/// The chance left beyond each end of a 95% range.
const TAIL_95: f64 = 0.025;
/// The lead that gives odds of ten to one.
const ELO_SCALE: f64 = 400.0;

/// The share of a pair's points that each kind of pair brings.
pub const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs brought 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pairs(pub [u64; 5]);

/// A difference in Elo with its 95% range. Any of the three may be infinite.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / ELO_SCALE))
}

pub fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    ELO_SCALE * (score / (1.0 - score)).log10()
}

impl Pairs {
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    fn mean_of(&self, value: impl Fn(f64) -> f64) -> f64 {
        let terms =
            self.0.iter().zip(PAIR_SCORES).map(|(&count, score)| count as f64 * value(score));
        terms.sum::<f64>() / self.count() as f64
    }

    pub fn elo(&self) -> Option<Estimate> {
        let count = Some(self.count()).filter(|&count| count > 0)? as f64;
        let mean = self.mean_of(|score| score);
        let variance = self.mean_of(|score| (score - mean).powi(2));
        let (below, above) = if variance > 0.0 {
            let margin = Z_95 * (variance / count).sqrt();
            (margin, margin)
        } else {
            // Pairs that are all alike show no spread. Bound the share of other pairs that could
            // have gone unseen, and suppose them all lost or all won.
            let unseen = 1.0 - TAIL_95.powf(1.0 / count);
            (unseen * mean, unseen * (1.0 - mean))
        };
        Some(Estimate {
            value: elo_of(mean),
            low: elo_of(mean - below),
            high: elo_of(mean + above),
        })
    }
}
