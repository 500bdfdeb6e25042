//! The inputs of the net, and how the material chooses among its weights.

use crate::board::{Color, Piece, PieceKind, Point, Position, Post};

/// The inputs in one side's view: one for each piece on each point that it can reach.
pub const INPUTS: usize = Post::COUNT;
/// A bank of hidden weights has a row for each input, and then a row of biases.
pub const BANK_ROWS: usize = INPUTS + 1;

/// The kinds that choose a bank. A net with fewer banks heeds only the first of them.
pub(super) const MAJOR_KINDS: [PieceKind; 3] =
    [PieceKind::Rook, PieceKind::Cannon, PieceKind::Horse];

/// The rooks, horses and cannons of both sides at the start.
pub(super) const MOST_MAJOR_PIECES: usize = 12;

static BY_VIEWER: [[[u16; Color::ALL.len()]; Point::COUNT]; Piece::COUNT] = {
    let mut table = [[[0; _]; _]; _];
    let mut pair = 0;
    while pair < Piece::COUNT * Point::COUNT {
        let (piece, point) =
            (Piece::ALL[pair / Point::COUNT], Point::from_index(pair % Point::COUNT));
        let (red, black) = (Post::new(piece, point), Post::new(piece.recolored(), point.flipped()));
        table[piece.index()][point.index()] = [red.index() as u16, black.index() as u16];
        pair += 1;
    }
    table
};

/// The input that stands for `piece` on `point` in `viewer`'s view.
#[inline]
pub fn input(viewer: Color, piece: Piece, point: Point) -> usize {
    BY_VIEWER[piece.index()][point.index()][viewer.index()].into()
}

/// The kinds of major piece that a side has to beware of, a bit for each.
///
/// They choose the bank of its view, since what a formation is worth depends on what can attack it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dangers(u8);

impl Dangers {
    /// Those that `viewer`'s opponent still has.
    pub fn of(position: &Position, viewer: Color) -> Self {
        let is_left = |kind| !position.points_of(!viewer, kind).is_empty();
        Self(
            MAJOR_KINDS.into_iter().rev().fold(0, |bits, kind| bits << 1 | u8::from(is_left(kind))),
        )
    }

    /// The first row of their bank, in a net with so many `banks`.
    #[inline]
    pub fn first_row(self, banks: usize) -> usize {
        (usize::from(self.0) & (banks - 1)) * BANK_ROWS
    }
}

/// Which of `buckets` outputs serves a position with so many major pieces.
#[inline]
pub fn bucket(major_pieces: usize, buckets: usize) -> usize {
    major_pieces * buckets / (MOST_MAJOR_PIECES + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn banks_are_numbered_as_net_files_have_them() {
        let position = "r2k4n/9/9/9/9/9/9/9/9/C3K3C w".parse().unwrap();
        let bank = |viewer, banks| Dangers::of(&position, viewer).first_row(banks) / BANK_ROWS;
        assert_eq!([1, 2, 4, 8].map(|banks| bank(Color::Red, banks)), [0, 1, 1, 5]);
        assert_eq!([1, 2, 4, 8].map(|banks| bank(Color::Black, banks)), [0, 0, 2, 2]);
    }
}
