//! Quiescence search: captures, answers to check and mates in one, until the position is quiet.

use super::node::{Best, NodeType, Query};
use super::ordering::move_picker::MovePicker;
use super::ordering::see;
use super::params::*;
use super::score::{MAX_EVAL, Value};
use super::tt::Entry;
use super::worker::{SearchResult, Stopped, Worker};
use super::{Bound, score};
use crate::board::Move;

impl Worker<'_> {
    /// Like [`search`](Self::search) at depth 0. Unless in check, the mover may stand pat.
    #[inline(always)]
    pub fn qsearch<N: NodeType>(&mut self, alpha: Value, beta: Value) -> SearchResult {
        self.simd.run(
            #[inline(always)]
            |_| self.qsearch_steps::<N>(alpha, beta),
        )
    }

    #[inline(always)]
    fn qsearch_steps<N: NodeType>(&mut self, alpha: Value, beta: Value) -> SearchResult {
        self.enter::<N>();
        if let Some(value) = self.terminal_score().or_else(|| self.probe_tables()) {
            return Ok(value);
        }
        // A quiet move that brings a ruling is not left beyond the horizon.
        if self.selective && self.game.closing_move().is_some() {
            return self.search::<N>(Query::window(alpha, beta, 1));
        }
        let mut entry = if self.selective { self.probe() } else { Entry::default() };
        if !N::IS_PV && entry.decides(beta) {
            return Ok(entry.value);
        }
        let mut stand_pat = None;
        if !self.position().in_check() {
            let eval = self.evaluate(&mut entry).value;
            stand_pat = Some(entry.refine(eval));
        }
        let least = stand_pat.unwrap_or(self.mated());
        if least >= beta {
            return Ok(self.blend_fail_high(least, beta, 0));
        }
        if let Some(value) = self.try_mating_check::<N>(alpha, beta)? {
            return Ok(value);
        }

        let Best { value, mv } = self.search_captures::<N>(alpha, beta, stand_pat, entry.best)?;
        if self.selective {
            let bound = Some(if value >= beta { Bound::Lower } else { Bound::Upper });
            self.store(Entry { best: mv, bound, value, depth: 0, ..entry });
        }
        Ok(value)
    }

    /// Searches the captures or, with no `stand_pat`, the answers to check.
    #[inline(always)]
    fn search_captures<N: NodeType>(
        &mut self,
        alpha: Value,
        beta: Value,
        stand_pat: Option<Value>,
        tt_move: Option<Move>,
    ) -> Result<Best, Stopped> {
        let mut best = Best { value: stand_pat.unwrap_or(self.mated()), mv: None };
        let mut picker = MovePicker::new(tt_move, self.context());
        if stand_pat.is_some() {
            picker.captures_only();
        }
        let mut searched = 0;
        while let Some(mv) = picker.next(self.game.position(), self.data) {
            self.prefetch_child(mv);
            let floor = alpha.max(best.value);
            if let Some(eval) = stand_pat
                && let Some(most) = self.hopeless_capture(mv, eval, floor)
            {
                best.value = best.value.max(most);
                continue;
            }
            self.make_move(mv)?;
            let value = -self.qsearch::<N>(-beta, -floor)?;
            self.unmake_move();

            best.value = best.value.max(value);
            if value > floor {
                best.mv = Some(mv);
                if N::IS_PV {
                    self.update_pv(mv);
                }
                if value >= beta {
                    best.value = self.blend_fail_high(value, beta, 0);
                    break;
                }
            }
            searched += 1;
            if self.selective && stand_pat.is_some() && searched >= quiescence_max_captures() {
                break;
            }
            // One way out of check shows that it is no mate.
            if self.selective && !score::is_loss(best.value) {
                picker.skip_quiets();
            }
        }
        if best.value == self.mated() {
            self.note_mate();
        }
        Ok(best)
    }

    /// What a capture reaches at most, if it wins too little to beat `alpha`, or loses material.
    #[inline(always)]
    fn hopeless_capture(&self, mv: Move, eval: Value, alpha: Value) -> Option<Value> {
        let position = self.position();
        let most = eval + see::gain(position, mv) + quiescence_futility();
        if self.selective && most <= alpha && !position.gives_check(mv) {
            return Some(most.min(MAX_EVAL));
        }
        (!see::at_least(position, mv, quiescence_see_floor())).then_some(eval)
    }

    /// Notes that the side to move has no move.
    #[inline(always)]
    pub fn note_mate(&mut self) {
        let winner = !self.position().turn();
        self.nodes_at_last_mate[winner.index()] = self.nodes;
    }

    /// The score of a check that mates, if one is looked for and found.
    ///
    /// Few positions have one, and looking in all would cost what it gains. But they come in
    /// clusters, so a side's checks are looked at only while it has mated somewhere nearby in the
    /// tree, and in the first nodes of a search.
    #[inline]
    pub fn try_mating_check<N: NodeType>(
        &mut self,
        alpha: Value,
        beta: Value,
    ) -> Result<Option<Value>, Stopped> {
        let position = self.position();
        let since_mate = self.nodes - self.nodes_at_last_mate[position.turn().index()];
        if !self.selective || since_mate > mate_in_one_nodes() as u64 || position.in_check() {
            return Ok(None);
        }
        let Some(mv) = position.mating_check() else { return Ok(None) };

        // It is played, as the rules have the last word.
        self.make_move(mv)?;
        self.note_mate();
        let value = -self.qsearch::<N>(-beta, -alpha)?;
        self.unmake_move();
        if value <= alpha || !score::is_mate(value) {
            return Ok(None);
        }
        if N::IS_PV {
            self.update_pv(mv);
        }
        Ok(Some(value))
    }
}
