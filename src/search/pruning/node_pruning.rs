//! Pruning and reducing a whole node, before any of its moves is searched.

use crate::search::node::{NodeInfo, NodeType, NonPv, Query};
use crate::search::ordering::history::ContinuationRows;
use crate::search::params::*;
use crate::search::score;
use crate::search::score::Value;
use crate::search::worker::{Stopped, Worker};

impl Worker<'_> {
    /// A score for a node whose evaluation is so far from the window that its moves can be spared.
    #[inline]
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
        self.null_move_pruning(query, estimate)
    }

    /// A node that matters would have a hash move by now. A shallower search will find it one.
    #[inline]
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
    #[inline]
    fn is_safe_from_zugzwang(&self) -> bool {
        let position = self.position();
        position.major_pieces().intersects(position.side(position.turn()))
    }

    /// Far behind near the leaves, only a capture could help.
    #[inline]
    fn razoring(&mut self, query: &Query, estimate: Value) -> Result<Option<Value>, Stopped> {
        if query.depth > razor_max_depth() || estimate + razor_margin() * query.depth > query.alpha
        {
            return Ok(None);
        }
        let value = self.qsearch::<NonPv>(query.alpha, query.beta)?;
        Ok((value <= query.alpha).then_some(value))
    }

    /// If the mover could pass and still reach beta, a real move will too.
    #[inline]
    fn null_move_pruning(
        &mut self,
        query: &Query,
        estimate: Value,
    ) -> Result<Option<Value>, Stopped> {
        let follows_pass = self.stack_entry_back(1).played == ContinuationRows::NO_MOVE;
        if query.depth < null_min_depth()
            || estimate < query.beta
            || !query.cut_node
            || follows_pass
            || !self.is_safe_from_zugzwang()
        {
            return Ok(None);
        }
        let lead = ((estimate - query.beta) / null_eval_divisor()).min(null_eval_max_reduction());
        let depth = query.depth - null_reduction() - query.depth / null_depth_divisor() - lead;
        self.make_null_move();
        let value = -self.search::<NonPv>(Query::reaches(-query.alpha, depth, !query.cut_node))?;
        self.unmake_null_move();

        // A win that follows a pass proves nothing.
        let claim = if score::is_decisive(value) { query.beta } else { value };
        Ok((value >= query.beta).then_some(claim))
    }
}

/// Reverse futility: a lead that the remaining plies are unlikely to undo.
#[inline]
fn reverse_futility_pruning(query: &Query, info: &NodeInfo, estimate: Value) -> bool {
    let margin = reverse_futility_margin() * query.depth
        - reverse_futility_improving() * i32::from(info.improving);
    query.depth <= reverse_futility_max_depth() && estimate - margin >= query.beta
}
