//! How far the net has been off in positions that share a part with this one.

use bytemuck::Zeroable;

use super::ordering::history::{ContinuationRows, Gravity};
use super::params::*;
use super::score::Value;
use crate::board::{Color, Move, Piece, PieceKind, Point, Position, zobrist};
use crate::sys;

/// The pawns, the kings with their guards, and each side's major pieces.
const KEYS: usize = 4;
const KEY_BITS: usize = u64::BITS as usize / KEYS;
/// Those, the last move, and the last two.
const PARTS: usize = KEYS + 2;
const SLOTS: usize = 1 << 14;
const _: () = assert!(ContinuationRows::NO_MOVE < SLOTS);
/// A part's weight is in so many shares of its error.
const WEIGHT_ONE: i32 = 1024;

/// A short Zobrist key for each of the parts of a position, side by side.
#[derive(Clone, Copy, Default)]
pub struct PartKeys(u64);

impl PartKeys {
    pub fn of(position: &Position) -> Self {
        Self(position.pieces().fold(0, |keys, (point, piece)| keys ^ key(piece, point)))
    }

    #[inline(always)]
    pub fn after(self, position: &Position, mv: Move) -> Self {
        let piece = position.mover(mv);
        let captured = position.piece_at(mv.to()).map_or(0, |victim| key(victim, mv.to()));
        Self(self.0 ^ key(piece, mv.from()) ^ key(piece, mv.to()) ^ captured)
    }
}

#[inline(always)]
fn key(piece: Piece, point: Point) -> u64 {
    const MASKS: [u64; Piece::COUNT] = {
        let mut masks = [0; _];
        let mut index = 0;
        while index < Piece::COUNT {
            let part = match Piece::ALL[index].kind() {
                PieceKind::Pawn => 0,
                PieceKind::King | PieceKind::Advisor | PieceKind::Elephant => 1,
                _ => 2 + Piece::ALL[index].color().index(),
            };
            masks[index] = ((1 << KEY_BITS) - 1) << (part * KEY_BITS);
            index += 1;
        }
        masks
    };
    zobrist::piece(piece, point) & MASKS[piece.index()]
}

/// Where the errors of one position are kept.
#[derive(Clone, Copy)]
pub struct CorrectionSlots {
    turn: Color,
    slots: [usize; PARTS],
}

impl CorrectionSlots {
    #[inline(always)]
    pub fn new(
        turn: Color,
        keys: PartKeys,
        ContinuationRows([last, before, _]): ContinuationRows,
    ) -> Self {
        const SCATTER: usize = 2_741;
        let key = |part: usize| (keys.0 >> (part * KEY_BITS)) as usize % SLOTS;
        let (own, other) = (key(2 + turn.index()), key(2 + (!turn).index()));
        Self { turn, slots: [key(0), key(1), own, other, last, (before * SCATTER + last) % SLOTS] }
    }
}

#[derive(Zeroable)]
pub struct CorrectionHistory {
    errors: [[[Gravity<CORRECTION_LIMIT>; Color::ALL.len()]; SLOTS]; PARTS],
}

impl CorrectionHistory {
    #[inline(always)]
    pub fn prefetch(&self, CorrectionSlots { slots, .. }: CorrectionSlots) {
        self.errors.iter().zip(slots).for_each(|(part, slot)| sys::prefetch(&part[slot % SLOTS]));
    }

    /// What to add to the net's score.
    #[inline(always)]
    pub fn get(&self, CorrectionSlots { turn, slots }: CorrectionSlots) -> Value {
        let error = |part: usize| self.errors[part][slots[part] % SLOTS][turn.index()].get();
        let sum = error(0) * correction_by_pawns()
            + error(1) * correction_by_guards()
            + (error(2) + error(3)) * correction_by_major_pieces()
            + error(4) * correction_by_last_move()
            + error(5) * correction_by_last_two_moves();
        sum / WEIGHT_ONE
    }

    /// Notes that a search of `depth` scored `error` above the corrected evaluation.
    #[inline(always)]
    pub fn learn(
        &mut self,
        CorrectionSlots { turn, slots }: CorrectionSlots,
        error: Value,
        depth: i32,
    ) {
        let step = (error * depth * correction_rate_percent() / 100)
            .clamp(-correction_max_step(), correction_max_step());
        for (part, slot) in self.errors.iter_mut().zip(slots) {
            part[slot % SLOTS][turn.index()].add(step);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::reference::random_positions;

    #[test]
    fn the_keys_follow_the_moves_and_tell_the_major_pieces_apart() {
        for position in random_positions(14, 100) {
            for mv in position.legal_moves() {
                let followed = PartKeys::of(&position).after(&position, mv);
                assert_eq!(followed.0, PartKeys::of(&position.after(mv)).0);
            }
        }
        let keys =
            |piece| PartKeys::of(&format!("3k5/9/9/9/9/9/9/9/9/{piece}3K4 w").parse().unwrap()).0;
        assert!(keys('R') != keys('N') && keys('N') != keys('C'));
    }
}
