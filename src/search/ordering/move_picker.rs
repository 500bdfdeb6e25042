//! Hands out a node's legal moves, likeliest first, generating each kind only when it is reached.

use arrayvec::ArrayVec;

use super::history::{ContinuationRows, History};
use super::scored_moves::ScoredMoves;
use super::see;
use crate::board::{Bitboard, MAX_MOVES, Move, Movers, Pins, Position};
use crate::nnue::{Simd, compiled_once};
use crate::search::params::*;
use crate::search::worker::ThreadData;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateCaptures,
    GoodCaptures,
    GenerateQuiets,
    Quiets,
}

pub struct MovePicker {
    stage: Stage,
    tt_move: Option<Move>,
    context: ContinuationRows,
    wants_quiets: bool,
    /// Whether captures that lose material wait until the end.
    defers_bad_captures: bool,
    uses_policy: bool,
    pins: Pins,
    moves: ScoredMoves,
    bad_captures: ArrayVec<Move, MAX_MOVES>,
}

impl MovePicker {
    /// For every move. The hash move need not be legal.
    #[inline(always)]
    pub fn new(tt_move: Option<Move>, context: ContinuationRows) -> Self {
        Self {
            stage: Stage::TtMove,
            tt_move,
            context,
            wants_quiets: true,
            defers_bad_captures: true,
            uses_policy: false,
            pins: Pins::default(),
            moves: ScoredMoves::new(),
            bad_captures: ArrayVec::new(),
        }
    }

    /// From now on, for captures alone and in plain order.
    #[inline(always)]
    pub fn captures_only(&mut self) {
        self.wants_quiets = false;
        self.defers_bad_captures = false;
    }

    /// Has the quiet moves rated by the net's policy too, if it has one.
    #[inline(always)]
    pub fn use_policy(&mut self) {
        self.uses_policy = true;
    }

    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    #[inline(always)]
    pub fn next(&mut self, position: &Position, data: &ThreadData) -> Option<Move> {
        let (history, simd) = (&*data.history, data.evaluator.simd());
        if self.enter(Stage::TtMove)
            && let Some(mv) = self.legal_tt_move(position)
        {
            return Some(mv);
        }
        if self.enter(Stage::GenerateCaptures) {
            compiled_once!(simd, |simd| self.generate_captures(position, history, simd));
        }
        if self.stage == Stage::GoodCaptures
            && let Some(mv) = self.next_good_capture(position, history)
        {
            return Some(mv);
        }
        if self.wants_quiets {
            if self.enter(Stage::GenerateQuiets) {
                compiled_once!(simd, |simd| self.generate_quiets(position, data, simd));
            }
            if let Some(mv) = self.next_quiet() {
                return Some(mv);
            }
        }
        self.bad_captures.pop_at(0)
    }

    /// Whether a stage that happens once is due, in which case the next one becomes due.
    #[inline(always)]
    fn enter(&mut self, stage: Stage) -> bool {
        let is_due = self.stage == stage;
        if is_due {
            self.stage = match stage {
                Stage::TtMove => Stage::GenerateCaptures,
                Stage::GenerateCaptures => Stage::GoodCaptures,
                Stage::GoodCaptures => Stage::GenerateQuiets,
                Stage::GenerateQuiets | Stage::Quiets => Stage::Quiets,
            };
        }
        is_due
    }

    #[inline(always)]
    fn legal_tt_move(&self, position: &Position) -> Option<Move> {
        self.tt_move
            .filter(|&mv| (self.wants_quiets || position.is_capture(mv)) && position.is_legal(mv))
    }

    #[inline(always)]
    fn list_movers(&self, position: &Position, wanted: Bitboard, movers: &mut Movers, simd: Simd) {
        compiled_once!(simd, |_| position.list_movers(&self.pins, wanted, movers));
    }

    #[inline(always)]
    fn generate_captures(&mut self, position: &Position, history: &History, simd: Simd) {
        let mut movers = Movers::new();
        self.pins = position.pins();
        self.list_movers(position, position.occupied(), &mut movers, simd);
        self.moves.fill(&movers, |_, mv| {
            victim_weight() * see::gain(position, mv) + history.capture(position, mv)
        });
    }

    #[inline(always)]
    fn generate_quiets(&mut self, position: &Position, data: &ThreadData, simd: Simd) {
        data.history.prefetch(position.turn(), self.context);
        let (by_history, mut movers) =
            (data.history.quiets(position.turn(), self.context), Movers::new());
        self.list_movers(position, !position.occupied(), &mut movers, simd);
        if let Some(policy) = data.evaluator.policy().filter(|_| self.uses_policy) {
            self.moves.fill_by_policy(position, &movers, (policy, simd), |quiet, logit| {
                by_history(quiet.piece, quiet.mv)
                    + policy_weight() * logit
                    + policy_check_bonus() * i32::from(quiet.checks())
            });
        } else {
            let checking = position.checking_points();
            self.moves.fill(&movers, |piece, mv| {
                let checks = checking[piece.kind().index()].contains(mv.to());
                by_history(piece, mv) + check_bonus() * i32::from(checks)
            });
        }
    }

    /// How far the logit of the last quiet move is below the highest, if the policy was asked.
    #[inline(always)]
    pub fn logit_gap(&self) -> Option<i32> {
        self.moves.logit_gap()
    }

    #[inline(always)]
    fn next_good_capture(&mut self, position: &Position, history: &History) -> Option<Move> {
        while let Some(mv) = self.moves.pick_best() {
            if Some(mv) == self.tt_move {
                continue;
            }
            let threshold = || -history.capture(position, mv) / good_capture_history_divisor();
            if !self.defers_bad_captures || see::at_least(position, mv, threshold()) {
                return Some(mv);
            }
            self.bad_captures.push(mv);
        }
        self.stage = Stage::GenerateQuiets;
        None
    }

    #[inline(always)]
    fn next_quiet(&mut self) -> Option<Move> {
        while let Some(mv) = self.moves.pick_best() {
            if Some(mv) != self.tt_move {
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
        let data = ThreadData::new(&Network::embedded());
        let positions = random_positions(7, 2000);
        for (index, pair) in positions.windows(2).enumerate() {
            let mut expected = pair[0].legal_moves().to_vec();
            let hints = [expected.clone(), pair[1].legal_moves().to_vec()].concat();
            let tt_move = hints.get(index % (hints.len() + 1)).copied();
            let mut picker =
                MovePicker::new(tt_move, ContinuationRows([ContinuationRows::NO_MOVE; _]));
            if index % 2 == 0 {
                picker.use_policy();
            }
            let mut picked: Vec<_> = std::iter::from_fn(|| picker.next(&pair[0], &data)).collect();
            picked.sort();
            expected.sort();
            assert_eq!(picked, expected, "{}", pair[0]);
        }
    }
}
