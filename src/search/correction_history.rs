//! How far the net has been off in positions that share a part with this one.

use bytemuck::Zeroable;

use super::ordering::history::{ContinuationRows, Gravity};
use super::params::*;
use super::score::Value;
use crate::board::{Bitboard, Color, PieceKind, Position};

const PARTS: usize = 5;
const SLOT_BITS: u32 = 12;
const _: () = assert!(ContinuationRows::NO_MOVE < 1 << SLOT_BITS);

#[derive(Zeroable)]
pub struct CorrectionHistory {
    errors: [[[Gravity<CORRECTION_LIMIT>; Color::ALL.len()]; 1 << SLOT_BITS]; PARTS],
}

impl CorrectionHistory {
    /// What to add to the net's score. `last_move` is a row of the continuation history.
    #[inline]
    pub fn get(&self, position: &Position, last_move: usize) -> Value {
        let errors = self.errors.iter().zip(slots(position, last_move));
        errors.map(|(part, slot)| part[slot][position.turn().index()].get()).sum::<i32>()
            / correction_divisor()
    }

    /// Notes that a search of `depth` scored `error` above the corrected evaluation.
    pub fn learn(&mut self, position: &Position, last_move: usize, error: Value, depth: i32) {
        let step = (error * depth / correction_rate_divisor())
            .clamp(-correction_max_step(), correction_max_step());
        for (part, slot) in self.errors.iter_mut().zip(slots(position, last_move)) {
            part[slot][position.turn().index()].add(step);
        }
    }
}

/// The parts are the pawns, the kings with their guards, each side's major pieces, and the last move.
#[inline]
fn slots(position: &Position, last_move: usize) -> [usize; PARTS] {
    let (majors, pawns) = (position.major_pieces(), position.kind(PieceKind::Pawn));
    let guards = position.occupied() ^ majors ^ pawns;
    let [red, black] = Color::ALL.map(|color| majors & position.side(color));
    let slot = |points: Bitboard| (points.digest() >> (u64::BITS - SLOT_BITS)) as usize;
    [slot(pawns), slot(guards), slot(red), slot(black), last_move]
}
