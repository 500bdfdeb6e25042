//! Extensions: the answer to a check, and a hash move that is far better than all others (a
//! singular move), are searched deeper.

use crate::board::Move;
use crate::search::node::{NodeInfo, NodeType, NonPv, Query};
use crate::search::params::*;
use crate::search::score::Value;
use crate::search::worker::{Stopped, Worker};
use crate::search::{Bound, score};

/// What the other moves show about the hash move.
pub enum Singularity {
    /// Search it so many plies deeper, or less deep.
    Extend(i32),
    /// Another move reaches beta too, so the node needs no search.
    MultiCut(Value),
}

impl Worker<'_> {
    /// The answer to a check costs no depth, or a side that is losing could check until its loss lay
    /// beyond the horizon. Counter-checks, long lines and nodes far from the horizon are left out, to keep
    /// the tree small.
    #[inline(always)]
    pub fn check_extension<N: NodeType>(&self, query: &mut Query) {
        if !N::IS_ROOT
            && self.position().in_check()
            && query.depth <= check_max_depth()
            && self.selective
            && query.excluded.is_none()
            && self.stack_entry_back(1).eval.is_some()
            && (self.ply as i32) < check_max_ply_factor() * self.root_depth
        {
            query.depth += 1;
        }
    }

    /// Searches the other moves against a score a little below the hash move's, if `mv` is that.
    #[inline(always)]
    pub fn singular_extension<N: NodeType>(
        &mut self,
        query: &Query,
        info: &NodeInfo,
        mv: Move,
    ) -> Result<Singularity, Stopped> {
        let entry = &info.entry;
        let is_worth_testing = query.depth >= singular_min_depth() + i32::from(info.tt_pv)
            && Some(mv) == entry.best
            && self.selective
            && !N::IS_ROOT
            && entry.depth >= query.depth - singular_depth_slack()
            && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
            && !score::is_decisive(entry.value)
            && (self.ply as i32) < singular_max_ply_factor() * self.root_depth;
        if !is_worth_testing {
            return Ok(Singularity::Extend(0));
        }

        let margin =
            singular_margin() + i32::from(info.tt_pv && !N::IS_PV) * singular_old_pv_margin();
        let singular_beta = entry.value - margin * query.depth / 16;
        let others = Query {
            excluded: Some(mv),
            ..Query::reaches(
                singular_beta,
                (query.depth - 1) / singular_depth_divisor(),
                query.cut_node,
            )
        };
        let value = self.search::<NonPv>(others)?;
        Ok(if value < singular_beta {
            let lead = singular_beta - value - i32::from(N::IS_PV) * extension_pv_margin();
            let is_quiet = !self.position().is_capture(mv);
            let doubles = lead > double_extension_margin();
            let triples = doubles && is_quiet && lead > triple_extension_margin();
            Singularity::Extend(1 + i32::from(doubles) + i32::from(triples))
        } else if !N::IS_PV && value >= query.beta && !score::is_decisive(value) {
            Singularity::MultiCut(value)
        } else if entry.value >= query.beta {
            // The node is likely to be cut, by this move or by its rival.
            Singularity::Extend(-negative_extension())
        } else if query.cut_node {
            Singularity::Extend(-negative_extension_at_cut_node())
        } else {
            Singularity::Extend(0)
        })
    }
}
