//! A long search now and then asks a prover for a mate. Reductions hide a quiet one for many
//! iterations, where a proof search, which does not weigh material, sees it at once.

use std::time::Duration;

use super::params::*;
use super::score::{MATE, Value, is_mate};
use super::worker::Worker;
use super::{Limits, Signals};
use crate::board::Move;
use crate::rules::Game;

/// The line of a proved mate within the limits, that begins with one of the given moves, if any are.
pub(crate) type MateFinder = fn(&Game, Option<&[Move]>, Limits, &Signals) -> Option<Vec<Move>>;

/// On a slow computer, the first try comes after this long, whatever the nodes.
const FIRST_TRY_AFTER: Duration = Duration::from_millis(300);
/// A try takes at most one of so many parts of the time that is left.
const PARTS_OF_TIME_LEFT: u32 = 4;

/// The main thread's use of a finder in one search.
#[derive(Default)]
pub struct MateSearch {
    finder: Option<MateFinder>,
    /// The thread's nodes at which the next try is due, once there has been one.
    next_try: Option<u64>,
    found: Option<Vec<Move>>,
}

impl MateSearch {
    pub fn new(finder: Option<MateFinder>) -> Self {
        Self { finder, ..Self::default() }
    }
}

impl Worker<'_> {
    /// Gives the finder a try if one is due. A mate ends the iteration, which may be a long one.
    pub fn finds_mate(&mut self) -> bool {
        let Some(finder) = self.mate_search.finder.filter(|_| self.is_try_due()) else {
            return false;
        };
        let shared = self.shared;
        let least = self.data.proof_nodes.take().unwrap_or(PROVER_LEAST_NODES as u64);
        let nodes = least.max(self.nodes / PROVER_NODES_DIVISOR as u64);
        let used = shared.signals.on_clock().unwrap_or_default();
        let move_time =
            shared.budget.deadline.map(|it| it.saturating_sub(used) / PARTS_OF_TIME_LEFT);
        let (limits, only) = (Limits { move_time, ..Limits::nodes(nodes) }, &shared.request.only);
        let found = finder(shared.game, only.as_deref(), limits, &shared.signals.restarted());

        self.data.proof_nodes = found.is_some().then_some(nodes);
        let next_try = (self.nodes * PROVER_INTERVAL_FACTOR as u64).max(PROVER_FIRST_NODES as u64);
        self.mate_search = MateSearch { finder: Some(finder), next_try: Some(next_try), found };
        self.mate_search.found.is_some()
    }

    fn is_try_due(&self) -> bool {
        let is_due = match self.mate_search.next_try {
            Some(nodes) => self.nodes >= nodes,
            // The last move may have been a sacrifice that only a proof justifies.
            None if self.data.proof_nodes.is_some() => true,
            None => {
                let is_timed = self.shared.budget.deadline.is_some();
                self.nodes >= PROVER_FIRST_NODES as u64
                    || is_timed && self.shared.signals.elapsed() >= FIRST_TRY_AFTER
            }
        };
        let best = self.root_moves.ranked()[0].value;
        is_due && self.selective && self.root_depth > 1 && !(best > 0 && is_mate(best))
    }

    /// Whether it was a mate that ended the iteration. If so, it is the best line, and the search can go on.
    pub fn take_found_mate(&mut self) -> bool {
        let Some(line) = self.mate_search.found.take() else { return false };
        self.root_moves.record_mate(MATE - line.len() as Value, line, self.root_depth);
        self.return_to_root();
        true
    }
}
