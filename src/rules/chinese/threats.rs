//! What the side to move could win in one position (24.2, 24.3).

use std::cell::OnceCell;

use super::loose_position::LoosePosition;
use super::threat_search::{Constraints, Goal, ThreatSearch, Winnings};
use crate::board::{Bitboard, Move, PieceKind, Point, attacks};

/// The longest run of checks that makes a mate threat.
const MATING_CHECKS: u8 = 5;
/// A mate as short as this is looked for again if long failing lines may have hidden it.
const SHORT_MATE: u8 = 2;
/// The most checks that either side may give while material changes hands.
const EXCHANGE_CHECKS: u8 = 4;

#[derive(Clone)]
pub(super) struct Threats {
    pub board: LoosePosition,
    /// An opponent's threats are looked at less deeply, or each side's would wait on the other's.
    is_shallow: bool,
    /// The own pieces that may be left hanging without spoiling a threat.
    expendable: Bitboard,
    loose: OnceCell<Bitboard>,
    traded: OnceCell<Bitboard>,
    endangered: OnceCell<Bitboard>,
}

impl Threats {
    pub fn new(board: LoosePosition) -> Self {
        let [loose, traded, endangered] = Default::default();
        Self { board, is_shallow: false, expendable: Bitboard::ALL, loose, traded, endangered }
    }

    /// The same threats if the loss of `pieces` counts even though they hang anyway.
    pub fn counting_loss_of(&self, pieces: Bitboard) -> Self {
        Self { expendable: !pieces, ..self.clone() }
    }

    pub fn opponent(&self) -> Self {
        Self { is_shallow: true, ..Self::new(self.board.passed()) }
    }

    /// Whether `first` begins a run of checks that mates.
    pub fn mates(&self, search: &mut ThreatSearch, first: Move) -> bool {
        let mates = |search: &mut ThreatSearch, traded| {
            let constraints = |attacker_checks| Constraints {
                attacker_checks,
                traded,
                ..Constraints::plain(Goal::Mate, first)
            };
            search.prove(&self.board, first, constraints(MATING_CHECKS)).is_some()
                || (search.was_cut_short()
                    && search.prove(&self.board, first, constraints(SHORT_MATE)).is_some())
        };
        self.board.gives_check(first) && mates(search, Bitboard::EMPTY) && {
            let traded = self.traded(search);
            traded.is_empty() || mates(search, traded)
        }
    }

    /// Whether `mv` takes something that is material.
    pub fn takes_material(&self, mv: Move) -> bool {
        self.board.position.piece_at(mv.to()).is_some_and(|victim| {
            victim.kind() != PieceKind::Pawn || !mv.to().is_home_of(victim.color())
        })
    }

    /// What a line that begins with `first` wins, if the enemy pieces in `known` do not count.
    pub fn wins(
        &self,
        search: &mut ThreatSearch,
        first: Move,
        goal: Goal,
        known: Bitboard,
    ) -> Option<Winnings> {
        let takes = self.takes_material(first) && !known.contains(first.to());
        if !takes && !self.board.gives_check(first) {
            return None;
        }
        // Most lines fail to mere recaptures, and then the costlier questions need not be asked.
        let own = self.board.position.side(self.board.position.turn());
        let ignored = own | known | (self.loose(search) & !Bitboard::of(first.to()));
        let easy = Constraints {
            ignored,
            attacker_checks: EXCHANGE_CHECKS,
            ..Constraints::plain(goal, first)
        };
        search.prove(&self.board, first, easy)?;

        let constraints = self.constraints(search, first, goal, known);
        search.prove(&self.board, first, constraints)
    }

    /// Whether the piece that plays `first` needs no other to capture or check.
    pub fn wins_alone(
        &self,
        search: &mut ThreatSearch,
        first: Move,
        goal: Goal,
        known: Bitboard,
    ) -> bool {
        let constraints = self.constraints(search, first, goal, known);
        search
            .prove(
                &self.board,
                first,
                Constraints { traded: Bitboard::EMPTY, alone: true, ..constraints },
            )
            .is_some()
    }

    /// Whether `capture` wins something if only recaptures follow.
    pub fn wins_on_the_point(&self, search: &mut ThreatSearch, capture: Move) -> bool {
        search.prove(&self.board, capture, Constraints::plain(Goal::Gain, capture)).is_some()
    }

    /// The most valuable piece outside `known` that a single capture wins after the check `first`,
    /// however it is answered (将军抽子).
    pub fn taken_after_check(
        &self,
        search: &mut ThreatSearch,
        first: Move,
        known: Bitboard,
    ) -> Option<Point> {
        if !self.board.gives_check(first) || self.board.uncovers_check(first) {
            return None;
        }
        let (position, after) = (&self.board.position, self.board.after(first).position);
        let majors =
            position.major_pieces() & after.side(after.turn()) & !known & !self.loose(search);
        let is_won = |&victim: &Point| {
            let others = position.side(after.turn()) & !Bitboard::of(victim);
            let mut attackers =
                after.attackers(victim, after.occupied()) & after.side(position.turn());
            attackers.next().is_some() && attackers.is_empty() && {
                let constraints = self.constraints(search, first, Goal::Gain, others);
                search
                    .prove(&self.board, first, Constraints { attacker_checks: 0, ..constraints })
                    .is_some()
            }
        };
        majors.filter(is_won).max_by_key(|&victim| position.kind(PieceKind::Rook).contains(victim))
    }

    /// Adds to `known` every piece that one of `firsts` wins, until they win nothing further.
    pub fn exhaust(
        &self,
        search: &mut ThreatSearch,
        firsts: &[Move],
        goal: Goal,
        mut known: Bitboard,
    ) -> Bitboard {
        for &first in firsts {
            while let Some(winnings) = self.wins(search, first, goal, known)
                && winnings.victims.intersects(!known)
            {
                known |= winnings.victims;
            }
        }
        known
    }

    pub fn is_exchange_offer(&self, search: &mut ThreatSearch, capture: Move) -> bool {
        self.is_mutual(capture) && self.traded(search).contains(capture.to())
    }

    /// 兑 (24.4): the pairs of like pieces that face each other, where the opponent may take first
    /// without losing material or being mated.
    fn traded(&self, search: &mut ThreatSearch) -> Bitboard {
        if self.is_shallow {
            return Bitboard::EMPTY;
        }
        *self.traded.get_or_init(|| {
            let opponent = self.opponent();
            let acceptances = opponent.board.captures().into_iter().filter(|&capture| {
                opponent.is_mutual(capture) && {
                    let constraints =
                        opponent.constraints(search, capture, Goal::NoLoss, Bitboard::EMPTY);
                    search.prove(&opponent.board, capture, constraints).is_some()
                }
            });
            acceptances.flat_map(|capture| [capture.from(), capture.to()]).collect()
        })
    }

    /// The own pieces that the opponent could win if it were to move.
    pub fn endangered(&self, search: &mut ThreatSearch) -> Bitboard {
        *self.endangered.get_or_init(|| {
            let opponent = self.opponent();
            if self.is_shallow {
                opponent.loose(search)
            } else {
                opponent.exhaust(
                    search,
                    &opponent.board.forcing_moves(),
                    Goal::Gain,
                    Bitboard::EMPTY,
                )
            }
        })
    }

    /// Whether the two pieces of `capture` are of one kind and attack each other.
    fn is_mutual(&self, capture: Move) -> bool {
        let position = &self.board.position;
        let twin = position.mover(capture).recolored();
        position.piece_at(capture.to()) == Some(twin)
            && attacks::captures(twin, capture.to(), position.occupied()).contains(capture.from())
    }

    /// The enemy pieces that fall to an exchange on their own point.
    fn loose(&self, search: &mut ThreatSearch) -> Bitboard {
        *self.loose.get_or_init(|| {
            let winning = self.board.captures().into_iter().filter(|&capture| {
                self.takes_material(capture) && self.wins_on_the_point(search, capture)
            });
            winning.map(Move::to).collect()
        })
    }

    fn constraints(
        &self,
        search: &mut ThreatSearch,
        first: Move,
        goal: Goal,
        known: Bitboard,
    ) -> Constraints {
        let hanging = self.loose(search) | (self.endangered(search) & self.expendable);
        Constraints {
            goal,
            ignored: known | (hanging & !Bitboard::of(first.to())),
            traded: self.traded(search),
            attacker_checks: EXCHANGE_CHECKS,
            defender_checks: EXCHANGE_CHECKS,
            alone: false,
        }
    }
}
