//! The inputs of the net, and how the material chooses among its weights.

use crate::board::{Color, Piece, PieceKind, PieceSquare, Point, Position};

/// The inputs in one side's perspective: one for each piece on each point that it can reach.
pub const INPUTS: usize = PieceSquare::COUNT;
/// A bank of hidden weights has a row for each input, and then a row of biases.
pub const BANK_ROWS: usize = INPUTS + 1;

/// The kinds that choose a bank. A net with few banks heeds only the first of them.
pub(super) const MAJOR_KINDS: [PieceKind; 3] =
    [PieceKind::Rook, PieceKind::Cannon, PieceKind::Horse];

/// The rooks, horses and cannons of both sides at the start.
pub(super) const MOST_MAJOR_PIECES: usize = 12;

/// A position with no more rooks, horses and cannons than this is an ending.
pub const ENDING_MAJOR_PIECES: usize = 3;
/// One for each set of kinds of major piece. In a net with twice as many, the others serve endings.
pub const BANKS_BEFORE_ENDING: usize = 1 << MAJOR_KINDS.len();

static BY_VIEWER: [[[u16; Color::ALL.len()]; Point::COUNT]; Piece::COUNT] = {
    let mut table = [[[0; _]; _]; _];
    let mut pair = 0;
    while pair < Piece::COUNT * Point::COUNT {
        let (piece, point) =
            (Piece::ALL[pair / Point::COUNT], Point::from_index(pair % Point::COUNT));
        let (red, black) =
            (PieceSquare::new(piece, point), PieceSquare::new(piece.recolored(), point.flipped()));
        table[piece.index()][point.index()] = [red.index() as u16, black.index() as u16];
        pair += 1;
    }
    table
};

/// The input that stands for `piece` on `point` in `viewer`'s perspective.
#[inline]
pub fn input(viewer: Color, piece: Piece, point: Point) -> usize {
    BY_VIEWER[piece.index()][point.index()][viewer.index()].into()
}

#[inline]
pub fn is_ending(position: &Position) -> bool {
    position.major_pieces().len() <= ENDING_MAJOR_PIECES
}

/// The hidden weights that serve a perspective: a bit for each kind of major piece that the opponent still
/// has, since what a formation is worth depends on what can attack it, and one for an ending.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bank(u8);

impl Bank {
    #[inline]
    pub fn of(position: &Position, viewer: Color) -> Self {
        let is_left = |kind| !position.points_of(!viewer, kind).is_empty();
        let with_kind = |bits, kind| bits << 1 | u8::from(is_left(kind));
        Self(MAJOR_KINDS.into_iter().rev().fold(u8::from(is_ending(position)), with_kind))
    }

    /// Its first row, in a net with so many `banks`.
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
        let bank = |viewer, banks| Bank::of(&position, viewer).first_row(banks) / BANK_ROWS;
        assert_eq!([1, 2, 4, 8].map(|banks| bank(Color::Red, banks)), [0, 1, 1, 5]);
        assert_eq!([1, 2, 4, 8].map(|banks| bank(Color::Black, banks)), [0, 0, 2, 2]);
        assert_eq!(Color::ALL.map(|viewer| bank(viewer, 16)), [5, 2]);
    }

    #[test]
    fn an_ending_has_banks_of_its_own_only_in_a_net_with_sixteen() {
        let position = "r2k4n/9/9/9/9/9/9/9/9/C3K4 w".parse().unwrap();
        let bank = |banks| Bank::of(&position, Color::Red).first_row(banks) / BANK_ROWS;
        assert_eq!([8, 16].map(bank), [5, 13]);
    }
}
