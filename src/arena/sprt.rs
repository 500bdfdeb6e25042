//! The sequential probability ratio test, on game pairs.
//!
//! This is the generalised test of Michel Van den Bergh: each hypothesis fixes only the mean score,
//! and is represented by the likeliest distribution of pairs with that mean.

use anyhow::{Result, ensure};
use serde::Serialize;

use crate::elo::{PAIR_SCORES, Pairs, expected_score};

/// Stands in for a count of zero, so that every mean is possible.
const UNSEEN: f64 = 1e-3;
/// Enough to reach the precision of an `f64`.
const BISECTIONS: usize = 64;
const MAX_ELO: f64 = 1000.0;

/// H0: the first engine leads by `elo0`. H1: it leads by `elo1`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SprtStatus {
    #[serde(flatten)]
    pub test: Sprt,
    /// The logarithm of the likelihood ratio, which ends the test at `lower` or `upper`.
    pub llr: f64,
    pub lower: f64,
    pub upper: f64,
    pub accepted: Option<Hypothesis>,
}

impl Sprt {
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64) -> Result<Self> {
        ensure!(
            -MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO,
            "the SPRT needs ELO0 below ELO1, both within {MAX_ELO} of zero"
        );
        ensure!(
            [alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5),
            "--alpha and --beta must lie between 0 and 0.5"
        );
        Ok(Self { elo0, elo1, alpha, beta })
    }

    pub(super) fn status(&self, pairs: &Pairs) -> SprtStatus {
        let fit = |elo| log_likelihood(pairs, expected_score(elo));
        let llr = if pairs.count() == 0 { 0.0 } else { fit(self.elo1) - fit(self.elo0) };
        let lower = (self.beta / (1.0 - self.alpha)).ln();
        let upper = ((1.0 - self.beta) / self.alpha).ln();
        let accepted =
            (llr >= upper).then_some(Hypothesis::H1).or((llr <= lower).then_some(Hypothesis::H0));
        SprtStatus { test: *self, llr, lower, upper, accepted }
    }
}

/// The greatest log-likelihood of `pairs` under a distribution with this mean, less a constant.
///
/// That distribution is the observed one divided by 1 + λ(score − mean), for the one λ that gives
/// it the mean.
fn log_likelihood(pairs: &Pairs, mean: f64) -> f64 {
    let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
        let counts = pairs.0.iter().map(|&count| (count as f64).max(UNSEEN));
        counts.zip(PAIR_SCORES).map(|(count, score)| count * term(score - mean)).sum()
    };
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..BISECTIONS {
        let lambda = low.midpoint(high);
        if sum(&|excess| excess / (1.0 + lambda * excess)) > 0.0 {
            low = lambda;
        } else {
            high = lambda;
        }
    }
    -sum(&|excess| (low.midpoint(high) * excess).ln_1p())
}
