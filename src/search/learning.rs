//! What the histories learn from a node. Exact mode learns only what orders its moves.

use super::node::{Best, NodeInfo, Query};
use super::ordering::history;
use super::params::*;
use super::score::Value;
use super::tt::Entry;
use super::worker::Worker;
use super::{Bound, score};
use crate::board::Move;

impl Worker<'_> {
    /// Rewards the best move, and penalises those that were tried in vain.
    #[inline(always)]
    pub fn update_histories(&mut self, mv: Move, failed: &[Move], depth: i32) {
        let is_quiet = !self.position().is_capture(mv);
        let (context, bonus, malus) =
            (self.context(), history::bonus(depth), history::malus(depth));
        let (position, history) = (self.game.position(), &mut self.data.history);
        history.update(position, context, mv, bonus);
        for &other in failed.iter().filter(|&&other| is_quiet || position.is_capture(other)) {
            history.update(position, context, other, -malus);
        }
    }

    /// A quiet move whose stored score reaches beta has done as well as one that was searched.
    #[inline(always)]
    pub fn update_history_on_tt_cutoff(&mut self, entry: &Entry, query: &Query) {
        let Some(mv) = entry.best.filter(|_| entry.value >= query.beta) else { return };
        let (position, context) = (self.game.position(), self.context());
        // The entry may be that of another position, with no piece to make its move.
        if position.piece_at(mv.from()).is_some() && !position.is_capture(mv) {
            let bonus = history::bonus(query.depth.max(1)) * history_tt_cutoff_percent() / 100;
            self.data.history.update(position, context, mv, bonus);
        }
    }

    /// The last move gains what the evaluation did by it.
    #[inline(always)]
    pub fn update_history_by_eval(&mut self, query: &Query) {
        let last = self.stack_entry_back(1);
        if let (Some((piece, mv)), Some(gain)) = (last.quiet_move, self.last_moves_gain())
            && query.excluded.is_none()
        {
            let gain = gain.clamp(-history_eval_max_gain(), history_eval_max_gain());
            let bonus = (gain + history_eval_offset()) * history_eval_rate();
            self.data.history.update_butterfly(piece.color(), mv, bonus);
        }
    }

    /// No move has answered the last one, which is the more to its credit the less that was expected.
    #[inline(always)]
    pub fn update_history_on_fail_low(&mut self, query: &Query, info: &NodeInfo, value: Value) {
        let Some((piece, mv)) = self.stack_entry_back(1).quiet_move else { return };
        let is_surprise = info.eval.is_some_and(|eval| value < eval - history_surprise_margin());
        let percent = i32::from(query.cut_node) * history_unanswered_percent()
            + i32::from(is_surprise) * history_surprise_percent();
        let (bonus, context) = (history::bonus(query.depth) * percent / 100, self.context_back(1));
        self.data.history.update_butterfly(piece.color(), mv, bonus);
        self.data.history.update_continuations(context, piece, mv, bonus);
    }

    /// Learns from the gap between the result and the evaluation, unless tactics explain it.
    #[inline(always)]
    pub fn update_correction_history(
        &mut self,
        query: &Query,
        info: &NodeInfo,
        Best { value, mv }: Best,
    ) {
        let Some(eval) = info.eval else { return };
        let position = self.game.position();
        let is_tactical = score::is_decisive(value) || mv.is_some_and(|mv| position.is_capture(mv));
        let may_be_right = match Bound::of(value, query.alpha, query.beta) {
            Bound::Upper => eval < value,
            Bound::Lower => eval >= value,
            Bound::Exact => false,
        };
        if !is_tactical && !may_be_right {
            let slots = self.correction_slots();
            self.data.correction_history.learn(slots, value - eval, query.depth);
        }
    }
}
