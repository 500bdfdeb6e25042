//! Who attacks what, roughly: pins are ignored, and so are the lines that a move opens or shuts.

use crate::board::{Bitboard, Color, Piece, PieceKind, Position, attacks};

/// The points on which one side could capture.
#[derive(Clone, Copy, Default)]
pub struct Attacks {
    by_pawns_or_guards: Bitboard,
    by_less_than_rooks: Bitboard,
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl Attacks {
    #[inline(always)]
    pub fn of(position: &Position, side: Color) -> Self {
        let mut cover = Self::default();
        cover.add(position, Piece::new(side, PieceKind::Pawn));
        cover.add(position, Piece::new(side, PieceKind::Advisor));
        cover.add(position, Piece::new(side, PieceKind::Elephant));
        cover.by_pawns_or_guards = cover.once;
        cover.add(position, Piece::new(side, PieceKind::Horse));
        cover.add(position, Piece::new(side, PieceKind::Cannon));
        cover.by_less_than_rooks = cover.once;
        cover.add(position, Piece::new(side, PieceKind::Rook));
        cover.add(position, Piece::new(side, PieceKind::King));
        cover
    }

    #[inline(always)]
    fn add(&mut self, position: &Position, piece: Piece) {
        for from in position.points_of(piece.color(), piece.kind()) {
            let points = attacks::captures(piece, from, position.occupied());
            self.twice |= self.once & points;
            self.once |= points;
        }
    }

    /// Where this side would gain by taking a piece of `kind`, whose friends cover `protected`.
    #[inline(always)]
    pub fn danger_to(&self, kind: PieceKind, protected: Bitboard) -> Bitboard {
        let by_cheaper = match kind {
            PieceKind::Rook => self.by_less_than_rooks,
            PieceKind::Horse | PieceKind::Cannon => self.by_pawns_or_guards,
            _ => Bitboard::EMPTY,
        };
        by_cheaper | self.once & !protected
    }

    /// The same for whatever piece stands on each point.
    #[inline(always)]
    pub fn endangered_pieces(&self, position: &Position, protected: Bitboard) -> Bitboard {
        self.by_less_than_rooks & position.kind(PieceKind::Rook)
            | self.by_pawns_or_guards & position.major_pieces()
            | self.once & !protected
    }
}

/// By kind, the points from which the mover would attack a piece that is dearer or not `protected`.
#[inline(always)]
pub fn threatening_points(
    position: &Position,
    protected: Bitboard,
) -> [Bitboard; PieceKind::COUNT] {
    let (mover, occupied) = (position.turn(), position.occupied());
    let targets = position.side(!mover) & !position.kind(PieceKind::King);
    let (loose, rooks) = (targets & !protected, targets & position.kind(PieceKind::Rook));
    let mut points = [Bitboard::EMPTY; _];
    for target in loose | rooks {
        let sight = attacks::sight(target, occupied);
        if loose.contains(target) {
            points[PieceKind::Rook.index()] |= sight.direct;
        }
        points[PieceKind::Cannon.index()] |= sight.screened;
        points[PieceKind::Horse.index()] |= attacks::horse_sources(target, occupied);
    }
    for target in targets & position.major_pieces() {
        points[PieceKind::Pawn.index()] |= attacks::pawn_sources(mover, target);
    }
    points
}
