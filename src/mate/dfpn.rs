//! Depth-first proof-number search (df-pn), which goes wherever a proof looks cheapest.
//!
//! Its mates are proofs. Its failures are not: it gives up on a repetition, which holds for one path
//! only. So they are kept apart from the table's bounds, and a new attempt forgets them.

use super::budget::Paused;
use super::length::{Length, MateBound, NEVER};
use super::proof_search::{Node, ProofSearch};
use crate::board::Move;

const INFINITE: u32 = u32::MAX;
/// Sums stop here, short of what would read as a result.
const HUGE: u32 = INFINITE / 4;

/// What the search left at a position. Both numbers are zero if it was never there.
#[derive(Clone, Copy, Default)]
pub struct StoredNumbers {
    /// After a failure, the attempt and the length up to which it failed.
    proof: u32,
    disproof: u32,
}

/// The work that a mate, and a refutation, seem to need.
#[derive(Clone, Copy)]
pub struct ProofNumbers {
    proof: u32,
    disproof: u32,
    /// Of the mate once `proof` is zero, and the least that one could have once `disproof` is.
    length: Length,
}

impl ProofNumbers {
    pub fn open(proof: u32, disproof: u32) -> Self {
        Self { proof, disproof, length: 0 }
    }

    pub fn is_mate(self) -> bool {
        self.proof == 0
    }

    /// The number that the side to move wants to bring to zero, and the other one.
    fn for_side(self, is_attacker: bool) -> (u32, u32) {
        if is_attacker { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }

    fn from_side(is_attacker: bool, own: u32, other: u32) -> Self {
        if is_attacker { Self::open(own, other) } else { Self::open(other, own) }
    }
}

impl From<MateBound> for ProofNumbers {
    fn from(bound: MateBound) -> Self {
        match bound {
            MateBound::Mate(length) => Self { proof: 0, disproof: INFINITE, length },
            MateBound::AtLeast(length) => Self { proof: INFINITE, disproof: 0, length },
        }
    }
}

#[derive(Clone, Copy)]
pub struct Branch {
    /// None stands for all the quiet moves, until they are worth listing. It comes last.
    pub mv: Option<Move>,
    pub numbers: ProofNumbers,
    /// The doublings of its number when a branch is chosen.
    pub bias: u8,
}

impl Branch {
    pub fn new(mv: Option<Move>, numbers: ProofNumbers) -> Self {
        Self { mv, numbers, bias: 0 }
    }
}

/// On the heap: a proof may be 200 plies deep, and WebAssembly and Windows give a stack of 1 MiB.
pub type Branches = Vec<Branch>;

/// A node's estimate, its most promising branch, and the number that the runner-up has.
struct Selection {
    numbers: ProofNumbers,
    best: usize,
    runner_up: u32,
}

fn select(branches: &[Branch], is_attacker: bool) -> Selection {
    let (mut best, mut lowest, mut runner_up) = (0, INFINITE, INFINITE);
    let (mut sum, mut highest, mut open) = (0_u32, 0, 0);
    for (index, branch) in branches.iter().enumerate() {
        let (own, other) = branch.numbers.for_side(is_attacker);
        let own = if own == INFINITE {
            own
        } else {
            (u64::from(own) << branch.bias).min(HUGE.into()) as u32
        };
        if own < lowest {
            (best, lowest, runner_up) = (index, own, lowest);
        } else {
            runner_up = runner_up.min(own);
        }
        sum = sum.saturating_add(other);
        highest = highest.max(other);
        open += u32::from(other > 0);
    }
    // Attacks transpose so freely that a sum would count one refutation many times.
    if is_attacker && open > 0 {
        sum = highest.saturating_add(open - 1);
    }
    let mut numbers = ProofNumbers::from_side(is_attacker, lowest, sum.min(HUGE));
    if lowest == 0 || sum == 0 {
        let is_mate = (lowest == 0) == is_attacker;
        let decisive =
            branches.iter().filter(|it| lowest > 0 || it.numbers.for_side(is_attacker).0 == 0);
        let lengths = decisive.map(|branch| branch.numbers.length);
        let length = if is_attacker {
            lengths.min().unwrap_or(NEVER).saturating_add(1)
        } else {
            lengths.max().unwrap_or(0)
        };
        numbers = if is_mate { MateBound::Mate(length) } else { MateBound::AtLeast(length) }.into();
    }
    Selection { numbers, best, runner_up }
}

impl ProofSearch<'_> {
    /// The length of a mate within `left` moves, or none if this attempt has failed to find one.
    pub(super) fn dfpn(&mut self, node: &Node, left: Length) -> Result<Option<Length>, Paused> {
        self.path.clear();
        let numbers = self.descend(node, left, ProofNumbers::open(INFINITE, INFINITE))?;
        if !numbers.is_mate() {
            let attempt = &mut self.attempts[self.scope.index()];
            *attempt = attempt.wrapping_add(1);
        }
        Ok(numbers.is_mate().then_some(numbers.length))
    }

    /// Works below `node` until one of its numbers reaches that of `limit`.
    fn descend(
        &mut self,
        node: &Node,
        left: Length,
        limit: ProofNumbers,
    ) -> Result<ProofNumbers, Paused> {
        let is_attacker = node.is_attackers_turn();
        if node.is_ruled || left <= Length::from(is_attacker) {
            let bound = self.decide(node, left)?;
            self.table.entry(node.key, 0).learn(self.scope, bound);
            return Ok(bound.into());
        }
        let (nodes_before, left_below) = (self.budget.nodes, left - Length::from(is_attacker));
        let (own_limit, other_limit) = limit.for_side(is_attacker);
        self.path.push((node.position.key(), node.position.in_check()));
        let mut branches = self.spare_branches.pop().unwrap_or_default();
        branches.clear();
        self.expand(node, left_below, &mut branches)?;
        loop {
            let Selection { numbers, best, runner_up } = select(&branches, is_attacker);
            let (own, other) = numbers.for_side(is_attacker);
            if own >= own_limit || other >= other_limit {
                self.path.pop();
                let mv = branches.get(best).and_then(|branch| branch.mv);
                self.store_numbers(node, numbers, mv, self.budget.nodes - nodes_before);
                self.spare_branches.push(branches);
                return Ok(numbers);
            }
            let Some(mv) = branches[best].mv else {
                self.widen(node, left_below, &mut branches)?;
                continue;
            };
            // Going well past the runner-up saves switching back and forth.
            let slack = if is_attacker { runner_up / 2 } else { runner_up.saturating_mul(2) };
            let own_room = match own_limit.min(runner_up.saturating_add(slack).saturating_add(1)) {
                room if room > HUGE => INFINITE,
                room => room.div_ceil(1 << branches[best].bias),
            };
            let share = branches[best].numbers.for_side(is_attacker).1;
            let other_room = (other_limit - other).saturating_add(share);
            let child = self.child(node, mv)?;
            let limit = ProofNumbers::from_side(is_attacker, own_room, other_room);
            branches[best].numbers = self.descend(&child, left_below, limit)?;
            if !is_attacker && branches[best].numbers.is_mate() && !node.position.in_check() {
                self.simulate_in_siblings(node, &child.position, left_below, &mut branches)?;
            }
        }
    }

    /// Whether the defender, and he alone, always checks in the last `plies` up to `node`.
    fn is_perpetual_check(&self, node: &Node, plies: usize) -> bool {
        let always = |skipped: bool| {
            self.path.iter().rev().take(plies).skip(skipped.into()).step_by(2).all(|it| it.1)
        };
        always(!node.is_attackers_turn()) && !always(node.is_attackers_turn())
    }

    fn store_numbers(
        &mut self,
        node: &Node,
        numbers: ProofNumbers,
        best: Option<Move>,
        nodes: u64,
    ) {
        let ProofNumbers { mut proof, disproof, length } = numbers;
        if numbers.is_mate() {
            let best = best.filter(|_| node.is_attackers_turn());
            if let Some(mv) = best {
                self.ordering.killers[node.ply] = best;
                self.ordering.note_attack(&node.position, mv);
            }
            return self.note_mate(node, length, best, nodes);
        }
        let (scope, entry) = (self.scope, self.table.entry(node.key, nodes));
        if disproof == 0 {
            proof = u32::from_le_bytes([self.attempts[scope.index()], length, 0, 0]);
        }
        entry.stored_numbers[scope.index()] = StoredNumbers { proof, disproof };
    }

    /// What is known of the position after `mv`, where the attacker has `left` moves.
    #[inline]
    pub(super) fn look_up(&self, node: &Node, mv: Move, left: Length) -> Option<ProofNumbers> {
        let entry = self.table.get(node.key_after(mv));
        if let Some(bound) = entry.and_then(|entry| entry.bound(self.scope, left)) {
            return Some(bound.into());
        }
        let reversible =
            self.path.iter().rev().take(usize::from(node.position.plies_since_capture()) + 1);
        let key = node.position.key_after(mv);
        // The shortest cycle has four plies, of which `mv` is one.
        if let Some(pairs) = reversible.skip(3).step_by(2).position(|earlier| earlier.0 == key) {
            let is_won = self.defender_must_vary && self.is_perpetual_check(node, 2 * pairs + 4);
            return Some(
                if is_won { MateBound::Mate(1) } else { MateBound::AtLeast(NEVER) }.into(),
            );
        }
        let StoredNumbers { proof, disproof } = entry?.stored_numbers[self.scope.index()];
        if disproof > 0 {
            return Some(ProofNumbers::open(proof, disproof));
        }
        let [attempt, length, ..] = proof.to_le_bytes();
        let has_failed = attempt == self.attempts[self.scope.index()] && length > left;
        has_failed.then(|| MateBound::AtLeast(length).into())
    }
}
