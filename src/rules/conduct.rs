//! What one move does to the opponent, in a referee's terms.

use crate::board::{Bitboard, Move, Point, Position};

/// The class of a move, from harmless to heaviest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Class {
    /// An idle move (闲), which threatens nothing that counts.
    Idle,
    /// A chase (捉): it threatens to win a piece.
    Chase,
    /// A threat of mate (杀). Only the Chinese rules know it.
    MateThreat,
    /// A check (将).
    Check,
}

/// One piece aiming at another. Points are those of the board after the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Threat {
    /// The piece that threatens.
    pub attacker: Point,
    /// The piece that is threatened.
    pub victim: Point,
    /// The move with which the attacker would begin to carry it out.
    pub(crate) first: Move,
    pub(crate) means: Means,
}

/// What makes a threat count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Means {
    /// The victim is the king.
    King,
    /// The victim has no real protection.
    Unprotected,
    /// The victim is protected, but worth more than the attacker.
    Outweighs,
    /// Several pieces together win an exchange (联合捉子).
    Joint,
    /// One piece wins the victim by giving check first.
    Checks,
    /// Several pieces together win the victim, beginning with a check.
    JointChecks,
}

/// Why an idle move is allowed although it touches an enemy piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Excuse {
    /// 兑: the piece attacked may take first.
    ExchangeOffer,
    Protected,
    /// The capture would lose material elsewhere, or allow mate.
    Costly,
    /// The threat was there before the move.
    Standing,
    KingOrPawn,
    /// The piece attacked is a pawn that has not crossed the river.
    HomePawn,
    /// A side's only attacking piece defends against mate.
    LoneDefender,
    /// The king steps out of check.
    KingEvasion,
    /// The move is a capture.
    Capture,
    /// 拦: the piece moved stands in an enemy's way.
    Block,
}

/// An excuse, with the mover's piece and the enemy piece that it concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Exemption {
    pub excuse: Excuse,
    pub piece: Point,
    pub enemy: Point,
}

/// A move's class and the grounds for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conduct {
    /// The heaviest class that the move belongs to.
    pub class: Class,
    /// The threats that give it that class. An idle move has none.
    pub threats: Vec<Threat>,
    pub(crate) exemptions: Vec<Exemption>,
}

impl Class {
    /// The name in JSON, which never changes.
    pub(crate) const fn code(self) -> &'static str {
        match self {
            Self::Check => "check",
            Self::MateThreat => "mate-threat",
            Self::Chase => "chase",
            Self::Idle => "idle",
        }
    }
}

impl Threat {
    /// The threat to make `capture` at once.
    pub(super) fn direct(capture: Move, means: Means) -> Self {
        Self { attacker: capture.from(), victim: capture.to(), first: capture, means }
    }
}

impl Conduct {
    /// Of the move that led to `after`, if it gave check.
    pub(super) fn check(after: &Position) -> Option<Self> {
        let king = after.king(after.turn());
        let threat = |checker| Threat::direct(Move::new(checker, king), Means::King);
        after.in_check().then(|| Self::new(Class::Check, after.checkers().map(threat).collect()))
    }

    /// A move of `class` if there are any threats, and otherwise an idle one.
    pub(super) fn new(class: Class, threats: Vec<Threat>) -> Self {
        let class = if threats.is_empty() { Class::Idle } else { class };
        Self { class, threats, exemptions: Vec::new() }
    }

    pub(crate) fn victims(&self) -> Bitboard {
        self.threats.iter().map(|threat| threat.victim).collect()
    }
}
