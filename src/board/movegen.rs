//! The one move generator. It yields legal moves only, and tests few of them to do so.

use arrayvec::ArrayVec;

use super::{Bitboard, Move, MoveList, Piece, PieceKind, Pins, Point, Position, attacks};

pub const PIECES_OF_SIDE: usize = 16;

/// Pieces that can move, each with its point and its destinations.
pub type Movers = ArrayVec<(Piece, Point, Bitboard), PIECES_OF_SIDE>;

impl Position {
    /// Every legal move. A side that has none has lost.
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.generate(&self.pins(), Bitboard::ALL, |_, from, targets| {
            targets.for_each(|to| moves.push(Move::new(from, to)));
        });
        moves
    }

    /// Whether the side to move has a legal move.
    pub fn has_legal_move(&self) -> bool {
        let mut found = false;
        self.generate(&self.pins(), Bitboard::ALL, |_, _, _| found = true);
        found
    }

    /// What [`generate`](Self::generate) finds, as a list. A loop over it is compiled once, and not
    /// once for each kind of piece.
    #[inline(always)]
    pub(crate) fn list_movers(&self, pins: &Pins, wanted: Bitboard, movers: &mut Movers) {
        self.generate(
            pins,
            wanted,
            #[inline(always)]
            |piece, from, targets| movers.push((piece, from, targets)),
        );
    }

    /// Hands `visit` each piece that has legal destinations within `wanted`, with those.
    #[inline(always)]
    pub(crate) fn generate(
        &self,
        pins: &Pins,
        wanted: Bitboard,
        mut visit: impl FnMut(Piece, Point, Bitboard),
    ) {
        let (us, occupied) = (self.turn(), self.occupied());
        let wanted = wanted & !self.side(us);
        let wanted_if_free = wanted & !pins.screens;

        macro_rules! each {
            ($kind:ident, |$from:ident| $destinations:expr) => {
                for $from in self.points_of(us, PieceKind::$kind) {
                    let destinations = $destinations;
                    let targets = if pins.needs_legality_test.contains($from) {
                        self.safe_targets($from, destinations & wanted)
                    } else {
                        destinations & wanted_if_free
                    };
                    if !targets.is_empty() {
                        visit(Piece::new(us, PieceKind::$kind), $from, targets);
                    }
                }
            };
        }
        each!(Pawn, |from| attacks::pawn(us, from));
        each!(Horse, |from| attacks::horse(from, occupied));
        each!(Cannon, |from| attacks::sight(from, occupied).cannon_destinations(occupied));
        each!(Rook, |from| attacks::sight(from, occupied).direct);
        // When only captures are wanted, there are seldom any for these.
        if wanted.intersects(Piece::new(us, PieceKind::Elephant).reachable_points()) {
            each!(Elephant, |from| attacks::elephant(from, occupied));
        }
        if wanted.intersects(Piece::new(us, PieceKind::King).reachable_points()) {
            each!(Advisor, |from| attacks::advisor(from));
            each!(King, |from| attacks::king(from));
        }
    }

    /// Those of `targets` that the piece on `from` can go to without exposing its king.
    #[inline]
    fn safe_targets(&self, from: Point, targets: Bitboard) -> Bitboard {
        if targets.is_empty() { targets } else { self.test_targets(from, targets) }
    }

    #[inline(never)]
    fn test_targets(&self, from: Point, mut targets: Bitboard) -> Bitboard {
        if let Some(checker) = self.checkers().first()
            && from != self.king(self.turn())
        {
            let (landings, screen) = self.answers_to(checker);
            if !screen.contains(from) {
                targets &= landings;
            }
        }
        targets.filter(|&to| self.checkers_after(Move::new(from, to)).is_empty()).collect()
    }
}
