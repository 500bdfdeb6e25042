//! One key for a position and its mirror image.

use crate::board::Position;

/// The lesser Zobrist key of a position and of its mirror image.
#[derive(Clone, Copy, Debug)]
pub(super) struct Folded {
    pub key: u64,
}

impl Folded {
    pub fn of(position: &Position) -> Self {
        Self { key: position.key().min(position.mirrored().key()) }
    }
}
