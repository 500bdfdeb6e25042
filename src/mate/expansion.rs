//! The branches of the proof-number search, and what each seems to cost before it is tried.
//!
//! Left to count replies, that search would try every sacrifice before one quiet move. So costs
//! double with each step by which the guide's evaluation falls short of a won game.

use super::budget::Paused;
use super::dfpn::{Branch, Branches, ProofNumbers};
use super::length::{Length, MateBound, NEVER, Scope};
use super::proof_search::{Node, ProofSearch};
use super::{Forecast, forcing};
use crate::board::{Move, Position};

/// Evaluations beyond this, on the scale of [`HORSE`](super::HORSE), are all alike.
const DECISIVE: i32 = 500;
/// The fall in evaluation that doubles a cost.
const DOUBLING: f32 = 180.0;

/// A proof number in a won game, and the share of the difficulty that it bears.
#[derive(Clone, Copy)]
struct Cost {
    base: f32,
    difficulty_share: f32,
}

const QUIET_MOVE: Cost = Cost { base: 12.0, difficulty_share: 1.0 };
const QUIET_EVASION: Cost = Cost { base: 4.0, difficulty_share: 1.0 };
const REPLY_TO_CHECK: Cost = Cost { base: 2.0, difficulty_share: 0.5 };
const REPLY_TO_THREAT: Cost = Cost { base: 4.0, difficulty_share: 0.5 };
const FREE_REPLY: Cost = Cost { base: 16.0, difficulty_share: 1.0 };
/// The disproof number of all quiet moves together, which falls with the difficulty.
const REFUTING_QUIET_MOVES: Cost = Cost { base: 24.0, difficulty_share: -1.0 };
/// The disproof number of a reply that neither takes nor checks; that of the others is one.
const REFUTING_IDLY: u32 = 2;

/// A quiet move has this much more difficulty for each point by which its quiet score is less than full.
const DIFFICULTY_PER_POINT: f32 = 0.375;
const FULL_QUIET_SCORE: i32 = 5;
/// The longest run of checks that counts as a threat.
const THREAT: Length = 3;

/// The doublings by which the rivals of the guide's move are held back: for a defence, for an
/// attack, more if it sees a mate, and one more for so many plies of its search, up to a limit.
const DEFENCE_BIAS: u32 = 2;
const ATTACK_BIAS: u32 = 2;
const MATE_BIAS: u32 = 2;
const PLIES_PER_BIAS: u32 = 4;
const MOST_BIAS: u32 = 6;

impl Cost {
    fn at(self, difficulty: f32) -> u32 {
        ((self.base * (difficulty * self.difficulty_share).exp2()) as u32).max(1)
    }
}

impl ProofSearch<'_> {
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
            if self.scope == Scope::Checks || branches.iter().any(|it| it.numbers.is_mate()) {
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

    /// The guide's move, and the bias against the others.
    fn advice(&self, node: &Node) -> Option<(Move, u8)> {
        let advice =
            self.guide.as_ref().filter(|_| self.scope == Scope::All)?.advice(&node.position)?;
        let for_attack = ATTACK_BIAS + advice.depth / PLIES_PER_BIAS;
        let bias = match advice.forecast {
            _ if !node.is_attackers_turn() => DEFENCE_BIAS,
            Forecast::Mate(_) => for_attack + MATE_BIAS,
            Forecast::Ahead => for_attack,
            Forecast::Other => return None,
        };
        node.position.is_legal(advice.mv).then_some((advice.mv, bias.min(MOST_BIAS) as u8))
    }

    /// The doublings of the cost of a mate in `position`.
    fn difficulty(&mut self, position: &Position) -> f32 {
        let sign = if position.turn() == self.attacker() { 1 } else { -1 };
        let value = match &mut self.guide {
            _ if self.scope == Scope::Checks => DECISIVE,
            Some(guide) => sign * guide.evaluate(position),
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
        let difficulty = self.difficulty(&node.position);
        for &mv in &checks {
            let numbers = match self.look_up(node, mv, left) {
                Some(numbers) => numbers,
                None => match forcing::mobility(&self.position_after(node, mv)?) {
                    0 => MateBound::Mate(0).into(),
                    replies => ProofNumbers::open(replies * REPLY_TO_CHECK.at(difficulty), 1),
                },
            };
            branches.push(Branch::new(Some(mv), numbers));
            if numbers.is_mate() {
                return Ok(());
            }
        }
        let numbers = match self.scope {
            Scope::Checks => return Ok(()),
            _ if !node.position.in_check() => {
                ProofNumbers::open(QUIET_MOVE.at(difficulty), REFUTING_QUIET_MOVES.at(difficulty))
            }
            _ if node.position.is_mated() => return Ok(()),
            _ => ProofNumbers::open(QUIET_EVASION.at(difficulty), 1),
        };
        branches.push(Branch::new(None, numbers));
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
            let numbers = if let Some(numbers) = self.look_up(node, mv, left) {
                numbers
            } else {
                let next = self.position_after(node, mv)?;
                if counter.is_some_and(|counter| forcing::mates(&next, counter)) {
                    MateBound::AtLeast(NEVER).into()
                } else {
                    let is_killer = Some(mv) == self.ordering.killers[node.ply];
                    let quiet_score = if is_killer {
                        FULL_QUIET_SCORE
                    } else {
                        self.ordering.quiet_score(position, mv)
                    };
                    let idleness =
                        (FULL_QUIET_SCORE - quiet_score).max(0) as f32 * DIFFICULTY_PER_POINT;
                    ProofNumbers::open(cost.at(self.difficulty(&next) + idleness), 1)
                }
            };
            branches.push(Branch { mv: Some(mv), numbers, bias });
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
        let proof = cost.at(self.difficulty(position));
        for &mv in &moves {
            let mut numbers = self.look_up(node, mv, left);
            if let (None, Some(length)) = (numbers, threat) {
                let child = self.child(node, mv)?;
                let bound = self.within(Scope::Checks, |search| search.attack(&child, length))?;
                self.table.entry(child.key, 0).learn(Scope::Checks, bound);
                numbers = bound.is_mate().then(|| bound.into());
            }
            let numbers = numbers.unwrap_or_else(|| {
                let is_active = position.is_capture(mv) || position.gives_check(mv);
                ProofNumbers::open(proof, if is_active { 1 } else { REFUTING_IDLY })
            });
            branches.push(Branch::new(Some(mv), numbers));
        }
        Ok(())
    }

    /// The length of a short mate by checks that the attacker would have if the defender passed.
    fn threat(&mut self, node: &Node, left: Length) -> Result<Option<Length>, Paused> {
        let passed = node.passed();
        for length in 1..=left.min(THREAT) {
            match self.within(Scope::Checks, |search| search.attack(&passed, length))? {
                MateBound::Mate(_) => return Ok(Some(length)),
                MateBound::AtLeast(NEVER) => break,
                MateBound::AtLeast(_) => {}
            }
        }
        Ok(None)
    }
}
