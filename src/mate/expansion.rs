//! The branches of the proof-number search, and what each seems to cost before it is tried.
//!
//! Left to count replies, that search would try every sacrifice before one quiet move. So costs
//! double with each step by which the scout's evaluation falls short of a won game.

use super::budget::Paused;
use super::length::{Length, NEVER, Scope, Verdict};
use super::proof_numbers::{Branch, Branches, Estimate};
use super::prover::{Node, Prover};
use super::{Outlook, forcing};
use crate::board::{Move, Position};

/// Evaluations beyond this, on the scale of [`HORSE`](super::HORSE), are all alike.
const DECISIVE: i32 = 500;
/// The fall in evaluation that doubles a cost.
const DOUBLING: f32 = 180.0;

/// A proof number in a won game, and the share of the doubt that it bears.
#[derive(Clone, Copy)]
struct Cost {
    base: f32,
    doubt_share: f32,
}

const QUIET_MOVE: Cost = Cost { base: 12.0, doubt_share: 1.0 };
const QUIET_EVASION: Cost = Cost { base: 4.0, doubt_share: 1.0 };
const REPLY_TO_CHECK: Cost = Cost { base: 2.0, doubt_share: 0.5 };
const REPLY_TO_THREAT: Cost = Cost { base: 4.0, doubt_share: 0.5 };
const FREE_REPLY: Cost = Cost { base: 16.0, doubt_share: 1.0 };
/// The disproof number of all quiet moves together, which falls with the doubt.
const REFUTING_QUIET_MOVES: Cost = Cost { base: 24.0, doubt_share: -1.0 };
/// The disproof number of a reply that neither takes nor checks; that of the others is one.
const REFUTING_IDLY: u32 = 2;

/// A quiet move has this much more doubt for each point by which its promise is less than full.
const DOUBT_PER_POINT: f32 = 0.375;
const FULL_PROMISE: i32 = 5;
/// The longest run of checks that counts as a threat.
const THREAT: Length = 3;

/// The doublings by which the rivals of the scout's move are held back: for a defence, for an
/// attack, more if it sees a mate, and one more for so many plies of its search, up to a limit.
const DEFENCE_BIAS: u32 = 2;
const ATTACK_BIAS: u32 = 2;
const MATE_BIAS: u32 = 2;
const PLIES_PER_BIAS: u32 = 4;
const MOST_BIAS: u32 = 6;

impl Cost {
    fn at(self, doubt: f32) -> u32 {
        ((self.base * (doubt * self.doubt_share).exp2()) as u32).max(1)
    }
}

impl Prover<'_> {
    /// Lists the branches of `node`, after each of which the attacker has `left` moves.
    pub(super) fn expand(
        &mut self,
        node: &Node,
        left: Length,
        branches: &mut Branches,
    ) -> Result<(), Paused> {
        let advice = self.advice(node);
        if node.is_attackers_turn() {
            self.list_checks(node, left, branches)?;
            if self.scope == Scope::Checks || branches.iter().any(|it| it.estimate.is_mate()) {
                return Ok(());
            }
            let is_advised = advice.is_some_and(|(mv, _)| !node.position.gives_check(mv));
            if is_advised || self.table.get(node.key).is_some_and(|entry| entry.is_widened) {
                self.widen(node, left, branches)?;
            }
        } else {
            self.list_defences(node, left, branches)?;
        }
        if let Some((advised, bias)) = advice {
            branches.iter_mut().filter(|it| it.mv != Some(advised)).for_each(|it| it.bias = bias);
        }
        Ok(())
    }

    /// The scout's move, and the bias against the others.
    fn advice(&self, node: &Node) -> Option<(Move, u8)> {
        let advice =
            self.scout.as_ref().filter(|_| self.scope == Scope::All)?.advice(&node.position)?;
        let for_attack = ATTACK_BIAS + advice.depth / PLIES_PER_BIAS;
        let bias = match advice.outlook {
            _ if !node.is_attackers_turn() => DEFENCE_BIAS,
            Outlook::Mate(_) => for_attack + MATE_BIAS,
            Outlook::Ahead => for_attack,
            Outlook::Other => return None,
        };
        node.position.is_legal(advice.mv).then_some((advice.mv, bias.min(MOST_BIAS) as u8))
    }

    /// The doublings of the cost of a mate in `position`.
    fn doubt(&mut self, position: &Position) -> f32 {
        let sign = if position.turn() == self.attacker() { 1 } else { -1 };
        let value = match &mut self.scout {
            _ if self.scope == Scope::Checks => DECISIVE,
            Some(scout) => sign * scout.evaluate(position),
            None => 0,
        };
        (DECISIVE - value.clamp(-DECISIVE, DECISIVE)) as f32 / DOUBLING
    }

    /// Lists the checks, and one branch that stands for the quiet moves.
    fn list_checks(
        &mut self,
        node: &Node,
        left: Length,
        branches: &mut Branches,
    ) -> Result<(), Paused> {
        let checks = self.checks(node);
        self.prefetch(node, &checks);
        let doubt = self.doubt(&node.position);
        for &mv in &checks {
            let estimate = match self.recall(node, mv, left) {
                Some(estimate) => estimate,
                None => match forcing::mobility(&self.glance(node, mv)?) {
                    0 => Verdict::Mate(0).into(),
                    replies => Estimate::open(replies * REPLY_TO_CHECK.at(doubt), 1),
                },
            };
            branches.push(Branch::new(Some(mv), estimate));
            if estimate.is_mate() {
                return Ok(());
            }
        }
        let estimate = match self.scope {
            Scope::Checks => return Ok(()),
            _ if !node.position.in_check() => {
                Estimate::open(QUIET_MOVE.at(doubt), REFUTING_QUIET_MOVES.at(doubt))
            }
            _ if node.position.is_mated() => return Ok(()),
            _ => Estimate::open(QUIET_EVASION.at(doubt), 1),
        };
        branches.push(Branch::new(None, estimate));
        Ok(())
    }

    /// Replaces the branch that stands for the quiet moves, if there is one, with those moves.
    pub(super) fn widen(
        &mut self,
        node: &Node,
        left: Length,
        branches: &mut Branches,
    ) -> Result<(), Paused> {
        let Some(&Branch { mv: None, bias, .. }) = branches.last() else { return Ok(()) };
        branches.pop();
        self.table.entry(node.key, 0).is_widened = true;
        let (position, moves) = (&node.position, self.quiet_moves(node));
        self.prefetch(node, &moves);
        let cost = if position.in_check() { QUIET_EVASION } else { QUIET_MOVE };
        // In a composed problem most quiet moves lose at once, and all to the same reply.
        let counter = position.mate_threat();
        for &mv in &moves {
            let estimate = if let Some(estimate) = self.recall(node, mv, left) {
                estimate
            } else {
                let next = self.glance(node, mv)?;
                if counter.is_some_and(|counter| forcing::mates(&next, counter)) {
                    Verdict::AtLeast(NEVER).into()
                } else {
                    let is_killer = Some(mv) == self.ordering.killers[node.ply];
                    let promise =
                        if is_killer { FULL_PROMISE } else { self.ordering.promise(position, mv) };
                    let idleness = (FULL_PROMISE - promise).max(0) as f32 * DOUBT_PER_POINT;
                    Estimate::open(cost.at(self.doubt(&next) + idleness), 1)
                }
            };
            branches.push(Branch { mv: Some(mv), estimate, bias });
        }
        Ok(())
    }

    /// The replies that leave a threat standing are mated on the spot.
    fn list_defences(
        &mut self,
        node: &Node,
        left: Length,
        branches: &mut Branches,
    ) -> Result<(), Paused> {
        let (position, moves) = (&node.position, node.position.legal_moves());
        self.prefetch(node, &moves);
        let threat = if position.in_check() { None } else { self.threat(node, left)? };
        let cost = match threat {
            _ if position.in_check() => REPLY_TO_CHECK,
            Some(_) => REPLY_TO_THREAT,
            None => FREE_REPLY,
        };
        let proof = cost.at(self.doubt(position));
        for &mv in &moves {
            let mut estimate = self.recall(node, mv, left);
            if let (None, Some(length)) = (estimate, threat) {
                let child = self.child(node, mv)?;
                let verdict = self.within(Scope::Checks, |prover| prover.attack(&child, length))?;
                self.table.entry(child.key, 0).learn(Scope::Checks, verdict);
                estimate = verdict.is_mate().then(|| verdict.into());
            }
            let estimate = estimate.unwrap_or_else(|| {
                let is_active = position.is_capture(mv) || position.gives_check(mv);
                Estimate::open(proof, if is_active { 1 } else { REFUTING_IDLY })
            });
            branches.push(Branch::new(Some(mv), estimate));
        }
        Ok(())
    }

    /// The length of a short mate by checks that the attacker would have if the defender passed.
    fn threat(&mut self, node: &Node, left: Length) -> Result<Option<Length>, Paused> {
        let passed = node.passed();
        for length in 1..=left.min(THREAT) {
            match self.within(Scope::Checks, |prover| prover.attack(&passed, length))? {
                Verdict::Mate(_) => return Ok(Some(length)),
                Verdict::AtLeast(NEVER) => break,
                Verdict::AtLeast(_) => {}
            }
        }
        Ok(None)
    }
}
