//! The search beyond the horizon: captures and answers to check, until the position is quiet.

use super::move_loop::Best;
use super::node::{Kind, Query};
use super::params::*;
use super::picker::Picker;
use super::score::{self, Value};
use super::table::Entry;
use super::worker::{Searched, Stopped, Worker};
use super::{Bound, exchange};
use crate::board::Move;

impl Worker<'_> {
    /// Like [`search`](Self::search) at depth 0. Unless in check, the mover may stand pat.
    pub(super) fn quiesce<K: Kind>(&mut self, alpha: Value, beta: Value) -> Searched {
        self.enter::<K>();
        if let Some(value) = self.end_of_line() {
            return Ok(value);
        }
        // A quiet move that brings a ruling is not left beyond the horizon.
        if self.selective && self.game.closing_move().is_some() {
            return self.search::<K>(Query::window(alpha, beta, 1));
        }
        let stand_pat = (!self.position().in_check()).then(|| self.evaluate());
        let least = stand_pat.unwrap_or(self.mated());
        if least >= beta {
            return Ok(self.temper(least, beta, 0));
        }
        let entry = if self.selective { self.probe() } else { Entry::default() };
        if !K::IS_PV && entry.decides(beta) {
            return Ok(entry.value);
        }
        let stand_pat = stand_pat.map(|eval| entry.refine(eval));
        if let Some(estimate) = stand_pat.filter(|&estimate| estimate >= beta) {
            return Ok(estimate);
        }
        if let Some(value) = self.try_mating_check::<K>(alpha, beta)? {
            return Ok(value);
        }

        let Best { value, mv } = self.search_captures::<K>(alpha, beta, stand_pat, entry.best)?;
        if self.selective {
            let bound = Some(if value >= beta { Bound::Lower } else { Bound::Upper });
            self.store(Entry { best: mv, bound, value, depth: 0, on_pv: entry.on_pv });
        }
        Ok(value)
    }

    /// Searches the captures or, with no `stand_pat`, the answers to check.
    #[inline(always)]
    fn search_captures<K: Kind>(
        &mut self,
        alpha: Value,
        beta: Value,
        stand_pat: Option<Value>,
        hash_move: Option<Move>,
    ) -> Result<Best, Stopped> {
        let mut best = Best { value: stand_pat.unwrap_or(self.mated()), mv: None };
        let mut picker = Picker::new(hash_move, self.context());
        if stand_pat.is_some() {
            picker.keep_to_captures();
        }
        let mut searched = 0;
        while let Some(mv) = picker.next(self.game.position(), self.memory) {
            let floor = alpha.max(best.value);
            if stand_pat.is_some_and(|eval| self.is_hopeless_capture(mv, floor - eval)) {
                continue;
            }
            self.play(mv)?;
            let value = -self.quiesce::<K>(-beta, -floor)?;
            self.take_back();

            best.value = best.value.max(value);
            if value > floor {
                best.mv = Some(mv);
                if K::IS_PV {
                    self.extend_line(mv);
                }
                if value >= beta {
                    best.value = self.temper(value, beta, 0);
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

    /// Whether a capture loses material, or wins too little to make up the `deficit`.
    #[inline]
    fn is_hopeless_capture(&self, mv: Move, deficit: Value) -> bool {
        let position = self.position();
        let is_futile =
            self.selective && exchange::gain(position, mv) + quiescence_futility() <= deficit;
        is_futile && !position.gives_check(mv)
            || !exchange::nets_at_least(position, mv, quiescence_exchange_floor())
    }
}
