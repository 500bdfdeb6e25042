//! Singular extensions: a hash move that is far better than all others deserves a deeper look.

use super::Bound;
use super::node::{Kind, Outlook, Query, Scout};
use super::params::*;
use super::score::{self, Value};
use super::worker::{Stopped, Worker};
use crate::board::Move;

/// What the other moves show about the hash move.
pub enum Singularity {
    /// Search it so many plies deeper, or less deep.
    Extend(i32),
    /// Another move reaches beta too, so the node needs no search.
    MultiCut(Value),
}

impl Worker<'_> {
    /// Searches the other moves against a score a little below the hash move's, if `mv` is that.
    #[inline]
    pub(super) fn test_singularity<K: Kind>(
        &mut self,
        query: &Query,
        outlook: &Outlook,
        mv: Move,
    ) -> Result<Singularity, Stopped> {
        let entry = &outlook.entry;
        let is_worth_testing = query.depth >= singular_min_depth()
            && Some(mv) == entry.best
            && self.selective
            && !K::IS_ROOT
            && entry.depth >= query.depth - singular_depth_slack()
            && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
            && !score::is_decisive(entry.value)
            && (self.ply as i32) < singular_max_ply_factor() * self.root_depth;
        if !is_worth_testing {
            return Ok(Singularity::Extend(0));
        }

        let rival = entry.value - singular_margin() * query.depth;
        let others = Query {
            excluded: Some(mv),
            ..Query::reaches(rival, (query.depth - 1) / singular_depth_divisor(), query.expects_cut)
        };
        let value = self.search::<Scout>(others)?;
        Ok(if !K::IS_PV && value < rival - double_extension_margin() {
            Singularity::Extend(2)
        } else if value < rival {
            Singularity::Extend(1)
        } else if !K::IS_PV && value >= query.beta && !score::is_decisive(value) {
            Singularity::MultiCut(value)
        } else if entry.value >= query.beta || query.expects_cut {
            // The node is likely to be cut, by this move or by its rival.
            Singularity::Extend(-1)
        } else {
            Singularity::Extend(0)
        })
    }
}
