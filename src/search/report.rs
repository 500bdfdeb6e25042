//! What a search tells of its findings.

use std::panic::RefUnwindSafe;
use std::time::Duration;

use super::score::{Score, Value};
use super::{Phase, Wdl};
use crate::board::Move;
use crate::rules::Outcome;

/// How a score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is no higher.
    Upper,
    /// The true score is no lower.
    Lower,
    /// It is the true score at its depth.
    Exact,
}

impl Bound {
    /// What a search with the window from `alpha` to `beta` has shown by returning `value`.
    #[inline]
    pub(super) fn of(value: Value, alpha: Value, beta: Value) -> Self {
        if value >= beta {
            Self::Lower
        } else if value > alpha {
            Self::Exact
        } else {
            Self::Upper
        }
    }
}

/// A root move with the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Legal moves from the root; never empty.
    pub moves: Vec<Move>,
    /// For the side to move at the root.
    pub score: Score,
    /// Other than exact only when the search of this move was cut short.
    pub bound: Bound,
    /// The iteration that gave the score.
    pub depth: u32,
    /// The longest line that the iteration looked at.
    pub(crate) selective_depth: u32,
    /// The rule that ends the line, when the score is a win or a loss by rule.
    pub ruling: Option<Outcome>,
    /// Whether the endgame tables show the move to draw.
    pub is_table_draw: bool,
}

impl Line {
    /// A line with an exact score, from some other source than our search.
    pub(crate) fn new(moves: Vec<Move>, score: Score, depth: u32) -> Self {
        let (bound, selective_depth) = (Bound::Exact, depth);
        Self { moves, score, bound, depth, selective_depth, ruling: None, is_table_draw: false }
    }

    /// The chances of the side to move at the root.
    pub(crate) fn wdl(&self, phase: Phase) -> Wdl {
        if self.is_table_draw { Wdl::DRAWN } else { self.score.wdl(phase) }
    }
}

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The best lines, best first. There is none only if no root move is legal and allowed.
    pub lines: Vec<Line>,
    /// The moves made so far by all threads.
    pub nodes: u64,
    /// The positions found in endgame tables so far.
    pub table_hits: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// The thousandths of the hash table that this search has filled.
    pub(crate) hash_full: u32,
}

/// What happens within a long iteration.
pub(crate) enum Progress {
    /// The root move whose search begins, and its place among them.
    CurrentMove { depth: i32, mv: Move, number: usize },
    /// The score has left the aspiration window.
    Bound(Report),
}

pub(crate) type ProgressListener = dyn Fn(Progress) + Send + Sync + RefUnwindSafe;

impl Report {
    /// The move to play.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first().map(|line| line.moves[0])
    }

    /// The speed of the search.
    pub(crate) fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.max(Duration::from_micros(1)).as_secs_f64()) as u64
    }
}
