//! The inputs of the net, and the choice among its outputs.

use crate::board::{Color, Piece, Point, Post};

/// The inputs in one side's view: one for each piece on each point that it can reach.
pub const INPUTS: usize = Post::COUNT;

/// The rooks, horses and cannons of both sides at the start.
const MOST_MAJOR_PIECES: usize = 12;

/// The input that stands for `piece` on `point` in `viewer`'s view.
#[inline]
pub fn input(viewer: Color, piece: Piece, point: Point) -> usize {
    match viewer {
        Color::Red => Post::new(piece, point).index(),
        Color::Black => Post::new(piece.recolored(), point.flipped()).index(),
    }
}

/// Which of `buckets` outputs serves a position with so many major pieces.
#[inline]
pub fn bucket(major_pieces: usize, buckets: usize) -> usize {
    major_pieces * buckets / (MOST_MAJOR_PIECES + 1)
}
