//! Pruning of single moves: late move, futility, history, policy and SEE pruning.

use crate::board::{Move, Position};
use crate::search::node::{Candidate, NodeInfo, Query};
use crate::search::ordering::move_picker::MovePicker;
use crate::search::ordering::see;
use crate::search::params::*;
use crate::search::score::Value;

/// Whether a move is not worth a search. If no later quiet move will be, `picker` is told.
#[inline(always)]
pub fn prune_move(
    position: &Position,
    query: &Query,
    info: &NodeInfo,
    candidate: &Candidate,
    picker: &mut MovePicker,
) -> bool {
    if is_late(query, info, candidate) {
        picker.skip_quiets();
    }
    if candidate.gives_check {
        prune_check(position, query, candidate.mv)
    } else if candidate.is_capture {
        prune_capture(position, query, info, candidate.mv)
    } else {
        prune_quiet(position, query, info, candidate, picker)
    }
}

/// Most mates begin with a check that gives a piece away, so few checks are pruned.
#[inline(always)]
fn prune_check(position: &Position, query: &Query, mv: Move) -> bool {
    query.depth <= check_see_max_depth()
        && loses_more_than(position, mv, check_see_margin() * query.depth)
}

/// A capture that wins too little, or loses too much.
#[inline(always)]
fn prune_capture(position: &Position, query: &Query, info: &NodeInfo, mv: Move) -> bool {
    let futility_gain =
        see::gain(position, mv) + capture_futility_base() + capture_futility_margin() * query.depth;
    query.depth <= capture_futility_max_depth() && is_futile(query, info, futility_gain)
        || loses_more_than(position, mv, capture_see_margin() * query.depth)
}

/// A quiet move that is too slow, has often failed, is unlikely, or leaves its piece to be taken.
#[inline(always)]
fn prune_quiet(
    position: &Position,
    query: &Query,
    info: &NodeInfo,
    candidate: &Candidate,
    picker: &mut MovePicker,
) -> bool {
    let depth = query.depth;
    let reduced_depth = (depth - 1 - candidate.base_reduction(depth) / PLY).max(0);
    let futility_gain = futility_base()
        + futility_margin() * reduced_depth
        + candidate.history / futility_history_divisor();
    if reduced_depth <= futility_max_depth() && is_futile(query, info, futility_gain) {
        picker.skip_quiets();
        return true;
    }
    if depth <= history_pruning_max_depth() && candidate.history < -history_pruning_margin() * depth
    {
        return true;
    }
    if is_unlikely(candidate, depth) {
        return true;
    }
    loses_more_than(position, candidate.mv, quiet_see_margin() * reduced_depth * reduced_depth)
}

#[inline(always)]
fn loses_more_than(position: &Position, mv: Move, margin: Value) -> bool {
    !see::at_least(position, mv, -margin)
}

/// Late move pruning: so many moves have been tried that a further quiet one will hardly do better.
#[inline(always)]
fn is_late(query: &Query, info: &NodeInfo, candidate: &Candidate) -> bool {
    let divisor = if info.improving { 1 } else { late_move_not_improving_divisor() };
    candidate.number as i32 >= (late_move_base() + query.depth * query.depth) / divisor
}

/// Whether a move's logit is further below the highest than its history makes up for.
#[inline(always)]
fn is_unlikely(candidate: &Candidate, depth: i32) -> bool {
    let credit = candidate.history / policy_pruning_history_divisor();
    let allowed_gap = policy_pruning_base() + policy_pruning_margin() * depth + credit;
    candidate.logit_gap.is_some_and(|logit_gap| logit_gap > allowed_gap)
}

/// Futility: even a gain of `futility_gain` would not reach alpha.
#[inline(always)]
fn is_futile(query: &Query, info: &NodeInfo, futility_gain: Value) -> bool {
    info.eval.is_some_and(|eval| eval + futility_gain <= query.alpha)
}
