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

impl Worker<'_> {
    /// Between iterations. `last_try` is what this thread's nodes were at the last one, or 0.
    pub fn try_mate_finder(&mut self, finder: MateFinder, last_try: &mut u64) {
        let shared = self.shared;
        let time_left = shared.budget.deadline.zip(shared.signals.on_clock());
        let time_left = time_left.map(|(deadline, used)| deadline.saturating_sub(used));
        let is_due = match *last_try {
            0 => {
                self.nodes >= PROVER_FIRST_NODES as u64
                    || time_left.is_some() && shared.signals.elapsed() >= FIRST_TRY_AFTER
            }
            last => self.nodes >= last * PROVER_INTERVAL_FACTOR as u64,
        };
        if !is_due || !self.selective || is_mate(self.root_moves.ranked()[0].value) {
            return;
        }
        *last_try = self.nodes;
        let nodes = (self.nodes / PROVER_NODES_DIVISOR as u64).max(PROVER_LEAST_NODES as u64);
        let move_time = time_left.map(|time| time / PARTS_OF_TIME_LEFT);
        let (limits, only) = (Limits { move_time, ..Limits::nodes(nodes) }, &shared.request.only);
        if let Some(line) =
            finder(shared.game, only.as_deref(), limits, &shared.signals.restarted())
        {
            self.root_moves.record_mate(MATE - line.len() as Value, line, self.root_depth);
        }
    }
}
