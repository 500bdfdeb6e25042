//! The 692 pairs of a piece and a point that it can reach, numbered without gaps.

use super::{Bitboard, Color, Piece, PieceKind, Point};

/// A piece on a point that it can reach in a game. Nets and history tables are indexed by it,
/// which keeps them at half the size of a table over all pairs.
///
/// Net files depend on the numbering: by piece, then by point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PieceSquare(u16);

impl PieceSquare {
    pub const COUNT: usize = 692;

    /// The piece must be able to reach the point.
    #[inline]
    pub const fn new(piece: Piece, point: Point) -> Self {
        TABLES.piece_squares[piece.index()][point.index()]
    }

    /// A number for the pair among those of its own side, which are half of all.
    #[inline]
    pub fn index_in_side(piece: Piece, point: Point) -> usize {
        TABLES.in_side[piece.index()][point.index()].into()
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Piece {
    /// The points that this piece can reach in a game.
    #[inline]
    pub(crate) fn reachable_points(self) -> Bitboard {
        TABLES.reachable[self.index()]
    }

    pub(super) const fn can_reach(self, point: Point) -> bool {
        let color = self.color();
        let (file, rank) = (point.file(), point.relative_to(color).rank());
        match self.kind() {
            PieceKind::King => point.is_in_palace_of(color),
            PieceKind::Advisor => matches!((file, rank), (3 | 5, 0 | 2) | (4, 1)),
            PieceKind::Elephant => matches!((file, rank), (2 | 6, 0 | 4) | (0 | 4 | 8, 2)),
            PieceKind::Pawn => matches!((file, rank), (0 | 2 | 4 | 6 | 8, 3 | 4) | (_, 5..)),
            PieceKind::Horse | PieceKind::Rook | PieceKind::Cannon => true,
        }
    }
}

struct Tables {
    piece_squares: [[PieceSquare; Point::COUNT]; Piece::COUNT],
    in_side: [[u16; Point::COUNT]; Piece::COUNT],
    reachable: [Bitboard; Piece::COUNT],
}

static TABLES: Tables = {
    let mut piece_squares = [[PieceSquare(0); Point::COUNT]; Piece::COUNT];
    let mut reachable = [Bitboard::EMPTY; Piece::COUNT];
    let (mut in_side, mut side_counts) = ([[0; Point::COUNT]; Piece::COUNT], [0; Color::ALL.len()]);
    let mut count = 0;
    let mut pair = 0;
    while pair < Piece::COUNT * Point::COUNT {
        let (piece, point) = (pair / Point::COUNT, pair % Point::COUNT);
        if Piece::ALL[piece].can_reach(Point::from_index(point)) {
            piece_squares[piece][point] = PieceSquare(count);
            reachable[piece].0 |= 1 << point;
            count += 1;
            let side = Piece::ALL[piece].color().index();
            in_side[piece][point] = side_counts[side];
            side_counts[side] += 1;
        }
        pair += 1;
    }
    assert!(count as usize == PieceSquare::COUNT);
    Tables { piece_squares, in_side, reachable }
};
