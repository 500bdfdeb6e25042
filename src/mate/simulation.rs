//! Proves a position by replaying the proof of a similar one (Kawano's simulation).
//!
//! Most replies to a threat do nothing about it. Once one of them is mated, the same moves mate the
//! others, with no search.

use super::budget::Paused;
use super::dfpn::Branches;
use super::length::{Length, MateBound, Scope};
use super::proof_search::{Node, ProofSearch};
use crate::board::Position;

/// A copy may be this many moves longer than its model, to allow for a spite check or two.
const SLACK: Length = 2;
/// Where the model has no answer, a mate by this many checks is looked for.
const SHORT_MATE: Length = 4;

impl ProofSearch<'_> {
    /// Tries the mate that follows one defence against the others.
    pub(super) fn simulate_in_siblings(
        &mut self,
        node: &Node,
        model: &Position,
        left: Length,
        branches: &mut Branches,
    ) -> Result<(), Paused> {
        for branch in branches.iter_mut().filter(|branch| !branch.numbers.is_mate()) {
            let Some(mv) = branch.mv else { continue };
            let child = self.child(node, mv)?;
            if let Some(length) = self.simulate(&child, model, left)? {
                branch.numbers = MateBound::Mate(length).into();
            }
        }
        Ok(())
    }

    /// The length of a mate within `left`, if the moves that mate in `model` give one. The attacker
    /// is to move in both.
    fn simulate(
        &mut self,
        node: &Node,
        model: &Position,
        left: Length,
    ) -> Result<Option<Length>, Paused> {
        if node.is_ruled || left == 0 {
            return Ok(None);
        }
        if let Some(bound) = self.known(node, left) {
            return Ok(bound.mate());
        }
        let proof = self.table.get(model.key()).filter(|it| it.bounds(self.scope).has_mate());
        let Some((mv, length)) = proof.and_then(|it| Some((it.best?, it.bounds(self.scope).most)))
        else {
            return Ok(self.attack(node, 1)?.mate());
        };
        if !node.position.is_legal(mv) || !model.is_legal(mv) {
            return self.short_mate_by_checks(node, left);
        }
        let (nodes_before, child) = (self.budget.nodes, self.child(node, mv)?);
        if child.is_ruled || self.scope == Scope::Checks && !child.position.in_check() {
            return Ok(None);
        }
        let left = left.min(length + SLACK);
        let Some(rest) = self.simulate_defences(&child, &model.after(mv), left - 1)? else {
            return Ok(None);
        };
        self.note_mate(node, rest + 1, Some(mv), self.budget.nodes - nodes_before);
        Ok(Some(rest + 1))
    }

    fn simulate_defences(
        &mut self,
        node: &Node,
        model: &Position,
        left: Length,
    ) -> Result<Option<Length>, Paused> {
        let (nodes_before, mut longest) = (self.budget.nodes, 0);
        let mut defences = node.position.legal_moves();
        // A defence that the model lacks is the likeliest to hold.
        defences.sort_by_key(|&mv| model.is_legal(mv));
        let substitute = defences.last().copied().filter(|&mv| model.is_legal(mv));
        for mv in defences {
            let child = self.child(node, mv)?;
            let like = if model.is_legal(mv) { Some(mv) } else { substitute };
            let mut length = match like {
                Some(like) => self.simulate(&child, &model.after(like), left)?,
                None => None,
            };
            if length.is_none() && like != Some(mv) {
                length = self.short_mate_by_checks(&child, left)?;
            }
            let Some(length) = length else { return Ok(None) };
            longest = longest.max(length);
        }
        self.note_mate(node, longest, None, self.budget.nodes - nodes_before);
        Ok(Some(longest))
    }

    fn short_mate_by_checks(
        &mut self,
        node: &Node,
        left: Length,
    ) -> Result<Option<Length>, Paused> {
        let bound = self.within(Scope::Checks, |it| it.attack(node, left.min(SHORT_MATE)));
        bound.map(MateBound::mate)
    }
}
