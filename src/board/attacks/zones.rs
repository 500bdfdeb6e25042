//! The points around a king that matter to its safety, for ruling out a check at a glance.

use crate::board::{Bitboard, Point};

/// The points from which `king` can be attacked other than along its file, and those next to it.
#[inline]
pub fn king_zone(king: Point) -> Bitboard {
    ZONES[king.index()].0
}

/// The points that a move must leave or land on to give check: the king zone and the file.
#[inline]
pub fn check_zone(king: Point) -> Bitboard {
    ZONES[king.index()].1
}

static ZONES: [(Bitboard, Bitboard); Point::COUNT] = {
    let mut zones = [(Bitboard::EMPTY, Bitboard::EMPTY); Point::COUNT];
    let mut pair = 0;
    while pair < Point::COUNT * Point::COUNT {
        let (king, other) =
            (Point::from_index(pair / Point::COUNT), Point::from_index(pair % Point::COUNT));
        let steps = (king.file().abs_diff(other.file()), king.rank().abs_diff(other.rank()));
        let is_near = matches!(steps, (_, 0) | (0 | 1, 1) | (1, 2) | (2, 1));
        zones[king.index()].0.0 |= (is_near as u128) << other.index();
        zones[king.index()].1.0 |= ((is_near || steps.0 == 0) as u128) << other.index();
        pair += 1;
    }
    zones
};
