//! The moves of one stage of the picker.

use crate::board::{MAX_MOVES, Move, Movers, Piece, Point, Position};
use crate::nnue::Simd;
use crate::nnue::policy::Policy;
use crate::nnue::policy::features::{Features, QuietMove};

/// Moves with their scores, from which the best is drawn again and again. Most nodes draw few,
/// so this beats sorting.
pub struct ScoredMoves {
    moves: [Move; MAX_MOVES],
    /// A move's score above its place in `moves`, so that the greatest key names the best move.
    /// Those of moves that are drawn or missing are absent.
    keys: [i32; MAX_MOVES],
    count: usize,
    left: usize,
    /// None unless the policy has rated the moves.
    logits: Option<Logits>,
}

struct Logits {
    by_place: [i16; MAX_MOVES],
    highest: i16,
    last_drawn: i16,
}

impl ScoredMoves {
    const ABSENT: i32 = i32::MIN;

    #[inline(always)]
    pub fn new() -> Self {
        Self {
            moves: [Move::new(Point::A0, Point::A0); _],
            keys: [Self::ABSENT; _],
            count: 0,
            left: 0,
            logits: None,
        }
    }

    /// Refills it, once all its moves are drawn, with those of `movers`.
    #[inline(always)]
    pub fn fill(&mut self, movers: &Movers, score: impl Fn(Piece, Move) -> i32) {
        debug_assert_eq!(self.left, 0);
        let mut count = 0;
        for &(piece, from, targets) in movers {
            for to in targets {
                let mv = Move::new(from, to);
                self.put(count, mv, score(piece, mv));
                count += 1;
            }
        }
        (self.count, self.left) = (count, count);
    }

    /// Likewise with the legal quiet moves, whose score may depend on their logit.
    #[inline(always)]
    pub fn fill_by_policy(
        &mut self,
        position: &Position,
        movers: &Movers,
        (policy, simd): (&Policy, Simd),
        score: impl Fn(&QuietMove, i32) -> i32,
    ) {
        debug_assert_eq!(self.left, 0);
        // Short loops keep their values in registers, and let their loads overlap.
        let mut features = Features::default();
        features.fill(simd, position, movers);
        let (by_place, mut highest) = (policy.rate(simd, &features), i16::MIN);
        for (place, (quiet, &logit)) in features.moves.iter().zip(&by_place).enumerate() {
            highest = highest.max(logit);
            self.put(place, quiet.mv, score(quiet, logit.into()));
        }
        (self.count, self.left) = (features.moves.len(), features.moves.len());
        self.logits = Some(Logits { by_place, highest, last_drawn: 0 });
    }

    #[inline(always)]
    fn put(&mut self, place: usize, mv: Move, score: i32) {
        self.keys[place % MAX_MOVES] = score * MAX_MOVES as i32 + place as i32;
        self.moves[place % MAX_MOVES] = mv;
    }

    #[inline(always)]
    pub fn pick_best(&mut self) -> Option<Move> {
        /// A fixed number of keys is compared in a few vectors, with no loop.
        const USUAL: usize = MAX_MOVES / 2;
        self.left = self.left.checked_sub(1)?;
        let greatest = |keys: &[i32]| keys.iter().copied().fold(Self::ABSENT, i32::max);
        let mut key = greatest(&self.keys[..USUAL]);
        if self.count > USUAL {
            key = key.max(greatest(&self.keys[USUAL..]));
        }
        let place = key as usize % MAX_MOVES;
        self.keys[place] = Self::ABSENT;
        if let Some(logits) = &mut self.logits {
            logits.last_drawn = logits.by_place[place];
        }
        Some(self.moves[place])
    }

    /// How far the logit of the move drawn last is below the highest, if the policy has rated them.
    #[inline(always)]
    pub fn logit_gap(&self) -> Option<i32> {
        self.logits.as_ref().map(|it| i32::from(it.highest) - i32::from(it.last_drawn))
    }
}
