//! How well one side played.

use super::Analysis;
use super::assessment::Mark;
use crate::board::Color;

/// A move's accuracy halves with each such loss of expected result.
const HALVING_LOSS: f64 = 0.1;

#[derive(Default)]
pub(super) struct Summary {
    /// The moves that were analysed.
    pub moves: usize,
    pub best_moves: usize,
    pub missed_mates: usize,
    marks: [usize; Mark::ALL.len()],
    total_loss: f64,
    total_accuracy: f64,
}

impl Summary {
    pub fn of(analysis: &Analysis, side: Color) -> Self {
        let mut summary = Self::default();
        for (_, assessment) in analysis.assessed().filter(|(_, it)| it.mover == side) {
            summary.moves += 1;
            summary.best_moves += usize::from(assessment.is_best());
            summary.missed_mates += usize::from(assessment.missed_mate().is_some());
            if let Some(mark) = assessment.mark() {
                summary.marks[mark as usize] += 1;
            }
            summary.total_loss += assessment.loss();
            summary.total_accuracy += (-assessment.loss() / HALVING_LOSS).exp2();
        }
        summary
    }

    pub fn count(&self, mark: Mark) -> usize {
        self.marks[mark as usize]
    }

    /// From 0 to 1; none without a move.
    pub fn accuracy(&self) -> Option<f64> {
        self.mean(self.total_accuracy)
    }

    pub fn mean_loss(&self) -> Option<f64> {
        self.mean(self.total_loss)
    }

    fn mean(&self, total: f64) -> Option<f64> {
        (self.moves > 0).then(|| total / self.moves as f64)
    }
}
