//! A position in which a check may be left unanswered.
//!
//! To tell whether an answer to check makes a new threat, the referee asks what the side could
//! have done had it been free to ignore that check.

use super::material::worth;
use crate::board::{Bitboard, Move, MoveList, PieceKind, Point, Position, attacks};

#[derive(Clone, Copy)]
pub(super) struct LoosePosition {
    pub position: Position,
    /// Pieces whose check does not count until they move.
    excused: Bitboard,
}

impl LoosePosition {
    /// The side to move may ignore a check in which it stands.
    pub fn new(position: &Position) -> Self {
        Self { position: *position, excused: position.checkers() }
    }

    /// The same scene with the other side to move.
    pub fn passed(mut self) -> Self {
        self.position.pass();
        self
    }

    /// The same scene less some pieces of the side to move, unless that exposes the other king.
    pub fn without(mut self, pieces: Bitboard) -> Option<Self> {
        pieces.for_each(|point| self.position.remove(point));
        self.position
            .checkers_of(!self.position.turn())
            .is_empty()
            .then(|| Self::new(&self.position))
    }

    pub fn play(&mut self, mv: Move) {
        self.position.play(mv);
        self.excused &= !(Bitboard::of(mv.from()) | Bitboard::of(mv.to()));
    }

    pub fn after(mut self, mv: Move) -> Self {
        self.play(mv);
        self
    }

    pub fn checkers(&self) -> Bitboard {
        self.position.checkers() & !self.excused
    }

    pub fn in_check(&self) -> bool {
        !self.checkers().is_empty()
    }

    pub fn gives_check(&self, mv: Move) -> bool {
        if self.excused.is_empty() {
            self.position.gives_check(mv)
        } else {
            self.after(mv).in_check()
        }
    }

    /// Whether `mv` gives check with a piece other than the one that moves.
    pub fn uncovers_check(&self, mv: Move) -> bool {
        self.after(mv).checkers().intersects(!Bitboard::of(mv.to()))
    }

    /// The legal moves that land on `targets`, the best captures first.
    pub fn moves_to(&self, targets: Bitboard) -> MoveList {
        self.select(targets, |_, targets| targets)
    }

    pub fn captures(&self) -> MoveList {
        self.moves_to(self.position.occupied())
    }

    /// The captures, then the other checks.
    pub fn forcing_moves(&self) -> MoveList {
        let (occupied, king) =
            (self.position.occupied(), self.position.king(!self.position.turn()));
        let lines = attacks::cross(king);
        let leaps = attacks::horse_sources(king, Bitboard::EMPTY);
        self.select(Bitboard::ALL, |from, targets| {
            let is_leg =
                from.file().abs_diff(king.file()) == 1 && from.rank().abs_diff(king.rank()) == 1;
            let may_check = if is_leg || lines.contains(from) { targets } else { lines | leaps };
            let checks = (targets & may_check & !occupied)
                .filter(|&to| self.gives_check(Move::new(from, to)));
            (targets & occupied) | checks.collect()
        })
    }

    fn select(&self, wanted: Bitboard, keep: impl Fn(Point, Bitboard) -> Bitboard) -> MoveList {
        let position = &self.position;
        let mut moves = MoveList::new();
        let mut add =
            |from, targets| moves.extend(keep(from, targets).map(|to| Move::new(from, to)));
        if self.excused.is_empty() {
            position.generate(&position.pins(), wanted, |_, from, targets| add(from, targets));
        } else {
            let own = position.side(position.turn());
            let wanted = wanted & !own & !position.kind(PieceKind::King);
            for (from, piece) in position.pieces().filter(|&(from, _)| own.contains(from)) {
                let is_safe = |&to: &Point| {
                    !position.checkers_after(Move::new(from, to)).intersects(!self.excused)
                };
                let targets = attacks::destinations(piece, from, position.occupied()) & wanted;
                // Stepping along its line would only give the same check again.
                let targets = if self.excused.contains(from) {
                    targets & position.occupied()
                } else {
                    targets
                };
                add(from, targets.filter(is_safe).collect());
            }
        }
        moves.sort_by_key(|&mv| match position.piece_at(mv.to()) {
            Some(victim) => (-worth(victim.kind()), worth(position.mover(mv).kind())),
            None => (1, 0),
        });
        moves
    }
}
