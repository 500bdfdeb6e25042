//! The parameters of a `go`, as they stand before the engine knows whose turn it is.

use std::time::Duration;

use crate::board::{Color, Move};
use crate::search::{Clock, Limits};

/// The search that guides the prover goes this deep, which leaves room for the reductions along a
/// mating line.
const MATE_DEPTH_PER_MOVE: u32 = 4;
const MATE_DEPTH_MARGIN: u32 = 12;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GoParams {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// Asks for a mate in this many moves or fewer.
    pub mate: Option<u32>,
    pub move_time: Option<Duration>,
    /// By [`Color::index`].
    pub clocks: [Option<Clock>; 2],
    /// The moves to choose among, if not all.
    pub only: Option<Vec<Move>>,
    /// Whether a move from the book will do.
    pub allows_book: bool,
}

impl GoParams {
    /// Whether the search ends without being told to.
    pub fn is_bounded(&self) -> bool {
        self.limits(Color::Red, Duration::ZERO) != Limits::default()
    }

    pub(super) fn limits(&self, turn: Color, overhead: Duration) -> Limits {
        // The other side's clock is a better guide than thinking for ever.
        let clock = self.clocks[turn.index()].or(self.clocks[(!turn).index()]);
        let Self { depth, nodes, mate, move_time, .. } = *self;
        let mut limits = Limits { depth, nodes, move_time, clock, ..Limits::default() };
        if limits == Limits::default() {
            limits.depth = mate.map(|moves| {
                moves.saturating_mul(MATE_DEPTH_PER_MOVE).saturating_add(MATE_DEPTH_MARGIN)
            });
        }
        Limits { mate, overhead, ..limits }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(seconds: u64) -> Option<Clock> {
        Some(Clock { remaining: Duration::from_secs(seconds), ..Clock::default() })
    }

    #[test]
    fn the_mover_goes_by_its_own_clock_if_it_has_one() {
        let used = |clocks| {
            let params = GoParams { clocks, ..GoParams::default() };
            Color::ALL.map(|turn| params.limits(turn, Duration::ZERO).clock)
        };
        assert_eq!(used([clock(1), clock(2)]), [clock(1), clock(2)]);
        assert_eq!(used([None, clock(2)]), [clock(2), clock(2)]);
    }

    #[test]
    fn a_search_for_mate_gets_a_depth_only_if_nothing_else_ends_it() {
        let depth = |params: GoParams| params.limits(Color::Red, Duration::ZERO).depth;
        let mate = GoParams { mate: Some(u32::MAX), ..GoParams::default() };
        assert!(depth(mate.clone()).is_some());
        assert_eq!(depth(GoParams { nodes: Some(9), ..mate }), None);
        assert!(!GoParams::default().is_bounded());
    }
}
