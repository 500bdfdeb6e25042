//! One key for a position and its mirror image.

use crate::board::{Move, Position};

/// Whichever of a position and its mirror image has the lesser Zobrist key.
#[derive(Clone, Copy, Debug)]
pub(super) struct Folded {
    pub key: u64,
    is_mirrored: bool,
}

impl Folded {
    pub fn of(position: &Position) -> Self {
        let (own, mirrored) = (position.key(), position.mirrored().key());
        Self { key: own.min(mirrored), is_mirrored: mirrored < own }
    }

    /// Turns a move of the position into the stored one, or back. In a position that is its own
    /// mirror image, moves stay on the wing where they were played.
    pub fn turn(self, mv: Move) -> Move {
        if self.is_mirrored { mv.mirrored() } else { mv }
    }
}
