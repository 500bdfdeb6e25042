//! The search beyond the horizon: captures and answers to check, until the position is quiet.

use super::node::{Kind, Query};
use super::params::*;
use super::picker::Picker;
use super::score::{self, Value};
use super::table::Entry;
use super::worker::{Searched, Worker};
use super::{Bound, exchange};
use crate::board::Move;

impl Worker<'_> {
    pub(super) fn quiesce<K: Kind>(&mut self, alpha: Value, beta: Value) -> Searched {
        self.enter::<K>();
        if let Some(value) = self.end_of_line() {
            return Ok(value);
        }
        if self.selective && self.game.closing_move().is_some() {
            return self.search::<K>(Query::window(alpha, beta, 1));
        }
        let stand_pat = (!self.position().in_check()).then(|| self.evaluate());
        let mut best = stand_pat.unwrap_or(self.mated());
        if best >= beta {
            return Ok(best);
        }
        let entry = if self.selective { self.probe() } else { Entry::default() };
        if !K::IS_PV && entry.decides(beta) {
            return Ok(entry.value);
        }

        let mut best_move = None;
        let mut picker = Picker::new(entry.best, None, self.context());
        if stand_pat.is_some() {
            picker.keep_to_captures();
        }
        while let Some(mv) = picker.next(self.game.position(), &self.memory.history) {
            let floor = alpha.max(best);
            if stand_pat.is_some_and(|eval| self.is_hopeless_capture(mv, floor - eval)) {
                continue;
            }
            self.play(mv)?;
            let value = -self.quiesce::<K>(-beta, -floor)?;
            self.take_back();

            best = best.max(value);
            if value > floor {
                best_move = Some(mv);
                if K::IS_PV {
                    self.extend_line(mv);
                }
                if value >= beta {
                    break;
                }
            }
            // One way out of check shows that it is no mate.
            if self.selective && !score::is_loss(best) {
                picker.skip_quiets();
            }
        }

        if self.selective {
            let bound = if best >= beta { Bound::Lower } else { Bound::Upper };
            self.store(Entry {
                best: best_move,
                bound: Some(bound),
                value: best,
                depth: 0,
                on_pv: entry.on_pv,
            });
        }
        Ok(best)
    }

    /// Whether a capture loses material, or wins too little to make up the `deficit`.
    #[inline]
    fn is_hopeless_capture(&self, mv: Move, deficit: Value) -> bool {
        let position = self.position();
        let is_futile =
            self.selective && exchange::gain(position, mv) + QUIESCENCE_FUTILITY <= deficit;
        is_futile && !position.gives_check(mv)
            || !exchange::nets_at_least(position, mv, QUIESCENCE_EXCHANGE_FLOOR)
    }
}
