//! The cuts that spare a single move, at the risk of a wrong score.

use super::exchange;
use super::move_loop::Candidate;
use super::node::{Outlook, Query};
use super::params::*;
use super::picker::Picker;
use super::score::Value;
use super::worker::Worker;
use crate::board::Move;

impl Worker<'_> {
    /// Whether a move is not worth a search. If no later quiet move will be, `picker` is told.
    #[inline]
    pub(super) fn prune_move(
        &self,
        query: &Query,
        outlook: &Outlook,
        candidate: &Candidate,
        picker: &mut Picker,
    ) -> bool {
        if is_late(query, outlook, candidate) {
            picker.skip_quiets();
        }
        if candidate.gives_check {
            self.prune_check(query, candidate.mv)
        } else if candidate.is_capture {
            self.prune_capture(query, outlook, candidate.mv)
        } else {
            self.prune_quiet(query, outlook, candidate, picker)
        }
    }

    /// Most mates begin with a check that gives a piece away, so few checks are pruned.
    #[inline]
    fn prune_check(&self, query: &Query, mv: Move) -> bool {
        query.depth <= check_exchange_max_depth()
            && self.loses_more_than(mv, check_exchange_margin() * query.depth)
    }

    /// A capture that wins too little, or loses too much.
    #[inline]
    fn prune_capture(&self, query: &Query, outlook: &Outlook, mv: Move) -> bool {
        let hope = exchange::gain(self.position(), mv)
            + capture_futility_base()
            + capture_futility_margin() * query.depth;
        query.depth <= capture_futility_max_depth() && falls_short(query, outlook, hope)
            || self.loses_more_than(mv, capture_exchange_margin() * query.depth)
    }

    /// A quiet move that is too slow, has often failed, is unlikely, or leaves its piece to be taken.
    #[inline]
    fn prune_quiet(
        &self,
        query: &Query,
        outlook: &Outlook,
        candidate: &Candidate,
        picker: &mut Picker,
    ) -> bool {
        let depth = query.depth;
        let reduced_depth = (depth - 1 - candidate.base_reduction(depth) / PLY).max(0);
        let hope = futility_base()
            + futility_margin() * reduced_depth
            + candidate.merit / futility_history_divisor();
        if reduced_depth <= futility_max_depth() && falls_short(query, outlook, hope) {
            picker.skip_quiets();
            return true;
        }
        if depth <= history_pruning_max_depth()
            && candidate.merit < -history_pruning_margin() * depth
        {
            return true;
        }
        if is_unlikely(candidate, depth) {
            return true;
        }
        self.loses_more_than(candidate.mv, quiet_exchange_margin() * reduced_depth * reduced_depth)
    }

    #[inline]
    fn loses_more_than(&self, mv: Move, margin: Value) -> bool {
        !exchange::nets_at_least(self.position(), mv, -margin)
    }
}

/// Late move pruning: so many moves have been tried that a further quiet one will hardly do better.
#[inline]
fn is_late(query: &Query, outlook: &Outlook, candidate: &Candidate) -> bool {
    let divisor = if outlook.improving { 1 } else { late_move_not_improving_divisor() };
    candidate.number as i32 >= (late_move_base() + query.depth * query.depth) / divisor
}

/// Whether the policy doubts a move by more than its history makes up for.
#[inline]
fn is_unlikely(candidate: &Candidate, depth: i32) -> bool {
    let credit = candidate.merit / policy_pruning_history_divisor();
    let bearable = policy_pruning_base() + policy_pruning_margin() * depth + credit;
    candidate.doubt.is_some_and(|doubt| doubt > bearable)
}

/// Futility: even a gain of `hope` would not reach alpha.
#[inline]
fn falls_short(query: &Query, outlook: &Outlook, hope: Value) -> bool {
    outlook.eval.is_some_and(|eval| eval + hope <= query.alpha)
}
