//! What a move chases under the Asian rules.
//!
//! An *attack* is a capture that a side could make if it were its turn. A *threat* is an attack
//! that the rules do not excuse. A move *chases* the pieces that it brings under threat.

use super::conduct::{Class, Conduct, Excuse, Means, Threat};
use super::cycle::{CyclePly, traced_back};
use crate::board::{Bitboard, Color, Move, PieceKind, Point, Position, attacks};

/// The pieces that one move chases.
#[derive(Clone, Copy, Default)]
pub(super) struct Chase {
    pub victims: Bitboard,
    /// Those threatened by a piece that did not even attack them before.
    pub active: Bitboard,
}

pub(super) fn of(CyclePly { before, mv, after }: CyclePly) -> Chase {
    let color = before.turn();
    let mut chase = Chase::default();
    for attacker in possible_attackers(after, color) {
        for victim in attacked_by(after, attacker) {
            if !is_threat(after, Move::new(attacker, victim))
                || is_threatened(before, color, victim)
            {
                continue;
            }
            chase.victims |= Bitboard::of(victim);
            let origin = traced_back(attacker, mv);
            if !attacked_by(before, origin).any(|attacked| attacked == victim) {
                chase.active |= Bitboard::of(victim);
            }
        }
    }
    chase
}

/// The pieces that the legal move `mv` chases.
pub(crate) fn chased_by(before: &Position, mv: Move) -> Bitboard {
    of(CyclePly { before, mv, after: &before.after(mv) }).victims
}

pub(super) fn conduct(step: CyclePly) -> Conduct {
    let after = step.after;
    Conduct::check(after).unwrap_or_else(|| {
        let victims = of(step).victims;
        let threats = captures(after, possible_attackers(after, step.before.turn()))
            .filter(|&capture| victims.contains(capture.to()))
            .filter(|&capture| is_attack(after, capture) && is_threat(after, capture))
            .map(|capture| {
                let is_protected = can_recapture(after, capture);
                Threat::direct(
                    capture,
                    if is_protected { Means::Outweighs } else { Means::Unprotected },
                )
            });
        Conduct::new(Class::Chase, threats.collect())
    })
}

/// Why `capture`, which the idle move of `step` leaves possible, is no chase.
pub(super) fn excuse(CyclePly { before, after, .. }: CyclePly, capture: Move) -> Excuse {
    if !is_attack(after, capture) {
        Excuse::HomePawn
    } else if !possible_attackers(after, before.turn()).contains(capture.from()) {
        Excuse::KingOrPawn
    } else if is_threat(after, capture) {
        Excuse::Standing
    } else if is_offer_to_trade(after, capture) {
        Excuse::ExchangeOffer
    } else {
        Excuse::Protected
    }
}

/// The captures that their way of moving allows `attackers`, whoever's turn it is.
pub(super) fn captures(position: &Position, attackers: Bitboard) -> impl Iterator<Item = Move> {
    attackers.flat_map(|from| targets(position, from).map(move |to| Move::new(from, to)))
}

fn targets(position: &Position, attacker: Point) -> Bitboard {
    position.piece_at(attacker).map_or(Bitboard::EMPTY, |piece| {
        attacks::captures(piece, attacker, position.occupied()) & position.side(!piece.color())
    })
}

/// Kings and pawns may chase for ever.
fn possible_attackers(position: &Position, color: Color) -> Bitboard {
    position.side(color) & !(position.kind(PieceKind::King) | position.kind(PieceKind::Pawn))
}

fn attacked_by(position: &Position, attacker: Point) -> impl Iterator<Item = Point> {
    targets(position, attacker)
        .filter(move |&victim| is_attack(position, Move::new(attacker, victim)))
}

fn is_threatened(position: &Position, color: Color, victim: Point) -> bool {
    let attackers =
        position.attackers(victim, position.occupied()) & possible_attackers(position, color);
    attackers
        .map(|attacker| Move::new(attacker, victim))
        .any(|capture| is_attack(position, capture) && is_threat(position, capture))
}

/// Whether a capture that the piece's movement allows is an attack.
fn is_attack(position: &Position, capture: Move) -> bool {
    let can_be_chased = position.piece_at(capture.to()).is_some_and(|victim| match victim.kind() {
        PieceKind::King => false,
        PieceKind::Pawn => !capture.to().is_home_of(victim.color()),
        _ => true,
    });
    can_be_chased && exposes_nothing_new(position, capture)
}

/// A pin stops a capture, but a check that the capturer's side already stands in does not.
pub(super) fn exposes_nothing_new(position: &Position, capture: Move) -> bool {
    let in_turn = position.mover(capture).color() == position.turn();
    let standing_checkers = if in_turn { position.checkers() } else { Bitboard::EMPTY };
    (position.checkers_after(capture) & !standing_checkers).is_empty()
}

fn is_threat(position: &Position, capture: Move) -> bool {
    let counter = Move::new(capture.to(), capture.from());
    let (attacker, victim) = (position.mover(capture), position.mover(counter));
    if victim.kind() == PieceKind::Rook
        && matches!(attacker.kind(), PieceKind::Horse | PieceKind::Cannon)
    {
        return true;
    }
    !is_offer_to_trade(position, capture) && !can_recapture(position, capture)
}

fn is_offer_to_trade(position: &Position, capture: Move) -> bool {
    let counter = Move::new(capture.to(), capture.from());
    position.mover(capture).kind() == position.mover(counter).kind()
        && targets(position, counter.from()).contains(counter.to())
        && exposes_nothing_new(position, counter)
}

/// Protection is judged on the board after the capture, where screens and pins may differ.
pub(super) fn can_recapture(position: &Position, capture: Move) -> bool {
    let mut after = *position;
    if after.turn() != position.mover(capture).color() {
        after.pass();
    }
    after.play(capture);
    let mut defenders = after.attackers(capture.to(), after.occupied()) & after.side(after.turn());
    defenders.any(|defender| after.checkers_after(Move::new(defender, capture.to())).is_empty())
}
