//! The cuts that risk a wrong score to save time: of whole nodes, of single moves, and of depth.

use super::exchange;
use super::history::Context;
use super::move_loop::Candidate;
use super::node::{Outlook, Query, Scout};
use super::params::*;
use super::picker::Picker;
use super::score::{self, Value};
use super::worker::{Stopped, Worker};
use crate::board::MAX_MOVES;

/// The natural logarithm of each small number in [`PLY`]ths, in integers so that all CPUs agree.
const LOGARITHMS: [i32; MAX_MOVES + 1] = {
    const PRECISION: i32 = 1 << 10;
    let mut table = [0; MAX_MOVES + 1];
    let mut sum = 0;
    let mut number = 2;
    while number <= MAX_MOVES {
        // ln(n) - ln(n - 1) is nearly 2 / (2n - 1).
        sum += 2 * PLY * PRECISION / (2 * number as i32 - 1);
        table[number] = sum / PRECISION;
        number += 1;
    }
    table
};

/// The reduction that a move gets for its lateness alone, in [`PLY`]ths.
#[inline]
fn base_reduction(depth: i32, move_number: usize) -> i32 {
    let product = LOGARITHMS[(depth as usize).min(MAX_MOVES)] * LOGARITHMS[move_number] / PLY;
    REDUCTION_BASE + product * REDUCTION_SLOPE / PLY
}

impl Worker<'_> {
    /// A score for a node whose evaluation is so far from the window that its moves can be spared.
    #[inline]
    pub(super) fn prune_node(
        &mut self,
        query: &Query,
        outlook: &Outlook,
    ) -> Result<Option<Value>, Stopped> {
        let Some(eval) = outlook.eval else { return Ok(None) };
        if !self.selective || query.excluded.is_some() || score::is_decisive(query.beta) {
            return Ok(None);
        }
        let entry = &outlook.entry;
        let estimate = if entry.decides(eval) && !score::is_decisive(entry.value) {
            entry.value
        } else {
            eval
        };

        if is_far_ahead(query, outlook, estimate) && self.is_safe_from_zugzwang() {
            return Ok(Some(estimate.midpoint(query.beta)));
        }
        if let Some(value) = self.razor(query, estimate)? {
            return Ok(Some(value));
        }
        self.try_null_move(query, estimate)
    }

    /// Having no move loses, and endings of pawns and guards are won by forcing a bad one.
    #[inline]
    fn is_safe_from_zugzwang(&self) -> bool {
        let position = self.position();
        position.major_pieces().intersects(position.side(position.turn()))
    }

    /// Far behind near the leaves, only a capture could help.
    #[inline]
    fn razor(&mut self, query: &Query, estimate: Value) -> Result<Option<Value>, Stopped> {
        if query.depth > RAZOR_MAX_DEPTH || estimate + RAZOR_MARGIN * query.depth > query.alpha {
            return Ok(None);
        }
        let value = self.quiesce::<Scout>(query.alpha, query.beta)?;
        Ok((value <= query.alpha).then_some(value))
    }

    /// If the mover could pass and still reach beta, a real move will too.
    #[inline]
    fn try_null_move(&mut self, query: &Query, estimate: Value) -> Result<Option<Value>, Stopped> {
        let follows_pass = self.frame_back(1).played == Context::NO_MOVE;
        if query.depth < NULL_MIN_DEPTH
            || estimate < query.beta
            || !query.expects_cut
            || follows_pass
            || !self.is_safe_from_zugzwang()
        {
            return Ok(None);
        }
        let lead = ((estimate - query.beta) / NULL_EVAL_DIVISOR).min(NULL_EVAL_MAX_REDUCTION);
        let depth = query.depth - NULL_REDUCTION - query.depth / NULL_DEPTH_DIVISOR - lead;
        self.pass();
        let value =
            -self.search::<Scout>(Query::reaches(-query.alpha, depth, !query.expects_cut))?;
        self.take_back_pass();

        // A win that follows a pass proves nothing.
        let claim = if score::is_decisive(value) { query.beta } else { value };
        Ok((value >= query.beta).then_some(claim))
    }

    /// Whether a move is too late, too slow or too costly to be worth a search.
    #[inline]
    pub(super) fn prune_move(
        &self,
        query: &Query,
        outlook: &Outlook,
        candidate: &Candidate,
        picker: &mut Picker,
    ) -> bool {
        let (position, mv, depth) = (self.position(), candidate.mv, query.depth);
        let late = (LATE_MOVE_BASE + depth * depth) / if outlook.improving { 1 } else { 2 };
        if candidate.number as i32 >= late {
            picker.skip_quiets();
        }
        // Most mates begin with a check that gives a piece away.
        if candidate.gives_check {
            return depth <= CHECK_EXCHANGE_MAX_DEPTH
                && !exchange::nets_at_least(position, mv, -CHECK_EXCHANGE_MARGIN * depth);
        }
        let falls_short = |gain: Value, depth: i32| {
            let hope = gain + FUTILITY_BASE + FUTILITY_MARGIN * depth;
            outlook.eval.is_some_and(|eval| eval + hope <= query.alpha)
        };
        if candidate.is_capture {
            let is_futile = depth <= CAPTURE_FUTILITY_MAX_DEPTH
                && falls_short(exchange::gain(position, mv), depth);
            return is_futile
                || !exchange::nets_at_least(position, mv, -CAPTURE_EXCHANGE_MARGIN * depth);
        }

        let reduction =
            base_reduction(depth, candidate.number) - candidate.merit / REDUCTION_HISTORY_DIVISOR;
        let reduced_depth = (depth - 1 - reduction / PLY).max(0);
        if reduced_depth <= FUTILITY_MAX_DEPTH && falls_short(0, reduced_depth) {
            picker.skip_quiets();
            return true;
        }
        if depth <= HISTORY_PRUNING_MAX_DEPTH && candidate.merit < -HISTORY_PRUNING_MARGIN * depth {
            return true;
        }
        !exchange::nets_at_least(
            position,
            mv,
            -QUIET_EXCHANGE_MARGIN * reduced_depth * reduced_depth,
        )
    }

    /// The plies by which a move that is not the first is searched less deeply at first.
    #[inline]
    pub(super) fn reduction(&self, query: &Query, outlook: &Outlook, candidate: &Candidate) -> i32 {
        if !self.selective || query.depth < REDUCTION_MIN_DEPTH {
            return 0;
        }
        let hash_move_captures =
            outlook.entry.best.is_some_and(|mv| self.position().is_capture(mv));
        let adjustments = [
            (candidate.is_capture, REDUCTION_OF_CAPTURE),
            (candidate.gives_check, REDUCTION_OF_CHECK),
            (self.position().in_check(), REDUCTION_OF_EVASION),
            (outlook.on_pv, REDUCTION_ON_PV),
            (query.expects_cut, REDUCTION_AT_CUT_NODE),
            (!outlook.improving, REDUCTION_NOT_IMPROVING),
            (self.refutations() >= REDUCTION_MIN_REFUTATIONS, REDUCTION_AFTER_REFUTATIONS),
            (hash_move_captures, REDUCTION_AFTER_HASH_CAPTURE),
        ];
        let adjustment: i32 =
            adjustments.into_iter().map(|(holds, amount)| i32::from(holds) * amount).sum();
        let by_merit = candidate.merit / REDUCTION_HISTORY_DIVISOR;
        ((base_reduction(query.depth, candidate.number) + adjustment - by_merit) / PLY).max(0)
    }
}

/// Reverse futility: a lead that the remaining plies are unlikely to undo.
#[inline]
fn is_far_ahead(query: &Query, outlook: &Outlook, estimate: Value) -> bool {
    let margin = REVERSE_FUTILITY_MARGIN * query.depth
        - REVERSE_FUTILITY_IMPROVING * i32::from(outlook.improving);
    query.depth <= REVERSE_FUTILITY_MAX_DEPTH && estimate - margin >= query.beta
}
