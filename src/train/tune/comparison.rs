//! A match between two settings.

use super::Experiment;
use super::game_pair::PairResult;
use crate::elo::{Z_95, elo_of};
use crate::search::tunables::Values;

pub struct Comparison {
    values: [Values; 2],
    scores: Vec<f64>,
    scores_at_equal_time: Vec<f64>,
    doublings: Vec<f64>,
}

impl Comparison {
    pub fn new(new: Values, old: Values) -> Self {
        let (scores, scores_at_equal_time, doublings) = Default::default();
        Self { values: [new, old], scores, scores_at_equal_time, doublings }
    }
}

impl Experiment for Comparison {
    fn propose(&mut self) -> [Values; 2] {
        self.values
    }

    fn learn(&mut self, _: &[Values; 2], result: &PairResult) {
        self.scores.push(result.score);
        self.scores_at_equal_time.push(result.score_at_equal_time());
        self.doublings.push(result.doublings);
    }

    fn summary(&self) -> String {
        format!(
            "{} pairs: Elo {} in {:.3} times the time, so about {} at equal time",
            self.scores.len(),
            elo(&self.scores),
            mean(&self.doublings).exp2(),
            elo(&self.scores_at_equal_time)
        )
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// With its 95% range.
fn elo(scores: &[f64]) -> String {
    let score = mean(scores);
    let squares: Vec<_> = scores.iter().map(|one| (one - score).powi(2)).collect();
    let margin = Z_95 * (mean(&squares) / scores.len() as f64).sqrt();
    let [value, low, high] = [score, score - margin, score + margin].map(elo_of);
    format!("{value:+.0} ({low:.0} to {high:.0})")
}
