//! Plays out captures and checks to see whether a threat is real.
//!
//! One small proof search answers every such question. Either side may stop unless it is in check,
//! so protectors, false protectors, hidden protectors and exchanges over several points need no cases of their own.

use arrayvec::ArrayVec;

use super::loose_position::LoosePosition;
use super::material::Balance;
use crate::board::{Bitboard, Color, Move, MoveList, PieceKind, Point};
use crate::rules::cycle::{points_after_move, traced_back};

/// After this many positions in one question, neither side may begin further checks.
const NODES_WITH_CHECKS: u32 = 1_500;
/// Checks that answer checks are not counted, so only this ends a run of them.
const MAX_PLIES: usize = 24;

/// What the attacker has to reach.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Mate,
    Gain,
    /// A gain, or an even result in which neither the piece that moved first nor the one that captured
    /// first is taken (26.5).
    GainOrFreeCapture,
    NoLoss,
}

/// The terms on which a line is played out.
#[derive(Clone, Copy)]
pub(super) struct Constraints {
    pub goal: Goal,
    /// Pieces of either side that count for nothing until they capture or check: what hangs
    /// anyway is no part of this exchange.
    pub ignored: Bitboard,
    /// Pieces of both sides that stand in an offer to trade. The attacker may not make that trade.
    pub traded: Bitboard,
    pub attacker_checks: u8,
    pub defender_checks: u8,
    /// The piece that moves first must do without help.
    pub alone: bool,
}

impl Constraints {
    /// No checks, and nothing counts but the piece that `first` takes and those that recapture.
    pub fn plain(goal: Goal, first: Move) -> Self {
        let (ignored, traded) = (!Bitboard::of(first.to()), Bitboard::EMPTY);
        Self { goal, ignored, traded, attacker_checks: 0, defender_checks: 0, alone: false }
    }

    fn forbids(&self, mv: Move) -> bool {
        self.traded.contains(mv.from()) && self.traded.contains(mv.to())
    }
}

/// What the attacker wins against the best defence found.
#[derive(Clone, Copy)]
pub(super) struct Winnings {
    /// Where the pieces that it takes stood at the start.
    pub victims: Bitboard,
    net: i8,
}

/// A position within a line, and the line's account so far.
#[derive(Clone, Copy)]
struct Sequence {
    board: LoosePosition,
    constraints: Constraints,
    attacker: Color,
    balance: Balance,
    victims: Bitboard,
    /// Pawns that had not crossed the river at the start are never material.
    home_pawns: Bitboard,
    /// The piece that moved first, until it is taken.
    leader: Bitboard,
    begins_with_capture: bool,
    /// The piece that captured first, until it is taken.
    first_taker: Bitboard,
    /// The piece that has just captured.
    last: Bitboard,
}

/// The work done about one move.
pub(super) struct ThreatSearch {
    max_nodes: u32,
    nodes: u32,
    checks_until: u32,
    path: ArrayVec<Move, MAX_PLIES>,
}

impl ThreatSearch {
    pub fn new(max_nodes: u32) -> Self {
        Self { max_nodes, nodes: 0, checks_until: 0, path: ArrayVec::new() }
    }

    /// Whether the last question was too large for all its checks to be tried.
    pub fn was_cut_short(&self) -> bool {
        self.nodes >= self.checks_until
    }

    /// Whether some question went unanswered for lack of nodes.
    pub fn is_spent(&self) -> bool {
        self.nodes >= self.max_nodes
    }

    /// What the side to move wins by force if it begins with `first`.
    pub fn prove(
        &mut self,
        board: &LoosePosition,
        first: Move,
        constraints: Constraints,
    ) -> Option<Winnings> {
        if constraints.forbids(first) || (constraints.alone && board.uncovers_check(first)) {
            return None;
        }
        let position = &board.position;
        let is_home = |&point: &Point| {
            position.piece_at(point).is_some_and(|pawn| point.is_home_of(pawn.color()))
        };
        let line = Sequence {
            board: *board,
            constraints,
            attacker: position.turn(),
            balance: Balance::default(),
            victims: Bitboard::EMPTY,
            home_pawns: position.kind(PieceKind::Pawn).filter(is_home).collect(),
            leader: Bitboard::of(first.from()),
            begins_with_capture: position.piece_at(first.to()).is_some(),
            first_taker: Bitboard::EMPTY,
            last: Bitboard::EMPTY,
        };
        self.checks_until = self.nodes + NODES_WITH_CHECKS;
        self.follow(&line, first)
    }

    fn follow(&mut self, line: &Sequence, mv: Move) -> Option<Winnings> {
        if self.is_spent() || self.path.len() >= MAX_PLIES {
            return None;
        }
        self.nodes += 1;
        let origin = || self.path.iter().rev().fold(mv.to(), |point, &mv| traced_back(point, mv));
        let next = line.after(mv, origin);
        self.path.push(mv);
        let winnings =
            if next.is_attackers_turn() { self.attack(&next) } else { self.defend(&next) };
        self.path.pop();
        winnings
    }

    fn attack(&mut self, line: &Sequence) -> Option<Winnings> {
        let in_check = line.board.in_check();
        if !in_check && line.reaches_goal() {
            return Some(line.winnings());
        }
        let may_check = line.constraints.attacker_checks > 0 && self.nodes < self.checks_until;
        if line.constraints.goal == Goal::Mate && !may_check {
            return None;
        }
        let moves = line.options(may_check).into_iter();
        moves.filter(|&mv| line.suits_attacker(mv)).find_map(|mv| self.follow(line, mv))
    }

    fn defend(&mut self, line: &Sequence) -> Option<Winnings> {
        let mut least = if line.board.in_check() {
            Winnings { victims: Bitboard::EMPTY, net: i8::MAX }
        } else {
            line.reaches_goal().then(|| line.winnings())?
        };
        let may_check = line.constraints.defender_checks > 0 && self.nodes < self.checks_until;
        for mv in line.options(may_check) {
            let winnings = self.follow(line, mv)?;
            if winnings.net < least.net {
                least = winnings;
            }
        }
        Some(least)
    }
}

impl Sequence {
    fn is_attackers_turn(&self) -> bool {
        self.board.position.turn() == self.attacker
    }

    fn winnings(&self) -> Winnings {
        Winnings { victims: self.victims, net: self.balance.net() }
    }

    fn reaches_goal(&self) -> bool {
        let net = self.balance.net();
        // A pawn that is given with check for an advisor or a horse makes no even result.
        let is_even = if self.begins_with_capture { net == 0 } else { self.balance.is_level() };
        match self.constraints.goal {
            Goal::Mate => false,
            Goal::Gain => net > 0,
            Goal::GainOrFreeCapture => {
                net > 0 || (is_even && !self.leader.is_empty() && !self.first_taker.is_empty())
            }
            Goal::NoLoss => net >= 0,
        }
    }

    fn counts(&self, point: Point) -> bool {
        (self.board.position.occupied() & !self.constraints.ignored & !self.home_pawns)
            .contains(point)
    }

    /// Every answer to a check; otherwise the captures that count, the recaptures, and the checks.
    fn options(&self, may_check: bool) -> MoveList {
        if self.board.in_check() {
            return self.board.moves_to(Bitboard::ALL);
        }
        let mut moves = if may_check { self.board.forcing_moves() } else { self.board.captures() };
        moves.retain(|&mut mv| {
            let takes = self.counts(mv.to()) || self.last.contains(mv.to());
            (takes && self.constraints.goal != Goal::Mate)
                || (may_check && self.board.gives_check(mv))
        });
        moves
    }

    fn suits_attacker(&self, mv: Move) -> bool {
        if self.constraints.forbids(mv) {
            return false;
        }
        if self.board.in_check() {
            return self.constraints.goal != Goal::Mate || self.board.gives_check(mv);
        }
        if self.constraints.alone {
            return self.leader.contains(mv.from()) && !self.board.uncovers_check(mv);
        }
        // What a king or pawn then picks up by itself is no gain (26.1).
        let kind = self.board.position.mover(mv).kind();
        !matches!(kind, PieceKind::King | PieceKind::Pawn)
            || self.last.contains(mv.to())
            || self.board.gives_check(mv)
    }

    fn after(&self, mv: Move, victim_origin: impl Fn() -> Point) -> Self {
        let mut next = *self;
        let victim = self.board.position.piece_at(mv.to());
        // A capture that answers a check belongs to the line, even of a piece that hung anyway.
        let parries = !self.is_attackers_turn()
            && self.board.in_check()
            && !self.home_pawns.contains(mv.to());
        if let Some(victim) = victim.filter(|_| parries || self.counts(mv.to())) {
            if self.is_attackers_turn() {
                next.balance.add(victim.kind(), 1);
                next.victims |= Bitboard::of(victim_origin());
                if self.victims.is_empty() {
                    next.first_taker = Bitboard::of(mv.from());
                }
            } else if victim.kind() == PieceKind::Pawn && !parries && !self.last.contains(mv.to()) {
                next.balance.lose_pawn_elsewhere();
            } else {
                next.balance.add(victim.kind(), -1);
            }
        }
        next.board.play(mv);
        let landing = Bitboard::of(mv.to());
        next.last = landing & self.board.position.occupied();
        next.constraints.traded &= !Bitboard::of(mv.from());
        for pieces in [
            &mut next.constraints.ignored,
            &mut next.home_pawns,
            &mut next.leader,
            &mut next.first_taker,
        ] {
            *pieces = points_after_move(*pieces & !landing, mv);
        }
        if victim.is_some() || next.board.in_check() {
            next.constraints.ignored &= !landing;
        }
        if next.board.in_check() {
            let Constraints { attacker_checks, defender_checks, .. } = &mut next.constraints;
            let checks = if self.is_attackers_turn() { attacker_checks } else { defender_checks };
            *checks = checks.saturating_sub(1);
        }
        next
    }
}
