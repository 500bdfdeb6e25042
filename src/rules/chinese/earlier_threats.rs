//! What the mover could already do before its move, and so does not newly threaten.

use std::cell::OnceCell;

use super::threat_search::{Goal, ThreatSearch};
use super::threats::Threats;
use crate::board::{Bitboard, Move, MoveList, PieceKind};
use crate::rules::cycle::traced_back;

/// Its methods take moves as they are spelled after the move.
pub(super) struct EarlierThreats {
    threats: Threats,
    mv: Move,
    firsts: MoveList,
    victims: OnceCell<Bitboard>,
}

impl EarlierThreats {
    pub fn new(threats: Threats, mv: Move) -> Self {
        Self { firsts: threats.board.forcing_moves(), threats, mv, victims: OnceCell::new() }
    }

    /// The own pieces that hung, and are not among those in `hanging` now.
    pub fn saved(&self, search: &mut ThreatSearch, hanging: Bitboard) -> Bitboard {
        let hanging: Bitboard = hanging.map(|point| traced_back(point, self.mv)).collect();
        self.threats.endangered(search) & !hanging
    }

    /// The same past if the loss of `pieces` counts.
    pub fn counting_loss_of(&self, pieces: Bitboard) -> Self {
        Self::new(self.threats.counting_loss_of(pieces), self.mv)
    }

    /// Whether the same piece could begin a mate on the same point.
    pub fn mated(&self, search: &mut ThreatSearch, first: Move) -> bool {
        self.earlier(first).is_some_and(|old| self.threats.mates(search, old))
    }

    /// The pieces that could be won in any way.
    pub fn victims(&self, search: &mut ThreatSearch) -> Bitboard {
        *self
            .victims
            .get_or_init(|| self.threats.exhaust(search, &self.firsts, Goal::Gain, Bitboard::EMPTY))
    }

    /// The same with those that could be taken for an even result.
    pub fn victims_at_even_result(&self, search: &mut ThreatSearch) -> Bitboard {
        let won = self.victims(search);
        self.threats.exhaust(search, &self.firsts, Goal::GainOrFreeCapture, won)
    }

    /// Whether the same piece could reach `goal` by the same capture.
    pub fn won(&self, search: &mut ThreatSearch, capture: Move, goal: Goal) -> bool {
        let wins = |old| self.threats.wins(search, old, goal, Bitboard::EMPTY).is_some();
        self.earlier(capture).is_some_and(wins)
    }

    /// A lone attacking piece that defends against mate may attack advisors and elephants (26.2).
    pub fn exempt_guards(&self, search: &mut ThreatSearch) -> Bitboard {
        let position = &self.threats.board.position;
        let attackers = position.attacking_pieces() & position.side(position.turn());
        if attackers != Bitboard::of(self.mv.from()) {
            return Bitboard::EMPTY;
        }
        let opponent = self.threats.opponent();
        let firsts = opponent.board.forcing_moves();
        if firsts.into_iter().any(|first| opponent.mates(search, first)) {
            let guards = position.kind(PieceKind::Advisor) | position.kind(PieceKind::Elephant);
            guards & position.side(!position.turn())
        } else {
            Bitboard::EMPTY
        }
    }

    /// The same piece's move to the same point, if that was a capture or a check.
    fn earlier(&self, first: Move) -> Option<Move> {
        let old = Move::new(traced_back(first.from(), self.mv), first.to());
        self.firsts.contains(&old).then_some(old)
    }
}
