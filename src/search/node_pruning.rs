//! The cuts that spare a whole node, at the risk of a wrong score.

use super::history::Context;
use super::node::{Outlook, Query, Scout};
use super::params::*;
use super::score::{self, Value};
use super::worker::{Stopped, Worker};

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
        let estimate = outlook.entry.refine(eval);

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
        if query.depth > razor_max_depth() || estimate + razor_margin() * query.depth > query.alpha
        {
            return Ok(None);
        }
        let value = self.quiesce::<Scout>(query.alpha, query.beta)?;
        Ok((value <= query.alpha).then_some(value))
    }

    /// If the mover could pass and still reach beta, a real move will too.
    #[inline]
    fn try_null_move(&mut self, query: &Query, estimate: Value) -> Result<Option<Value>, Stopped> {
        let follows_pass = self.frame_back(1).played == Context::NO_MOVE;
        if query.depth < null_min_depth()
            || estimate < query.beta
            || !query.expects_cut
            || follows_pass
            || !self.is_safe_from_zugzwang()
        {
            return Ok(None);
        }
        let lead = ((estimate - query.beta) / null_eval_divisor()).min(null_eval_max_reduction());
        let depth = query.depth - null_reduction() - query.depth / null_depth_divisor() - lead;
        self.pass();
        let value =
            -self.search::<Scout>(Query::reaches(-query.alpha, depth, !query.expects_cut))?;
        self.take_back_pass();

        // A win that follows a pass proves nothing.
        let claim = if score::is_decisive(value) { query.beta } else { value };
        Ok((value >= query.beta).then_some(claim))
    }
}

/// Reverse futility: a lead that the remaining plies are unlikely to undo.
#[inline]
fn is_far_ahead(query: &Query, outlook: &Outlook, estimate: Value) -> bool {
    let margin = reverse_futility_margin() * query.depth
        - reverse_futility_improving() * i32::from(outlook.improving);
    query.depth <= reverse_futility_max_depth() && estimate - margin >= query.beta
}
