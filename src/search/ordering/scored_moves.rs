//! The moves of one stage of the picker.

use arrayvec::ArrayVec;

use crate::board::{Bitboard, MAX_MOVES, Move, Piece, Pins, Position};
use crate::nnue::Simd;
use crate::nnue::policy::Policy;
use crate::nnue::policy::features::QuietMove;

/// Moves with their scores, from which the best is drawn again and again. Most nodes draw few,
/// so this beats sorting.
pub struct ScoredMoves {
    /// Each with its logit.
    moves: ArrayVec<(Move, i16), MAX_MOVES>,
    /// A move's score above its place in `moves`, so that the greatest key names the best move.
    /// Absent keys follow them, so that the last are compared in a whole vector too.
    keys: ArrayVec<i32, { MAX_MOVES + ScoredMoves::LANES }>,
    left: usize,
    /// None unless the policy has rated the moves.
    highest_logit: Option<i16>,
    /// That of the move drawn last.
    last_logit: i16,
}

impl ScoredMoves {
    const ABSENT: i32 = i32::MIN;
    /// Keys are compared this many at a time, which the compiler does in vectors.
    const LANES: usize = 8;

    #[inline(always)]
    pub fn new() -> Self {
        Self {
            moves: ArrayVec::new(),
            keys: ArrayVec::new(),
            left: 0,
            highest_logit: None,
            last_logit: 0,
        }
    }

    /// Refills it with the legal moves to the points in `wanted`.
    #[inline(always)]
    pub fn fill(
        &mut self,
        position: &Position,
        pins: &Pins,
        wanted: Bitboard,
        score: impl Fn(Piece, Move) -> i32,
    ) {
        self.clear();
        position.generate(
            pins,
            wanted,
            #[inline(always)]
            |piece, from, targets| {
                targets.fold(
                    (),
                    #[inline(always)]
                    |(), to| {
                        let mv = Move::new(from, to);
                        self.put(mv, 0, score(piece, mv));
                    },
                );
            },
        );
        self.close(None);
    }

    /// Likewise with the legal quiet moves, whose score may depend on their logit.
    #[inline(always)]
    pub fn fill_by_policy(
        &mut self,
        position: &Position,
        pins: &Pins,
        (policy, simd): (&Policy, Simd),
        score: impl Fn(QuietMove, i32) -> i32,
    ) {
        self.clear();
        let mut highest = i16::MIN;
        policy.rate(
            simd,
            position,
            pins,
            #[inline(always)]
            |quiet, logit| {
                highest = highest.max(logit);
                self.put(quiet.mv, logit, score(quiet, logit.into()));
            },
        );
        self.close(Some(highest));
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.moves.clear();
        self.keys.clear();
    }

    #[inline(always)]
    fn put(&mut self, mv: Move, logit: i16, score: i32) {
        self.keys.push(score * MAX_MOVES as i32 + self.moves.len() as i32);
        self.moves.push((mv, logit));
    }

    #[inline(always)]
    fn close(&mut self, highest_logit: Option<i16>) {
        self.keys.extend([Self::ABSENT; Self::LANES - 1]);
        (self.left, self.highest_logit) = (self.moves.len(), highest_logit);
    }

    #[inline(always)]
    pub fn pick_best(&mut self) -> Option<Move> {
        self.left = self.left.checked_sub(1)?;
        let mut best = [Self::ABSENT; Self::LANES];
        let (chunks, _) = self.keys.as_chunks::<{ Self::LANES }>();
        for keys in chunks {
            best = std::array::from_fn(|lane| best[lane].max(keys[lane]));
        }
        let place = best.into_iter().fold(Self::ABSENT, i32::max) as usize % MAX_MOVES;
        self.keys[place] = Self::ABSENT;
        let (mv, logit) = self.moves[place];
        self.last_logit = logit;
        Some(mv)
    }

    /// How far the logit of the move drawn last is below the highest, if the policy has rated them.
    #[inline(always)]
    pub fn logit_gap(&self) -> Option<i32> {
        self.highest_logit.map(|highest| i32::from(highest) - i32::from(self.last_logit))
    }
}
