//! The Chinese rules of 2020 on repetition. Numbers in brackets are their articles.
//!
//! Every move is a check, a mate threat, a chase or idle. A side with no idle move in the cycle
//! is at fault, and of two sides at fault the one whose attacks are the more direct must vary.

mod classify;
mod material;
mod memo;
mod past;
mod probe;
mod prospects;
mod scene;
mod view;

use std::cmp::Ordering;

pub(super) use memo::Memo;

use self::classify::{is_heavy, is_king_evasion};
use self::probe::Probe;
use self::view::View;
use super::conduct::{Class, Conduct, Excuse};
use super::cycle::{Cycle, Step};
use super::{Outcome, Reason};
use crate::board::{Color, Move};

/// How much one move weighs, from harmless to worst. A side's offence is its lightest move's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Idle,
    JointChase,
    SoloChase,
    MateThreat,
    Check,
}

impl Weight {
    const ALL: [Self; 5] =
        [Self::Idle, Self::JointChase, Self::SoloChase, Self::MateThreat, Self::Check];

    /// Mate threats and solo chases rank alike (26.9.4).
    fn level(self) -> Self {
        if self == Self::MateThreat { Self::SoloChase } else { self }
    }
}

pub(super) fn judge(cycle: &Cycle, memo: &Memo) -> Outcome {
    let always_checks = |color| cycle.steps_of(color).all(|step| step.after.in_check());
    match Color::ALL.map(always_checks) {
        [true, false] => return Outcome::loss(Color::Red, Reason::PerpetualCheck),
        [false, true] => return Outcome::loss(Color::Black, Reason::PerpetualCheck),
        _ => {}
    }
    let [red, black] = Color::ALL.map(|color| offence(cycle, color, memo).level());
    let loser = match red.cmp(&black) {
        Ordering::Greater => Color::Red,
        Ordering::Less => Color::Black,
        Ordering::Equal => return Outcome::draw(Reason::Repetition),
    };
    let weights = || cycle.steps_of(loser).map(|step| weight(step, memo));
    let reason = if weights().all(|weight| weight == Weight::MateThreat) {
        Reason::PerpetualMateThreat
    } else if weights().all(|weight| weight <= Weight::SoloChase) {
        Reason::PerpetualChase
    } else {
        Reason::PerpetualAttack
    };
    Outcome::loss(loser, reason)
}

fn offence(cycle: &Cycle, color: Color, memo: &Memo) -> Weight {
    let is_plainly_idle = |step| known_weight(step, memo) == Some(Weight::Idle);
    if cycle.steps_of(color).any(is_plainly_idle) {
        return Weight::Idle;
    }
    let mut lightest = Weight::Check;
    for step in cycle.steps_of(color) {
        lightest = lightest.min(weight(step, memo));
        if lightest == Weight::Idle {
            break;
        }
    }
    lightest
}

/// The weight of a move if it takes no probing to tell.
fn known_weight(step: Step, memo: &Memo) -> Option<Weight> {
    if step.after.in_check() {
        Some(Weight::Check)
    } else if is_king_evasion(step) {
        Some(Weight::Idle)
    } else {
        memo.get(step)
    }
}

fn weight(step: Step, memo: &Memo) -> Weight {
    known_weight(step, memo).unwrap_or_else(|| {
        let conduct = conduct(step);
        let weight = match conduct.class {
            Class::Idle => Weight::Idle,
            Class::Chase if is_solo(step, &conduct) => Weight::SoloChase,
            Class::Chase => Weight::JointChase,
            Class::MateThreat => Weight::MateThreat,
            Class::Check => Weight::Check,
        };
        memo.put(step, weight);
        weight
    })
}

pub(super) fn is_solo(step: Step, conduct: &Conduct) -> bool {
    conduct.threats.iter().any(|threat| is_heavy(step.after, threat))
}

pub(super) fn conduct(step: Step) -> Conduct {
    if let Some(check) = Conduct::check(step.after) {
        return check;
    }
    if is_king_evasion(step) {
        return Conduct::new(Class::Idle, Vec::new());
    }
    let view = View::of(step);
    let mut conduct = view.inquiry(step).conduct(&mut Probe::default());
    conduct.threats.iter_mut().for_each(|threat| *threat = view.threat(*threat));
    conduct
}

/// Why `capture`, which the idle move of `step` leaves possible, is no chase.
pub(super) fn excuse(step: Step, capture: Move) -> Excuse {
    if is_king_evasion(step) {
        return Excuse::KingEvasion;
    }
    let view = View::of(step);
    let chase = view.inquiry(step).chase(&mut Probe::default(), view.mv(capture));
    chase.err().unwrap_or(Excuse::Standing)
}
