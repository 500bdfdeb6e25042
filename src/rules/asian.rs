//! The Asian rules on repetition: each side's moves are graded, and the worse offender loses.

use std::cmp::Ordering;

use super::cycle::{Cycle, points_after_move};
use super::{Outcome, Reason, chase};
use crate::board::{Bitboard, Color};

/// What one side did on every move of a cycle, from harmless to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Offence {
    None,
    /// It chased one piece, but only ever by spoiling that piece's protection.
    PassiveChase,
    ActiveChase,
    Check,
}

pub(super) fn judge(cycle: &Cycle) -> Outcome {
    let [red, black] = Color::ALL.map(|color| offence(cycle, color));
    let reason = if red.max(black) == Offence::Check {
        Reason::PerpetualCheck
    } else {
        Reason::PerpetualChase
    };
    match red.cmp(&black) {
        Ordering::Greater => Outcome::loss(Color::Red, reason),
        Ordering::Less => Outcome::loss(Color::Black, reason),
        Ordering::Equal => Outcome::draw(Reason::Repetition),
    }
}

fn offence(cycle: &Cycle, color: Color) -> Offence {
    if cycle.always_checks(color) {
        Offence::Check
    } else if cycle.steps_of(color).any(|step| step.after.in_check()) {
        Offence::None
    } else {
        perpetual_chase(cycle, color)
    }
}

/// Follows each victim as it moves, since the chase must be of one and the same piece.
fn perpetual_chase(cycle: &Cycle, color: Color) -> Offence {
    let mut always_chased = Bitboard::ALL;
    let mut actively_chased = Bitboard::EMPTY;
    for step in cycle.steps() {
        if step.before.turn() == color {
            let chase = chase::of(step);
            always_chased &= chase.victims;
            actively_chased |= chase.active;
            if always_chased.is_empty() {
                return Offence::None;
            }
        } else {
            always_chased = points_after_move(always_chased, step.mv);
            actively_chased = points_after_move(actively_chased, step.mv);
        }
    }
    if always_chased.intersects(actively_chased) {
        Offence::ActiveChase
    } else {
        Offence::PassiveChase
    }
}
