//! Pruning of single moves: late move, futility, history, policy and SEE pruning.

use crate::board::{Move, Position};
use crate::search::node::{Candidate, NodeInfo, Query};
use crate::search::ordering::move_picker::MovePicker;
use crate::search::ordering::see;
use crate::search::params::*;
use crate::search::score::{INFINITE, MAX_EVAL, Value};

/// What a move is expected to reach at most, if it is not worth a search. If no later quiet move will
/// be, `picker` is told.
#[inline(always)]
pub fn prune_move(
    position: &Position,
    query: &Query,
    info: &NodeInfo,
    candidate: &Candidate,
    picker: &mut MovePicker,
) -> Option<Value> {
    if is_late(query, info, candidate) {
        picker.skip_quiets();
    }
    if candidate.gives_check {
        is_bad_check(position, query, candidate.mv).then_some(-INFINITE)
    } else if candidate.is_capture {
        prune_capture(position, query, info, candidate.mv)
    } else {
        prune_quiet(position, query, info, candidate, picker)
    }
}

/// Most mates begin with a check that gives a piece away, so few checks are pruned.
#[inline(always)]
fn is_bad_check(position: &Position, query: &Query, mv: Move) -> bool {
    query.depth <= check_see_max_depth()
        && loses_more_than(position, mv, check_see_margin() * query.depth)
}

/// A capture that wins too little, or loses too much.
#[inline(always)]
fn prune_capture(position: &Position, query: &Query, info: &NodeInfo, mv: Move) -> Option<Value> {
    let gain =
        see::gain(position, mv) + capture_futility_base() + capture_futility_margin() * query.depth;
    if query.depth <= capture_futility_max_depth()
        && let Some(most) = futile_value(query, info, gain)
    {
        return Some(most);
    }
    loses_more_than(position, mv, capture_see_margin() * query.depth).then_some(-INFINITE)
}

/// A quiet move that is too slow, has often failed, is unlikely, or leaves its piece to be taken.
#[inline(always)]
fn prune_quiet(
    position: &Position,
    query: &Query,
    info: &NodeInfo,
    candidate: &Candidate,
    picker: &mut MovePicker,
) -> Option<Value> {
    let depth = query.depth;
    let reduced_depth = (depth - 1 - candidate.base_reduction(depth) / PLY).max(0);
    let gain = futility_base()
        + futility_margin() * reduced_depth
        + candidate.history / futility_history_divisor();
    if reduced_depth <= futility_max_depth()
        && let Some(most) = futile_value(query, info, gain)
    {
        picker.skip_quiets();
        return Some(most);
    }
    let has_often_failed = depth <= history_pruning_max_depth()
        && candidate.history < -history_pruning_margin() * depth;
    let see_margin = quiet_see_margin() * reduced_depth * reduced_depth;
    (has_often_failed
        || is_unlikely(candidate, depth)
        || loses_more_than(position, candidate.mv, see_margin))
    .then_some(-INFINITE)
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

/// Futility: the evaluation with a `gain`, if even that would not beat alpha.
#[inline(always)]
fn futile_value(query: &Query, info: &NodeInfo, gain: Value) -> Option<Value> {
    Some((info.eval? + gain).min(MAX_EVAL)).filter(|&most| most <= query.alpha && most >= -MAX_EVAL)
}
