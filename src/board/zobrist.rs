//! Zobrist keys. Stored files may be keyed by them, so the numbers must never change.

use super::{Piece, Point};

pub(super) const BLACK_TO_MOVE: u64 = split_mix(0);

static PIECES: [[u64; Point::COUNT]; Piece::COUNT] = {
    let mut keys = [[0; Point::COUNT]; Piece::COUNT];
    let mut pair = 0;
    while pair < Piece::COUNT * Point::COUNT {
        keys[pair / Point::COUNT][pair % Point::COUNT] = split_mix(pair as u64 + 1);
        pair += 1;
    }
    keys
};

#[inline]
pub fn piece(piece: Piece, point: Point) -> u64 {
    PIECES[piece.index()][point.index()]
}

/// Output number `index` of the public-domain SplitMix64 generator, from a seed of zero.
const fn split_mix(index: u64) -> u64 {
    let mut state = (index + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    state = (state ^ (state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    state = (state ^ (state >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    state ^ (state >> 31)
}
