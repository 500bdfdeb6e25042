//! The safety of kings: checks, pins, and which moves are legal.

use super::{Bitboard, Color, Move, PieceKind, Point, Position, attacks};

/// What limits the moves of the side to move, worked out once so that most moves need no test.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pins {
    /// Pieces whose moves must each be tested: the king, what shields it, or all when in check.
    pub needs_legality_test: Bitboard,
    /// Points on which any other piece would become the screen of a cannon aimed at its king.
    pub screens: Bitboard,
}

impl Position {
    /// Whether `mv` is legal. Any move may be asked about.
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        self.follows_movement(mv) && self.checkers_after(mv).is_empty()
    }

    /// Whether `mv`, which must be legal, gives check.
    #[inline(always)]
    pub(crate) fn gives_check(&self, mv: Move) -> bool {
        let king = self.king(!self.turn());
        if !attacks::check_zone(king).intersects(Bitboard::of(mv.from()) | Bitboard::of(mv.to())) {
            return false;
        }
        let occupied = self.occupied_after(mv);
        let unmoved = self.king_attackers(!self.turn(), king, occupied) & occupied;
        !unmoved.is_empty() || attacks::captures(self.mover(mv), mv.to(), occupied).contains(king)
    }

    /// For each kind of piece, the points from which one of the side to move would give check if
    /// it came from off the board. That is a guess at which moves check, and a cheap one.
    #[inline]
    pub(crate) fn checking_points(&self) -> [Bitboard; PieceKind::COUNT] {
        let (king, occupied) = (self.king(!self.turn()), self.occupied());
        let sight = attacks::sight(king, occupied);
        let mut points = [Bitboard::EMPTY; _];
        points[PieceKind::Rook.index()] = sight.direct;
        points[PieceKind::Cannon.index()] = sight.screened;
        points[PieceKind::Horse.index()] = attacks::horse_sources(king, occupied);
        points[PieceKind::Pawn.index()] = attacks::pawn_sources(self.turn(), king);
        points
    }

    /// Whether `mv` is a move of the side to move if its king's safety is left aside.
    #[inline]
    pub(super) fn follows_movement(&self, mv: Move) -> bool {
        self.piece_at(mv.from()).is_some_and(|piece| {
            piece.color() == self.turn()
                && !self.side(self.turn()).contains(mv.to())
                && attacks::destinations(piece, mv.from(), self.occupied()).contains(mv.to())
        })
    }

    /// The enemy pieces that attack `color`'s king, a facing king included.
    #[inline]
    pub(crate) fn checkers_of(&self, color: Color) -> Bitboard {
        self.king_attackers(color, self.king(color), self.occupied())
    }

    /// The enemy pieces that would attack the mover's king after `mv`, whoever's turn it is.
    #[inline]
    pub(crate) fn checkers_after(&self, mv: Move) -> Bitboard {
        let color = self.mover(mv).color();
        let king = if mv.from() == self.king(color) { mv.to() } else { self.king(color) };
        self.king_attackers(color, king, self.occupied_after(mv)) & !Bitboard::of(mv.to())
    }

    #[inline]
    pub(crate) fn occupied_after(&self, mv: Move) -> Bitboard {
        (self.occupied() ^ Bitboard::of(mv.from())) | Bitboard::of(mv.to())
    }

    /// The enemy pieces that would attack a king of `color` on `king`, with `occupied` in the way.
    #[inline(always)]
    pub(crate) fn king_attackers(&self, color: Color, king: Point, occupied: Bitboard) -> Bitboard {
        let enemies = self.side(!color);
        let file = attacks::sight_on_palace_file(king, occupied);
        let mut attackers = (file.direct
            & (self.kind(PieceKind::Rook) | self.kind(PieceKind::King)))
            | (file.screened & self.kind(PieceKind::Cannon));

        // In most positions no enemy is near the king or on its rank.
        if enemies.intersects(attacks::king_zone(king)) {
            let rank = attacks::sight_on_rank(king, occupied);
            attackers |= (rank.direct & self.kind(PieceKind::Rook))
                | (rank.screened & self.kind(PieceKind::Cannon))
                | (attacks::horse_sources(king, occupied) & self.kind(PieceKind::Horse))
                | (attacks::pawn_sources(!color, king) & self.kind(PieceKind::Pawn));
        }
        attackers & enemies
    }

    #[inline(always)]
    pub(crate) fn pins(&self) -> Pins {
        if self.in_check() {
            return Pins { needs_legality_test: Bitboard::ALL, screens: Bitboard::EMPTY };
        }
        let (king, enemies) = (self.king(self.turn()), self.side(!self.turn()));
        let cannons = self.kind(PieceKind::Cannon);
        let sliders = cannons | self.kind(PieceKind::Rook) | self.kind(PieceKind::King);
        let mut pins = Pins { needs_legality_test: Bitboard::of(king), screens: Bitboard::EMPTY };

        for slider in sliders & enemies & attacks::cross(king) {
            let line = attacks::between(king, slider);
            let shields = line & self.occupied();
            let spare_shields = if cannons.contains(slider) {
                shields.without_first().without_first()
            } else {
                shields.without_first()
            };
            if shields.is_empty() {
                pins.screens |= line;
            } else if spare_shields.is_empty() {
                pins.needs_legality_test |= shields;
            }
        }
        let horses = self.kind(PieceKind::Horse) & enemies;
        for horse in horses & attacks::horse_ring(king) {
            pins.needs_legality_test |= Bitboard::of(attacks::horse_leg(horse, king));
        }
        pins
    }

    /// Of a side in check: the points on which a move can answer the first checker, and the piece
    /// that can answer it by leaving, which is a cannon's screen.
    pub(super) fn answers_to(&self, checker: Point) -> (Bitboard, Bitboard) {
        let king = self.king(self.turn());
        let path = if self.kind(PieceKind::Horse).contains(checker) {
            Bitboard::of(attacks::horse_leg(checker, king))
        } else {
            attacks::between(king, checker)
        };
        (path | Bitboard::of(checker), path & self.occupied())
    }
}
