//! The worth of an exchange (子力价值).

use crate::board::PieceKind;

const ROOK: i8 = 10;
const HORSE_OR_CANNON: i8 = 5;
const GUARD: i8 = 1;

/// What one side has won less what it has lost. Pawns are kept apart because their worth floats.
#[derive(Clone, Copy, Default)]
pub(super) struct Balance {
    pieces: i8,
    pawns: i8,
}

/// The worth of a piece by itself.
pub(super) fn worth(kind: PieceKind) -> i8 {
    match kind {
        PieceKind::Rook => ROOK,
        PieceKind::Horse | PieceKind::Cannon => HORSE_OR_CANNON,
        PieceKind::Advisor | PieceKind::Elephant | PieceKind::Pawn => GUARD,
        PieceKind::King => 0,
    }
}

impl Balance {
    /// Counts a piece won if `sign` is 1, or lost if it is -1.
    pub fn add(&mut self, kind: PieceKind, sign: i8) {
        match kind {
            PieceKind::Pawn => self.pawns += sign,
            _ => self.pieces += sign * worth(kind),
        }
    }

    /// A pawn that is picked up on another point was not given for the pieces that are won, so it
    /// counts for no more than its own worth against them.
    pub fn lose_pawn_elsewhere(&mut self) {
        if self.pieces > 0 { self.pieces -= GUARD } else { self.pawns -= 1 }
    }

    pub fn is_level(self) -> bool {
        (self.pieces, self.pawns) == (0, 0)
    }

    /// Pawns against pieces are an even trade, unless the pieces amount to a rook.
    pub fn net(self) -> i8 {
        if self.pieces.signum() * self.pawns.signum() < 0 {
            self.pieces.signum() * (self.pieces.abs() - (ROOK - 1)).max(0)
        } else {
            self.pieces + self.pawns
        }
    }
}

#[cfg(test)]
mod tests {
    use PieceKind::{Advisor, Cannon, Elephant, Horse, Pawn, Rook};

    use super::*;

    fn net(won: &[PieceKind], lost: &[PieceKind]) -> i8 {
        let mut balance = Balance::default();
        won.iter().for_each(|&kind| balance.add(kind, 1));
        lost.iter().for_each(|&kind| balance.add(kind, -1));
        balance.net().signum()
    }

    #[test]
    fn a_pawn_is_a_gain_by_itself_and_even_against_less_than_a_rook() {
        assert_eq!(net(&[Pawn], &[]), 1);
        assert_eq!(net(&[Horse, Pawn], &[Cannon]), 1);
        assert_eq!(net(&[Advisor, Cannon], &[Pawn]), 0);
        assert_eq!(net(&[Pawn, Pawn], &[Elephant]), 0);
        assert_eq!(net(&[Rook], &[Pawn]), 1);
        assert_eq!(net(&[Pawn], &[Rook]), -1);
        assert_eq!(net(&[Horse, Cannon], &[Rook]), 0);
    }
}
