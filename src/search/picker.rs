//! Hands out a node's legal moves, likeliest first, generating each kind only when it is reached.

use arrayvec::ArrayVec;

use super::exchange;
use super::history::{Context, History};
use super::params::*;
use crate::board::{MAX_MOVES, Move, Pins, Position};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateCaptures,
    GoodCaptures,
    Killer,
    GenerateQuiets,
    Quiets,
    BadCaptures,
}

/// Moves with their merits, from which the best is drawn again and again. Most nodes draw few,
/// so this beats sorting.
#[derive(Default)]
struct Pool {
    /// The merit in the high bits and the move in the low ones, so that one comparison does.
    keys: ArrayVec<i32, MAX_MOVES>,
}

impl Pool {
    const MAX_MERIT: i32 = i32::MAX >> Move::BITS;

    #[inline]
    fn add(&mut self, mv: Move, merit: i32) {
        debug_assert!(merit.abs() <= Self::MAX_MERIT);
        self.keys.push(merit << Move::BITS | i32::from(mv.to_bits()));
    }

    #[inline]
    fn draw(&mut self) -> Option<Move> {
        let mut best = self.keys.pop()?;
        for key in &mut self.keys {
            (best, *key) = (best.max(*key), best.min(*key));
        }
        Move::from_bits(best as u16 & ((1 << Move::BITS) - 1))
    }
}

pub struct Picker {
    stage: Stage,
    hash_move: Option<Move>,
    killer: Option<Move>,
    context: Context,
    wants_quiets: bool,
    /// Whether captures that lose material wait until the end.
    defers_bad_captures: bool,
    pins: Pins,
    pool: Pool,
    bad_captures: ArrayVec<Move, MAX_MOVES>,
}

impl Picker {
    /// For every move. The hints need not be legal.
    #[inline]
    pub fn new(hash_move: Option<Move>, killer: Option<Move>, context: Context) -> Self {
        Self {
            stage: Stage::HashMove,
            hash_move,
            killer,
            context,
            wants_quiets: true,
            defers_bad_captures: true,
            pins: Pins::default(),
            pool: Pool::default(),
            bad_captures: ArrayVec::new(),
        }
    }

    /// From now on, for captures alone and in plain order.
    #[inline]
    pub fn keep_to_captures(&mut self) {
        self.wants_quiets = false;
        self.defers_bad_captures = false;
    }

    #[inline]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    #[inline]
    pub fn next(&mut self, position: &Position, history: &History) -> Option<Move> {
        loop {
            let candidate = match self.stage {
                Stage::HashMove => {
                    self.stage = Stage::GenerateCaptures;
                    self.hash_move.filter(|&mv| {
                        (self.wants_quiets || position.is_capture(mv)) && position.is_legal(mv)
                    })
                }
                Stage::GenerateCaptures => {
                    self.generate_captures(position, history);
                    self.stage = Stage::GoodCaptures;
                    None
                }
                Stage::GoodCaptures => self.next_good_capture(position, history),
                Stage::Killer | Stage::GenerateQuiets | Stage::Quiets if !self.wants_quiets => {
                    self.stage = Stage::BadCaptures;
                    None
                }
                Stage::Killer => {
                    self.stage = Stage::GenerateQuiets;
                    self.killer.filter(|&mv| {
                        Some(mv) != self.hash_move
                            && !position.is_capture(mv)
                            && position.is_legal(mv)
                    })
                }
                Stage::GenerateQuiets => {
                    self.generate_quiets(position, history);
                    self.stage = Stage::Quiets;
                    None
                }
                Stage::Quiets => self.next_quiet(),
                Stage::BadCaptures => return self.bad_captures.pop_at(0),
            };
            if candidate.is_some() {
                return candidate;
            }
        }
    }

    fn generate_captures(&mut self, position: &Position, history: &History) {
        self.pins = position.pins();
        position.generate(&self.pins, position.occupied(), |_, from, targets| {
            for mv in targets.map(|to| Move::new(from, to)) {
                self.pool.add(
                    mv,
                    VICTIM_WEIGHT * exchange::gain(position, mv) + history.capture(position, mv),
                );
            }
        });
    }

    fn generate_quiets(&mut self, position: &Position, history: &History) {
        position.generate(&self.pins, !position.occupied(), |_, from, targets| {
            let merit = history.quiets_from(position, self.context, from);
            targets.for_each(|to| self.pool.add(Move::new(from, to), merit(to)));
        });
    }

    #[inline]
    fn next_good_capture(&mut self, position: &Position, history: &History) -> Option<Move> {
        while let Some(mv) = self.pool.draw() {
            if Some(mv) == self.hash_move {
                continue;
            }
            let threshold = || -history.capture(position, mv) / GOOD_CAPTURE_HISTORY_DIVISOR;
            if !self.defers_bad_captures || exchange::nets_at_least(position, mv, threshold()) {
                return Some(mv);
            }
            self.bad_captures.push(mv);
        }
        self.stage = Stage::Killer;
        None
    }

    #[inline]
    fn next_quiet(&mut self) -> Option<Move> {
        while let Some(mv) = self.pool.draw() {
            if Some(mv) != self.hash_move && Some(mv) != self.killer {
                return Some(mv);
            }
        }
        self.stage = Stage::BadCaptures;
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::reference::random_positions;

    #[test]
    fn every_legal_move_comes_once_whatever_the_hints() {
        let history: Box<History> = bytemuck::zeroed_box();
        let positions = random_positions(7, 2000);
        for (index, pair) in positions.windows(2).enumerate() {
            let mut expected = pair[0].legal_moves().to_vec();
            let hints = [expected.clone(), pair[1].legal_moves().to_vec()].concat();
            let hint = |seed: usize| hints.get(seed % (hints.len() + 1)).copied();
            let mut picker =
                Picker::new(hint(index), hint(index * 7), Context([Context::NO_MOVE; 2]));
            let mut picked: Vec<_> =
                std::iter::from_fn(|| picker.next(&pair[0], &history)).collect();
            picked.sort();
            expected.sort();
            assert_eq!(picked, expected, "{}", pair[0]);
        }
    }
}
