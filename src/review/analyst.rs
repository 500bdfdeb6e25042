//! Whoever does the searching for a review.

use crate::rules::Game;
use crate::search::{Bound, Line, Report, Request, Searcher, Signals};

/// Chuhe's own search, or another engine.
pub(crate) trait Analyst {
    /// The lines of each iteration that gave exact scores; failing those, the best guess. An analyst
    /// that fails gives none, and stops the `signals`.
    fn iterations(&mut self, game: &Game, request: &Request, signals: &Signals) -> Vec<Vec<Line>>;
}

/// Another engine, of which each task gets a process with nothing in its hash table.
pub(crate) trait Engines: Sync {
    fn name(&self) -> &str;

    fn analyst(&self) -> Box<dyn Analyst + '_>;
}

impl Analyst for Searcher {
    fn iterations(&mut self, game: &Game, request: &Request, signals: &Signals) -> Vec<Vec<Line>> {
        let mut iterations = Vec::new();
        let keep = |report: &Report| iterations.push(report.lines.clone());
        let lines = self.search_with(game, request, signals, keep).lines;
        let is_whole = |line: &Line| line.bound == Bound::Exact && line.depth == lines[0].depth;
        if iterations.is_empty() || lines.iter().all(is_whole) {
            iterations.push(lines);
        }
        iterations
    }
}
