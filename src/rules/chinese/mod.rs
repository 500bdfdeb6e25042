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
mod threat_search;
mod threats;

pub(super) use self::cache::Cache;
use self::cache::Severity;
use self::classify::{is_heavy, is_king_evasion};
use self::orientation::Orientation;
use self::threat_search::ThreatSearch;
use super::conduct::{Class, Conduct, Excuse};
use super::cycle::{Cycle, CyclePly};
use super::{Outcome, Reason};
use crate::board::{Color, Move};

/// One idle move clears a side, so all its moves get a short search before any gets a long one. After
/// the last of these numbers of positions, no further threat is proved.
const NODE_LIMITS: [u32; 3] = [40, 400, 30_000];
const MOST_NODES: u32 = NODE_LIMITS[NODE_LIMITS.len() - 1];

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
    let severities = || cycle.steps_of(loser).filter_map(|step| severity(step, MOST_NODES, cache));
    let reason = if severities().all(|severity| severity == Severity::MateThreat) {
        Reason::PerpetualMateThreat
    } else if severities()
        .any(|severity| matches!(severity, Severity::MateThreat | Severity::Check))
    {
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
    steps().any(|step| known_severity(step, cache) == Some(Severity::Idle))
        || NODE_LIMITS
            .iter()
            .any(|&nodes| steps().any(|step| severity(step, nodes, cache) == Some(Severity::Idle)))
}

/// The severity of a move if it takes no search to tell.
fn known_severity(step: CyclePly, cache: &Cache) -> Option<Severity> {
    if step.after.in_check() {
        Some(Severity::Check)
    } else if is_king_evasion(step) {
        Some(Severity::Idle)
    } else {
        cache.get(step)
    }
}

/// None if so many `nodes` are too few to tell, and a longer search is allowed.
fn severity(step: CyclePly, nodes: u32, cache: &Cache) -> Option<Severity> {
    known_severity(step, cache).or_else(|| {
        let mut search = ThreatSearch::new(nodes);
        let severity = match Orientation::of(step).classifier(step).class(&mut search) {
            Class::Idle if search.is_spent() && nodes < MOST_NODES => return None,
            Class::Idle => Severity::Idle,
            Class::Chase => Severity::Chase,
            Class::MateThreat => Severity::MateThreat,
            Class::Check => Severity::Check,
        };
        cache.put(step, severity);
        Some(severity)
    })
}

fn is_joint_chase(step: CyclePly, cache: &Cache) -> bool {
    let severity = severity(step, MOST_NODES, cache);
    if severity != Some(Severity::Chase) {
        return severity == Some(Severity::JointChase);
    }
    let is_joint = !is_solo(step, &conduct(step));
    cache.put(step, if is_joint { Severity::JointChase } else { Severity::SoloChase });
    is_joint
}

pub(super) fn is_solo(step: CyclePly, conduct: &Conduct) -> bool {
    conduct.threats.iter().any(|threat| is_heavy(step.after, threat))
}

pub(super) fn conduct(step: CyclePly) -> Conduct {
    if let Some(check) = Conduct::check(step.after) {
        return check;
    }
    if is_king_evasion(step) {
        return Conduct::new(Class::Idle, Vec::new());
    }
    let orientation = Orientation::of(step);
    let mut conduct = orientation.classifier(step).conduct(&mut ThreatSearch::new(MOST_NODES));
    conduct.threats.iter_mut().for_each(|threat| *threat = orientation.threat(*threat));
    conduct
}

/// Why `capture`, which the idle move of `step` leaves possible, is no chase.
pub(super) fn excuse(step: CyclePly, capture: Move) -> Excuse {
    if is_king_evasion(step) {
        return Excuse::KingEvasion;
    }
    let orientation = Orientation::of(step);
    orientation.classifier(step).excuse(&mut ThreatSearch::new(MOST_NODES), orientation.mv(capture))
}
