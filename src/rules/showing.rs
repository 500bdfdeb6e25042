//! What one side did over the moves that a verdict rests on.

use super::conduct::{Class, Conduct, Means};
use super::cycle::{Cycle, carry};
use super::{RuleSet, chinese};
use crate::board::{Bitboard, Color, PieceKind, Point};

/// One side's moves in a cycle, summed up.
#[derive(Clone, Debug)]
pub(crate) struct Showing {
    pub classes: Vec<Class>,
    pub pursuit: Option<Pursuit>,
    /// Whether the rule set forbids keeping this up, if the other side's moves are allowed.
    pub offends: bool,
    /// Whether some move was no more than a joint chase.
    pub is_partly_joint: bool,
}

/// The chase of one piece on every move. What varied from move to move is none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pursuit {
    pub victim: PieceKind,
    pub attacker: Option<PieceKind>,
    pub means: Option<Means>,
}

impl Showing {
    /// `moves` has the conduct of each move of `cycle`.
    pub(super) fn new(set: RuleSet, color: Color, cycle: &Cycle, moves: &[Conduct]) -> Self {
        let own = || cycle.steps().zip(moves).filter(|(step, _)| step.before.turn() == color);
        let classes: Vec<_> = own().map(|(_, conduct)| conduct.class).collect();
        let mut victims =
            cycle.steps().next().map_or(Bitboard::EMPTY, |step| step.before.side(!color));
        let pursuit = victims.find_map(|victim| pursuit(color, cycle, moves, victim));
        let is_chinese = set == RuleSet::Chinese;
        let offends = if is_chinese {
            !classes.contains(&Class::Idle)
        } else {
            pursuit.is_some() || classes.iter().all(|&class| class == Class::Check)
        };
        let is_partly_joint = is_chinese
            && own().any(|(step, it)| it.class == Class::Chase && !chinese::is_solo(step, it));
        Self { classes, pursuit, offends, is_partly_joint }
    }
}

fn pursuit(color: Color, cycle: &Cycle, moves: &[Conduct], victim: Point) -> Option<Pursuit> {
    let mut victim = Bitboard::of(victim);
    let mut pursuit: Option<Pursuit> = None;
    for (step, conduct) in cycle.steps().zip(moves) {
        victim = carry(victim, step.mv);
        if step.before.turn() == color {
            let threat = conduct.threats.iter().find(|threat| victim.contains(threat.victim));
            let threat = threat.filter(|_| conduct.class == Class::Chase)?;
            let attacker = Some(step.after.piece_at(threat.attacker)?.kind());
            let (victim, means) = (step.after.piece_at(threat.victim)?.kind(), Some(threat.means));
            let known = pursuit.get_or_insert(Pursuit { victim, attacker, means });
            known.attacker = attacker.filter(|_| known.attacker == attacker);
            known.means = means.filter(|_| known.means == means);
        }
    }
    pursuit
}
