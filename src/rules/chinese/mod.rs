//! The Chinese rules of 2020 on repetition. Numbers in brackets are their articles.
//!
//! Every move is a check, a mate threat, a chase or idle. A side with no idle move in the cycle
//! is at fault, and of two sides at fault the one whose attacks are the more direct must vary.

mod cache;
mod classify;
mod earlier_threats;
mod loose_position;
mod material;
mod orientation;
mod probe;
mod threats;

pub(super) use self::cache::Cache;
use self::classify::{is_heavy, is_king_evasion};
use self::orientation::Orientation;
use self::probe::Probe;
use super::conduct::{Class, Conduct, Excuse};
use super::cycle::{Cycle, Step};
use super::{Outcome, Reason};
use crate::board::{Color, Move};

/// One idle move clears a side, so all its moves get a short search before any gets a long one. After
/// the last of these numbers of positions, no further threat is proved.
const NODE_LIMITS: [u32; 3] = [40, 400, 30_000];
const MOST_NODES: u32 = NODE_LIMITS[NODE_LIMITS.len() - 1];

/// What is known about a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Weight {
    Idle,
    /// Whether it is joint or solo is only worked out when both sides are at fault.
    Chase,
    JointChase,
    SoloChase,
    MateThreat,
    Check,
}

impl Weight {
    const ALL: [Self; 6] =
        [Self::Idle, Self::Chase, Self::JointChase, Self::SoloChase, Self::MateThreat, Self::Check];
}

pub(super) fn judge(cycle: &Cycle, cache: &Cache) -> Outcome {
    let checkers = Color::ALL.map(|color| cycle.always_checks(color));
    if checkers.contains(&true) {
        let loss = |loser| Outcome::loss(loser, Reason::PerpetualCheck);
        return only(checkers).map_or(Outcome::draw(Reason::Repetition), loss);
    }
    let mut offenders = Color::ALL.map(|color| !has_idle_move(cycle, color, cache));
    if offenders == [true; 2] {
        // Checks, mate threats and solo chases rank alike, and above a joint chase (26.9).
        let is_heavy = |color| !cycle.steps_of(color).any(|step| is_joint_chase(step, cache));
        offenders = Color::ALL.map(is_heavy);
    }
    let Some(loser) = only(offenders) else { return Outcome::draw(Reason::Repetition) };
    let weights = || cycle.steps_of(loser).filter_map(|step| weight(step, MOST_NODES, cache));
    let reason = if weights().all(|weight| weight == Weight::MateThreat) {
        Reason::PerpetualMateThreat
    } else if weights().any(|weight| matches!(weight, Weight::MateThreat | Weight::Check)) {
        Reason::PerpetualAttack
    } else {
        Reason::PerpetualChase
    };
    Outcome::loss(loser, reason)
}

/// The side of which something is true, if it is not true of the other.
fn only(holds: [bool; 2]) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| holds[color.index()] && !holds[(!color).index()])
}

fn has_idle_move(cycle: &Cycle, color: Color, cache: &Cache) -> bool {
    let steps = || cycle.steps_of(color);
    steps().any(|step| known_weight(step, cache) == Some(Weight::Idle))
        || NODE_LIMITS
            .iter()
            .any(|&nodes| steps().any(|step| weight(step, nodes, cache) == Some(Weight::Idle)))
}

/// The weight of a move if it takes no probing to tell.
fn known_weight(step: Step, cache: &Cache) -> Option<Weight> {
    if step.after.in_check() {
        Some(Weight::Check)
    } else if is_king_evasion(step) {
        Some(Weight::Idle)
    } else {
        cache.get(step)
    }
}

/// None if so many `nodes` are too few to tell, and a longer search is allowed.
fn weight(step: Step, nodes: u32, cache: &Cache) -> Option<Weight> {
    known_weight(step, cache).or_else(|| {
        let mut probe = Probe::new(nodes);
        let weight = match Orientation::of(step).classifier(step).class(&mut probe) {
            Class::Idle if probe.is_spent() && nodes < MOST_NODES => return None,
            Class::Idle => Weight::Idle,
            Class::Chase => Weight::Chase,
            Class::MateThreat => Weight::MateThreat,
            Class::Check => Weight::Check,
        };
        cache.put(step, weight);
        Some(weight)
    })
}

fn is_joint_chase(step: Step, cache: &Cache) -> bool {
    let weight = weight(step, MOST_NODES, cache);
    if weight != Some(Weight::Chase) {
        return weight == Some(Weight::JointChase);
    }
    let is_joint = !is_solo(step, &conduct(step));
    cache.put(step, if is_joint { Weight::JointChase } else { Weight::SoloChase });
    is_joint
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
    let orientation = Orientation::of(step);
    let mut conduct = orientation.classifier(step).conduct(&mut Probe::new(MOST_NODES));
    conduct.threats.iter_mut().for_each(|threat| *threat = orientation.threat(*threat));
    conduct
}

/// Why `capture`, which the idle move of `step` leaves possible, is no chase.
pub(super) fn excuse(step: Step, capture: Move) -> Excuse {
    if is_king_evasion(step) {
        return Excuse::KingEvasion;
    }
    let orientation = Orientation::of(step);
    orientation.classifier(step).excuse(&mut Probe::new(MOST_NODES), orientation.mv(capture))
}
