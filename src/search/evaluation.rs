//! The static evaluation: the net's score, and what the search does to it.

use super::dead_draw;
use super::node::Evaluation;
use super::params::limit_fade_percent;
use super::score::{MAX_EVAL, Value};
use super::tt::{Entry, key_of};
use super::worker::Worker;

/// What an evaluation loses with each ply that counts towards the move limit.
pub struct Fade {
    plies: i32,
    /// In [`FADE_ONE`]ths.
    rate: i32,
}

const FADE_ONE: i32 = 1 << 16;

impl Fade {
    pub fn new(move_limit: u16) -> Self {
        let plies = 2 * i32::from(move_limit);
        Self { plies, rate: FADE_ONE * limit_fade_percent() / 100 / plies.max(1) }
    }
}

impl Worker<'_> {
    #[cold]
    pub fn evaluate_deepest(&mut self) -> Value {
        self.evaluate(&mut Entry::default()).value
    }

    /// The net's score, faded as the move limit nears, corrected by experience, and level in a dead
    /// draw. The net runs only if the position's `entry` lacks its score, which is then stored.
    #[inline(always)]
    pub fn evaluate(&mut self, entry: &mut Entry) -> Evaluation {
        let position = self.game.position();
        let mut value = match entry.eval {
            Some(stored) => stored,
            None => {
                let value = self.data.evaluator.evaluate(position).clamp(-MAX_EVAL, MAX_EVAL);
                entry.eval = Some(value);
                if self.selective {
                    self.tt
                        .store(key_of(&self.game), Entry { eval: entry.eval, ..Entry::default() });
                }
                value
            }
        };
        value -= value * i32::from(self.game.counted_plies()).min(self.fade.plies) * self.fade.rate
            / FADE_ONE;
        let correction = if self.selective {
            self.data.correction_history.get(self.correction_slots())
        } else {
            0
        };
        let value = dead_draw::cap(self.scale_bare_draw(value + correction), position);
        Evaluation { value: value.clamp(-MAX_EVAL, MAX_EVAL), correction }
    }
}
