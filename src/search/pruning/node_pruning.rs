//! Pruning and reducing a whole node, before any of its moves is searched.

use crate::search::node::{NodeInfo, NodeType, NonPv, Query};
use crate::search::ordering::history::ContinuationRows;
use crate::search::ordering::move_picker::MovePicker;
use crate::search::ordering::see;
use crate::search::params::*;
use crate::search::score::{DRAW, Value};
use crate::search::tt::Entry;
use crate::search::worker::{Stopped, Worker};
use crate::search::{Bound, score};

impl Worker<'_> {
    /// A score for a node whose evaluation is so far from the window that its moves can be spared.
    #[inline(always)]
    pub fn prune_node(&mut self, query: &Query, info: &NodeInfo) -> Result<Option<Value>, Stopped> {
        let Some(eval) = info.eval else { return Ok(None) };
        if !self.selective || query.excluded.is_some() || score::is_decisive(query.beta) {
            return Ok(None);
        }
        let estimate = info.entry.refine(eval);

        if reverse_futility_pruning(query, info, estimate) && self.is_safe_from_zugzwang() {
            return Ok(Some(estimate.midpoint(query.beta)));
        }
        if let Some(value) = self.razoring(query, estimate)? {
            return Ok(Some(value));
        }
        if let Some(value) = self.null_move_pruning(query, eval, estimate)? {
            return Ok(Some(value));
        }
        self.probcut(query, info, eval)
    }

    /// The evaluation shows whether the last move deserved its reduction.
    #[inline(always)]
    pub fn adjust_reduction_in_hindsight(&mut self, query: &mut Query) {
        let reduction = self.take_last_reduction();
        let Some(gain) = self.last_moves_gain() else { return };
        if reduction >= hindsight_min_reduction() && gain > hindsight_good_gain() {
            query.depth += 1;
        } else if reduction > 0 && query.depth > 1 && gain < -hindsight_bad_loss() {
            query.depth -= 1;
        }
    }

    /// A node that matters would have a hash move by now. A shallower search will find it one.
    #[inline(always)]
    pub fn internal_iterative_reduction<N: NodeType>(&self, query: &mut Query, info: &NodeInfo) {
        let should_have_one =
            (N::IS_PV || query.cut_node) && !N::IS_ROOT && query.excluded.is_none();
        if self.selective
            && should_have_one
            && info.entry.best.is_none()
            && query.depth >= iir_min_depth()
        {
            query.depth -= 1;
        }
    }

    /// Having no move loses, and endings of pawns and guards are won by forcing a bad one.
    #[inline(always)]
    fn is_safe_from_zugzwang(&self) -> bool {
        let position = self.position();
        position.major_pieces().intersects(position.side(position.turn()))
    }

    /// Far behind near the leaves, only a capture could help.
    #[inline(always)]
    fn razoring(&mut self, query: &Query, estimate: Value) -> Result<Option<Value>, Stopped> {
        if query.depth > razor_max_depth() || estimate + razor_margin() * query.depth > query.alpha
        {
            return Ok(None);
        }
        let value = self.qsearch::<NonPv>(query.alpha, query.beta)?;
        Ok((value <= query.alpha).then_some(value))
    }

    /// If the mover could pass and still reach beta, a real move will too.
    #[inline(always)]
    fn null_move_pruning(
        &mut self,
        query: &Query,
        eval: Value,
        estimate: Value,
    ) -> Result<Option<Value>, Stopped> {
        let follows_pass = self.stack_entry_back(1).played == ContinuationRows::NO_MOVE;
        if query.depth < null_min_depth()
            || estimate < query.beta
            || eval < query.beta + null_margin() - null_margin_per_ply() * query.depth
            || self.ply < self.null_min_ply
            || !query.cut_node
            || follows_pass
            || !self.is_safe_from_zugzwang()
        {
            return Ok(None);
        }
        let lead = ((estimate - query.beta) / null_eval_divisor()).min(null_eval_max_reduction());
        let depth =
            query.depth - (null_reduction() + null_reduction_per_ply() * query.depth) / PLY - lead;
        self.make_null_move();
        let value = -self.search::<NonPv>(Query::reaches(-query.alpha, depth, !query.cut_node))?;
        self.unmake_null_move();

        if value < query.beta || !self.verify_null_move(query, depth)? {
            return Ok(None);
        }
        // A win that follows a pass proves nothing.
        Ok(Some(if score::is_decisive(value) { query.beta } else { value }))
    }

    /// Far from the horizon a real move must do as well as the pass did at `depth`, or a zugzwang would
    /// stay hidden for very long.
    #[inline(always)]
    fn verify_null_move(&mut self, query: &Query, depth: i32) -> Result<bool, Stopped> {
        if query.depth < NULL_VERIFICATION_MIN_DEPTH || self.null_min_ply > 0 {
            return Ok(true);
        }
        self.null_min_ply = self.ply + depth.max(1) as usize;
        let value = self.search::<NonPv>(Query::reaches(query.beta, depth.max(1), false))?;
        self.null_min_ply = 0;
        Ok(value >= query.beta)
    }

    /// A good capture that is far above beta in a shallow search would reach it in a deep one.
    #[inline(always)]
    fn probcut(
        &mut self,
        query: &Query,
        info: &NodeInfo,
        eval: Value,
    ) -> Result<Option<Value>, Stopped> {
        let margin = probcut_margin() - i32::from(info.improving) * probcut_improving();
        let (beta, entry) = (query.beta + margin, &info.entry);
        if query.depth < probcut_min_depth() || entry.bound.is_some() && entry.value < beta {
            return Ok(None);
        }
        let depth = (query.depth - probcut_reduction()).max(0);
        let mut picker = MovePicker::new(entry.best, self.context());
        picker.captures_only();
        while let Some(mv) = picker.next(self.game.position(), self.data) {
            self.prefetch_child(mv);
            if !see::at_least(self.position(), mv, beta - eval) {
                continue;
            }
            self.make_move(mv)?;
            let mut value = -self.qsearch::<NonPv>(-beta, 1 - beta)?;
            if value >= beta && depth > 0 {
                value = -self.search::<NonPv>(Query::reaches(1 - beta, depth, !query.cut_node))?;
            }
            self.unmake_move();
            if value >= beta {
                let (best, bound) = (Some(mv), Some(Bound::Lower));
                self.store(Entry { best, bound, value, depth: depth + 1, ..*entry });
                let is_sure = value == DRAW || score::is_decisive(value);
                return Ok(Some(if is_sure { value } else { value - margin }));
            }
        }
        Ok(None)
    }
}

/// Reverse futility: a lead that the remaining plies are unlikely to undo.
#[inline(always)]
fn reverse_futility_pruning(query: &Query, info: &NodeInfo, estimate: Value) -> bool {
    let per_ply = reverse_futility_margin() + reverse_futility_growth() * query.depth / 4;
    let margin = per_ply * query.depth - reverse_futility_improving() * i32::from(info.improving)
        + info.uncertainty * reverse_futility_uncertainty_percent() / 100;
    query.depth <= reverse_futility_max_depth()
        && estimate - margin.max(0) >= query.beta
        && !(info.tt_pv && reverse_futility_spares_old_pv() == 1)
}
