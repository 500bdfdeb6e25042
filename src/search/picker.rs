//! Hands out a node's legal moves, likeliest first, generating each kind only when it is reached.

use arrayvec::ArrayVec;

use super::exchange;
use super::history::{Context, History};
use super::params::*;
use super::pool::Pool;
use super::worker::Memory;
use crate::board::{MAX_MOVES, Move, Piece, Pins, Position};
use crate::nnue::Simd;
use crate::nnue::policy::Policy;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateCaptures,
    GoodCaptures,
    GenerateQuiets,
    Quiets,
}

pub struct Picker {
    stage: Stage,
    hash_move: Option<Move>,
    context: Context,
    wants_quiets: bool,
    /// Whether captures that lose material wait until the end.
    defers_bad_captures: bool,
    asks_policy: bool,
    pins: Pins,
    pool: Pool,
    bad_captures: ArrayVec<Move, MAX_MOVES>,
}

impl Picker {
    /// For every move. The hash move need not be legal.
    #[inline]
    pub fn new(hash_move: Option<Move>, context: Context) -> Self {
        Self {
            stage: Stage::HashMove,
            hash_move,
            context,
            wants_quiets: true,
            defers_bad_captures: true,
            asks_policy: false,
            pins: Pins::default(),
            pool: Pool::new(),
            bad_captures: ArrayVec::new(),
        }
    }

    /// From now on, for captures alone and in plain order.
    #[inline]
    pub fn keep_to_captures(&mut self) {
        self.wants_quiets = false;
        self.defers_bad_captures = false;
    }

    /// Has the quiet moves rated by the net's policy too, if it has one.
    #[inline]
    pub fn ask_policy(&mut self) {
        self.asks_policy = true;
    }

    #[inline]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    #[inline]
    pub fn next(&mut self, position: &Position, memory: &Memory) -> Option<Move> {
        let history = &*memory.history;
        if self.enter(Stage::HashMove)
            && let Some(mv) = self.legal_hash_move(position)
        {
            return Some(mv);
        }
        if self.enter(Stage::GenerateCaptures) {
            self.generate_captures(position, history);
        }
        if self.stage == Stage::GoodCaptures
            && let Some(mv) = self.next_good_capture(position, history)
        {
            return Some(mv);
        }
        if self.wants_quiets {
            if self.enter(Stage::GenerateQuiets) {
                match memory.evaluator.policy().filter(|_| self.asks_policy) {
                    Some(policy) => self.rate_quiets(position, history, policy),
                    None => self.generate_quiets(position, history),
                }
            }
            if let Some(mv) = self.next_quiet() {
                return Some(mv);
            }
        }
        self.bad_captures.pop_at(0)
    }

    /// Whether a stage that happens once is due, in which case the next one becomes due.
    #[inline]
    fn enter(&mut self, stage: Stage) -> bool {
        let is_due = self.stage == stage;
        if is_due {
            self.stage = match stage {
                Stage::HashMove => Stage::GenerateCaptures,
                Stage::GenerateCaptures => Stage::GoodCaptures,
                Stage::GoodCaptures => Stage::GenerateQuiets,
                Stage::GenerateQuiets | Stage::Quiets => Stage::Quiets,
            };
        }
        is_due
    }

    #[inline]
    fn legal_hash_move(&self, position: &Position) -> Option<Move> {
        self.hash_move
            .filter(|&mv| (self.wants_quiets || position.is_capture(mv)) && position.is_legal(mv))
    }

    #[inline(never)]
    fn generate_captures(&mut self, position: &Position, history: &History) {
        self.pins = position.pins();
        let merit =
            |_, mv| victim_weight() * exchange::gain(position, mv) + history.capture(position, mv);
        self.pool.fill(position, &self.pins, position.occupied(), merit);
    }

    #[inline(never)]
    fn generate_quiets(&mut self, position: &Position, history: &History) {
        let (by_history, checking) = (history.quiets(self.context), position.checking_points());
        let merit = |piece: Piece, mv: Move| {
            let checks = checking[piece.kind().index()].contains(mv.to());
            by_history(piece, mv) + check_bonus() * i32::from(checks)
        };
        self.pool.fill(position, &self.pins, !position.occupied(), merit);
    }

    #[inline(never)]
    fn rate_quiets(&mut self, position: &Position, history: &History, policy: (&Policy, Simd)) {
        let (by_history, checking) = (history.quiets(self.context), position.checking_points());
        let merit = |piece: Piece, mv: Move, logit: i32| {
            let checks = checking[piece.kind().index()].contains(mv.to());
            by_history(piece, mv)
                + policy_weight() * logit
                + policy_check_bonus() * i32::from(checks)
        };
        self.pool.fill_by_policy(position, &self.pins, policy, merit);
    }

    /// How far the logit of the last quiet move is below the highest, if the policy was asked.
    #[inline]
    pub fn doubt(&self) -> Option<i32> {
        self.pool.doubt()
    }

    #[inline]
    fn next_good_capture(&mut self, position: &Position, history: &History) -> Option<Move> {
        while let Some(mv) = self.pool.draw() {
            if Some(mv) == self.hash_move {
                continue;
            }
            let threshold = || -history.capture(position, mv) / good_capture_history_divisor();
            if !self.defers_bad_captures || exchange::nets_at_least(position, mv, threshold()) {
                return Some(mv);
            }
            self.bad_captures.push(mv);
        }
        self.stage = Stage::GenerateQuiets;
        None
    }

    #[inline]
    fn next_quiet(&mut self) -> Option<Move> {
        while let Some(mv) = self.pool.draw() {
            if Some(mv) != self.hash_move {
                return Some(mv);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::reference::random_positions;
    use crate::nnue::Network;

    #[test]
    fn every_legal_move_comes_once_whatever_the_hash_move() {
        let memory = Memory::new(&Network::embedded());
        let positions = random_positions(7, 2000);
        for (index, pair) in positions.windows(2).enumerate() {
            let mut expected = pair[0].legal_moves().to_vec();
            let hints = [expected.clone(), pair[1].legal_moves().to_vec()].concat();
            let hash_move = hints.get(index % (hints.len() + 1)).copied();
            let mut picker = Picker::new(hash_move, Context([Context::NO_MOVE; 2]));
            if index % 2 == 0 {
                picker.ask_policy();
            }
            let mut picked: Vec<_> =
                std::iter::from_fn(|| picker.next(&pair[0], &memory)).collect();
            picked.sort();
            expected.sort();
            assert_eq!(picked, expected, "{}", pair[0]);
        }
    }
}
