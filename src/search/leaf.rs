//! The scores that take no search: of a ruling, of a mate, and of the net.

use super::params::LIMIT_FADE_PERCENT;
use super::score::{DRAW, MATE, MAX_EVAL, RULE_WIN, Value};
use super::worker::Worker;
use super::{MAX_PLY, dead_draw};
use crate::rules::Reason;

impl Worker<'_> {
    /// The score of a line that ends here, by a rule or for want of room.
    #[inline]
    pub(super) fn end_of_line(&mut self) -> Option<Value> {
        let Some(ruling) = self.game.foresee(self.shared.game.plies()) else {
            return (self.ply >= MAX_PLY - 1).then(|| self.evaluate());
        };
        self.frame_mut().rests_on = ruling.since;
        // One ruling can cost as much as thousands of nodes, so the clock is looked at next.
        self.poll_soon();
        let is_mate = matches!(ruling.outcome.reason, Reason::Checkmate | Reason::Stalemate);
        let win = if is_mate { MATE } else { RULE_WIN } - self.ply as Value;
        Some(match ruling.outcome.loser {
            None => DRAW,
            Some(loser) if loser == self.position().turn() => -win,
            Some(_) => win,
        })
    }

    /// The score of having no move here.
    #[inline]
    pub(super) fn mated(&self) -> Value {
        self.ply as Value - MATE
    }

    /// The net's score, faded as the move limit nears, corrected by experience, and level in a dead draw.
    #[inline]
    pub(super) fn evaluate(&mut self) -> Value {
        let position = self.game.position();
        let mut value = self.memory.evaluator.evaluate(position.turn()).clamp(-MAX_EVAL, MAX_EVAL);
        let limit = 2 * Value::from(self.game.rules().move_limit);
        if limit > 0 {
            let counted = Value::from(self.game.counted_plies()).min(limit);
            value -= value * (counted * LIMIT_FADE_PERCENT / limit) / 100;
        }
        if self.selective {
            value += self.memory.corrections.get(position, self.frame_back(1).played);
        }
        dead_draw::cap(value, position).clamp(-MAX_EVAL, MAX_EVAL)
    }
}
