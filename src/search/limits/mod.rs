//! When a search must end: the limits that it is given, and the signals that it gets meanwhile.

mod budget;
mod signals;
pub(super) mod time_manager;

use std::time::Duration;

pub(crate) use self::budget::TimeBudget;
pub use self::signals::Signals;

/// The limits of one search. The first that is reached ends it; the default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The last iteration, in plies.
    pub depth: Option<u32>,
    /// The search stops at this many nodes, a node being a move made.
    pub nodes: Option<u64>,
    /// No iteration starts after this many nodes.
    pub(crate) soft_nodes: Option<u64>,
    /// The search stops once it has found a mate in this many moves or fewer.
    pub(crate) mate: Option<u32>,
    /// The time for this move.
    pub move_time: Option<Duration>,
    /// The mover's clock.
    pub clock: Option<Clock>,
    /// The time that each move loses outside the search. Only a share of a short budget is given
    /// up for it.
    pub overhead: Duration,
}

impl Limits {
    /// A search to so many plies.
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// A search of so many nodes.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search for so long.
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }
}

/// One side's clock, from which the search decides how long to take. Start from the default and
/// set the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left. Zero means that the move is due now.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves, this one included, until more time is added; none if the game ends first.
    pub moves_to_go: Option<u32>,
}
