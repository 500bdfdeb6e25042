//! How far the net has been off in positions that share a part with this one.

use bytemuck::Zeroable;

use super::history::Tally;
use super::params::*;
use super::score::Value;
use crate::board::{Color, PieceKind, Position};

const PARTS: usize = 4;
const SLOT_BITS: u32 = 12;

#[derive(Zeroable)]
pub struct Corrections {
    errors: [[[Tally<CORRECTION_LIMIT>; Color::ALL.len()]; 1 << SLOT_BITS]; PARTS],
}

impl Corrections {
    /// What to add to the net's score.
    #[inline]
    pub fn get(&self, position: &Position) -> Value {
        let errors = self.errors.iter().zip(slots(position));
        errors.map(|(part, slot)| part[slot][position.turn().index()].get()).sum::<i32>()
            / correction_divisor()
    }

    /// Notes that a search of `depth` scored `error` above the corrected evaluation.
    pub fn learn(&mut self, position: &Position, error: Value, depth: i32) {
        let step = (error * depth / correction_rate_divisor())
            .clamp(-correction_max_step(), correction_max_step());
        for (part, slot) in self.errors.iter_mut().zip(slots(position)) {
            part[slot][position.turn().index()].add(step);
        }
    }
}

/// The parts are the pawns, the kings with their guards, and each side's major pieces.
#[inline]
fn slots(position: &Position) -> [usize; PARTS] {
    let (majors, pawns) = (position.major_pieces(), position.kind(PieceKind::Pawn));
    let guards = position.occupied() ^ majors ^ pawns;
    let parts =
        [pawns, guards, majors & position.side(Color::Red), majors & position.side(Color::Black)];
    parts.map(|points| (points.digest() >> (u64::BITS - SLOT_BITS)) as usize)
}
