//! Checks and mates in one, found without making every move.

use super::{Bitboard, Move, MoveList, Piece, PieceKind, Point, Position, attacks};

/// The ways to give check with a piece other than the one that moves.
#[derive(Default)]
struct Batteries {
    /// Pieces that may check by leaving.
    discovered_check_candidates: Bitboard,
    /// Points on which any piece becomes the screen of a cannon.
    screens: Bitboard,
}

impl Position {
    /// The legal moves that give check.
    #[inline]
    pub(crate) fn checks(&self) -> MoveList {
        let (us, occupied) = (self.turn(), self.occupied());
        let (own, piece_squares) = (self.side(us), self.checking_points());
        let Batteries { discovered_check_candidates, screens } = self.batteries();
        let mut checks = MoveList::new();
        let mut add = |from: Point, targets: Bitboard| {
            let moves = (targets & !own).map(|to| Move::new(from, to));
            let is_check = |mv| !discovered_check_candidates.contains(from) || self.gives_check(mv);
            checks.extend(moves.filter(|&mv| is_check(mv) && self.checkers_after(mv).is_empty()));
        };

        macro_rules! each {
            ($($kind:ident),*) => {$(
                for from in self.points_of(us, PieceKind::$kind) {
                    let piece = Piece::new(us, PieceKind::$kind);
                    let mut targets = attacks::destinations(piece, from, occupied);
                    if !discovered_check_candidates.contains(from) {
                        targets &= piece_squares[piece.kind().index()] | screens;
                    }
                    if !targets.is_empty() {
                        add(from, targets);
                    }
                }
            )*};
        }
        each!(Pawn, Horse, Cannon, Rook);
        if !(discovered_check_candidates & own | screens).is_empty() {
            each!(Elephant, Advisor, King);
        }
        checks
    }

    /// A check that leaves the opponent no move, if there is one.
    #[inline]
    pub(crate) fn mating_check(&self) -> Option<Move> {
        self.checks().iter().copied().find(|&mv| self.after(mv).is_mated())
    }

    /// The check that would mate the side to move if it passed, which it cannot do in check.
    #[inline]
    pub(crate) fn mate_threat(&self) -> Option<Move> {
        if self.in_check() {
            return None;
        }
        let mut passed = *self;
        passed.pass();
        passed.mating_check()
    }

    /// Whether the side to move has lost. The likeliest ways out are tried first: a step of the
    /// king, and the capture of a checker.
    #[inline]
    pub(crate) fn is_mated(&self) -> bool {
        let (king, own) = (self.king(self.turn()), self.side(self.turn()));
        let is_safe = |from, to| self.checkers_after(Move::new(from, to)).is_empty();
        let can_take = |checker| {
            let mut takers = self.attackers(checker, self.occupied()) & own;
            takers.any(|from| is_safe(from, checker))
        };
        !(attacks::king(king) & !own).any(|to| is_safe(king, to))
            && !self.checkers().first().is_some_and(can_take)
            && !self.has_legal_move()
    }

    #[inline(always)]
    fn batteries(&self) -> Batteries {
        let (us, occupied) = (self.turn(), self.occupied());
        let king = self.king(!us);
        let cannons = self.points_of(us, PieceKind::Cannon);
        let mut batteries = Batteries::default();
        for slider in (cannons | self.points_of(us, PieceKind::Rook)) & attacks::cross(king) {
            let line = attacks::between(king, slider);
            batteries.discovered_check_candidates |= line;
            if cannons.contains(slider) {
                batteries.discovered_check_candidates |= Bitboard::of(slider);
                if !line.intersects(occupied) {
                    batteries.screens |= line;
                }
            }
        }
        for horse in self.points_of(us, PieceKind::Horse) & attacks::horse_ring(king) {
            batteries.discovered_check_candidates |= Bitboard::of(attacks::horse_leg(horse, king));
        }
        batteries
    }
}

#[cfg(test)]
mod tests {
    use crate::board::reference::random_positions;

    #[test]
    fn the_short_cuts_agree_with_making_every_move() {
        let mut mates = 0;
        for position in random_positions(21, 30_000) {
            let mut expected = position.legal_moves();
            assert_eq!(position.is_mated(), expected.is_empty(), "{position}");
            expected.retain(|mv| position.after(*mv).in_check());
            assert_eq!(position.checks(), expected, "{position}");
            let mate = expected.into_iter().find(|&mv| !position.after(mv).has_legal_move());
            assert_eq!(position.mating_check(), mate, "{position}");
            mates += usize::from(mate.is_some());
        }
        assert!(mates > 50, "{mates}");
    }
}
