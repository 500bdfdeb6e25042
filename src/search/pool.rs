//! The moves of one stage of the picker.

use crate::board::{Bitboard, MAX_MOVES, Move, Piece, Pins, Point, Position};
use crate::nnue::Simd;
use crate::nnue::policy::Policy;

/// Moves with their merits, from which the best is drawn again and again. Most nodes draw few,
/// so this beats sorting.
pub struct Pool {
    /// Each with its logit.
    moves: [(Move, i16); MAX_MOVES],
    /// A move's merit above its place in `moves`, so that the greatest key names the best move.
    keys: [i32; MAX_MOVES],
    added: usize,
    left: usize,
    /// None unless the policy has rated the moves.
    highest_logit: Option<i16>,
    /// That of the move drawn last.
    last_logit: i16,
}

impl Pool {
    const ABSENT: i32 = i32::MIN;
    /// Keys are compared this many at a time, which the compiler does in vectors.
    const LANES: usize = 8;

    #[inline]
    pub fn new() -> Self {
        Self {
            moves: [(Move::new(Point::A0, Point::A0), 0); _],
            keys: [Self::ABSENT; _],
            added: 0,
            left: 0,
            highest_logit: None,
            last_logit: 0,
        }
    }

    /// Refills a pool that has been drawn empty with the legal moves to the points in `wanted`.
    #[inline(always)]
    pub fn fill(
        &mut self,
        position: &Position,
        pins: &Pins,
        wanted: Bitboard,
        merit: impl Fn(Piece, Move) -> i32,
    ) {
        let mut count = 0;
        position.generate(
            pins,
            wanted,
            #[inline(always)]
            |piece, from, targets| {
                targets.for_each(
                    #[inline(always)]
                    |to| {
                        let mv = Move::new(from, to);
                        self.put(&mut count, mv, 0, merit(piece, mv));
                    },
                );
            },
        );
        (self.added, self.left, self.highest_logit) = (count, count, None);
    }

    /// Likewise with the legal quiet moves, whose merit may depend on their logit.
    #[inline(always)]
    pub fn fill_by_policy(
        &mut self,
        position: &Position,
        pins: &Pins,
        (policy, simd): (&Policy, Simd),
        merit: impl Fn(Piece, Move, i32) -> i32,
    ) {
        let (mut count, mut highest) = (0, i16::MIN);
        policy.rate(
            simd,
            position,
            pins,
            #[inline(always)]
            |piece, mv, logit| {
                highest = highest.max(logit);
                self.put(&mut count, mv, logit, merit(piece, mv, logit.into()));
            },
        );
        (self.added, self.left, self.highest_logit) = (count, count, Some(highest));
    }

    #[inline(always)]
    fn put(&mut self, count: &mut usize, mv: Move, logit: i16, merit: i32) {
        let place = *count % MAX_MOVES;
        self.moves[place] = (mv, logit);
        self.keys[place] = merit * MAX_MOVES as i32 + place as i32;
        *count += 1;
    }

    #[inline]
    pub fn draw(&mut self) -> Option<Move> {
        self.left = self.left.checked_sub(1)?;
        let mut best = [Self::ABSENT; Self::LANES];
        let (chunks, _) = self.keys.as_chunks::<{ Self::LANES }>();
        for keys in &chunks[..self.added.div_ceil(Self::LANES)] {
            best = std::array::from_fn(|lane| best[lane].max(keys[lane]));
        }
        let place = best.into_iter().fold(Self::ABSENT, i32::max) as usize % MAX_MOVES;
        self.keys[place] = Self::ABSENT;
        let (mv, logit) = self.moves[place];
        self.last_logit = logit;
        Some(mv)
    }

    /// How far the logit of the move drawn last is below the highest, if the policy has rated them.
    #[inline]
    pub fn doubt(&self) -> Option<i32> {
        self.highest_logit.map(|highest| i32::from(highest) - i32::from(self.last_logit))
    }
}
