//! The moves between two occurrences of a position.

use super::history::HistoryEntry;
use crate::board::{Bitboard, Color, Move, Point, Position};

/// A run of moves that ends in the position in which it began.
pub(super) struct Cycle<'a> {
    entries: &'a [HistoryEntry],
}

/// One move with the positions around it.
#[derive(Clone, Copy)]
pub(super) struct CyclePly<'a> {
    pub before: &'a Position,
    pub mv: Move,
    pub after: &'a Position,
}

impl<'a> CyclePly<'a> {
    /// None if `second` arose by a pass.
    pub fn between(first: &'a HistoryEntry, second: &'a HistoryEntry) -> Option<Self> {
        Some(Self { before: &first.position, mv: second.arrival?, after: &second.position })
    }
}

impl<'a> Cycle<'a> {
    pub fn new(entries: &'a [HistoryEntry]) -> Self {
        Self { entries }
    }

    pub fn steps(&self) -> impl Iterator<Item = CyclePly<'a>> + use<'a> {
        self.entries.windows(2).filter_map(|pair| CyclePly::between(&pair[0], &pair[1]))
    }

    pub fn steps_of(&self, color: Color) -> impl Iterator<Item = CyclePly<'a>> {
        self.steps().filter(move |step| step.before.turn() == color)
    }

    pub fn always_checks(&self, color: Color) -> bool {
        self.steps_of(color).all(|step| step.after.in_check())
    }
}

/// Where a set of pieces stands after `mv`.
pub(super) fn points_after_move(pieces: Bitboard, mv: Move) -> Bitboard {
    if pieces.contains(mv.from()) {
        pieces ^ Bitboard::of(mv.from()) | Bitboard::of(mv.to())
    } else {
        pieces
    }
}

/// Where the piece on `point` stood before `mv`.
pub(super) fn traced_back(point: Point, mv: Move) -> Point {
    if point == mv.to() { mv.from() } else { point }
}
