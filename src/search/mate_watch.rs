//! Mates in one beyond the horizon, where no quiet move is otherwise tried.
//!
//! Few positions have one, and looking in all would cost what it gains. But they come in clusters,
//! so a side's checks are looked at only while it has mated somewhere nearby in the tree, and in
//! the first nodes of a search.

use super::node::Kind;
use super::params::*;
use super::score::{self, Value};
use super::worker::{Stopped, Worker};

impl Worker<'_> {
    /// Notes that the side to move has no move.
    #[inline]
    pub(super) fn note_mate(&mut self) {
        let winner = !self.position().turn();
        self.nodes_at_last_mate[winner.index()] = self.nodes;
    }

    /// The score of a check that mates, if one is looked for and found.
    #[inline]
    pub(super) fn try_mating_check<K: Kind>(
        &mut self,
        alpha: Value,
        beta: Value,
    ) -> Result<Option<Value>, Stopped> {
        let position = self.position();
        let since_mate = self.nodes - self.nodes_at_last_mate[position.turn().index()];
        if !self.selective || since_mate > mate_watch_nodes() as u64 || position.in_check() {
            return Ok(None);
        }
        let Some(mv) = position.mating_check() else { return Ok(None) };

        // It is played, as the rules have the last word.
        self.play(mv)?;
        self.note_mate();
        let value = -self.quiesce::<K>(-beta, -alpha)?;
        self.take_back();
        if value <= alpha || !score::is_mate(value) {
            return Ok(None);
        }
        if K::IS_PV {
            self.extend_line(mv);
        }
        Ok(Some(value))
    }
}
