//! A board in 32 bytes: the point of each piece of a full set.

use crate::board::{Piece, Point, Setup};

/// The pieces of a full set.
pub const SLOTS: usize = 32;

/// The piece that each slot stands for. Game files depend on the order.
pub const SLOT_PIECES: [Piece; SLOTS] = {
    let mut pieces = [Piece::RedKing; SLOTS];
    let (mut slot, mut index) = (0, 0);
    while index < Piece::COUNT {
        let end = slot + Piece::ALL[index].kind().full_count();
        while slot < end {
            pieces[slot] = Piece::ALL[index];
            slot += 1;
        }
        index += 1;
    }
    pieces
};

/// For each slot the index of a point, or [`PackedBoard::ABSENT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedBoard(pub [u8; SLOTS]);

impl PackedBoard {
    const ABSENT: u8 = u8::MAX;

    /// The pieces must be no more than a full set, as those of a position are.
    pub fn new(pieces: impl Iterator<Item = (Point, Piece)>) -> Self {
        let mut points = [Self::ABSENT; SLOTS];
        let mut next_slot = Piece::ALL
            .map(|piece| SLOT_PIECES.partition_point(|other| other.index() < piece.index()));
        for (point, piece) in pieces {
            points[next_slot[piece.index()]] = point.index() as u8;
            next_slot[piece.index()] += 1;
        }
        Self(points)
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Point, Piece)> {
        let slots = self.0.into_iter().map(usize::from).zip(SLOT_PIECES);
        slots
            .filter(|&(index, _)| index < Point::COUNT)
            .map(|(index, piece)| (Point::from_index(index), piece))
    }

    pub fn mirrored(self) -> Self {
        Self(self.0.map(|index| match usize::from(index) {
            index @ ..Point::COUNT => Point::from_index(index).mirrored().index() as u8,
            _ => Self::ABSENT,
        }))
    }

    /// The board, with Red to move.
    pub fn to_setup(self) -> Setup {
        let mut setup = Setup::default();
        self.pieces().for_each(|(point, piece)| setup.board[point.index()] = Some(piece));
        setup
    }
}
