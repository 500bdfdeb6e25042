//! Proves a position by imitating the proof of a similar one (Kawano's simulation).
//!
//! Most replies to a threat do nothing about it. Once one of them is mated, the same moves mate the
//! others, with no search.

use super::budget::Paused;
use super::length::{Length, Scope, Verdict};
use super::proof_numbers::Branches;
use super::prover::{Node, Prover};
use crate::board::Position;

/// A copy may be this many moves longer than its model, to allow for a spite check or two.
const SLACK: Length = 2;
/// Where the model has no answer, a mate by this many checks is looked for.
const IMPROVISED: Length = 4;

impl Prover<'_> {
    /// Tries the mate that follows one defence against the others.
    pub(super) fn imitate_in_siblings(
        &mut self,
        node: &Node,
        model: &Position,
        left: Length,
        branches: &mut Branches,
    ) -> Result<(), Paused> {
        for branch in branches.iter_mut().filter(|branch| !branch.estimate.is_mate()) {
            let Some(mv) = branch.mv else { continue };
            let child = self.child(node, mv)?;
            if let Some(length) = self.imitate(&child, model, left)? {
                branch.estimate = Verdict::Mate(length).into();
            }
        }
        Ok(())
    }

    /// The length of a mate within `left`, if the moves that mate in `model` give one. The attacker
    /// is to move in both.
    fn imitate(
        &mut self,
        node: &Node,
        model: &Position,
        left: Length,
    ) -> Result<Option<Length>, Paused> {
        if node.is_ruled || left == 0 {
            return Ok(None);
        }
        if let Some(verdict) = self.known(node, left) {
            return Ok(verdict.mate());
        }
        let proof = self.table.get(model.key()).filter(|it| it.bounds(self.scope).has_mate());
        let Some((mv, length)) = proof.and_then(|it| Some((it.best?, it.bounds(self.scope).most)))
        else {
            return Ok(self.attack(node, 1)?.mate());
        };
        if !node.position.is_legal(mv) || !model.is_legal(mv) {
            return self.improvise(node, left);
        }
        let (nodes_before, child) = (self.budget.nodes, self.child(node, mv)?);
        if child.is_ruled || self.scope == Scope::Checks && !child.position.in_check() {
            return Ok(None);
        }
        let left = left.min(length + SLACK);
        let Some(rest) = self.imitate_defences(&child, &model.after(mv), left - 1)? else {
            return Ok(None);
        };
        self.note_mate(node, rest + 1, Some(mv), self.budget.nodes - nodes_before);
        Ok(Some(rest + 1))
    }

    fn imitate_defences(
        &mut self,
        node: &Node,
        model: &Position,
        left: Length,
    ) -> Result<Option<Length>, Paused> {
        let (nodes_before, mut longest) = (self.budget.nodes, 0);
        let mut defences = node.position.legal_moves();
        // A defence that the model lacks is the likeliest to hold.
        defences.sort_by_key(|&mv| model.is_legal(mv));
        let stand_in = defences.last().copied().filter(|&mv| model.is_legal(mv));
        for mv in defences {
            let child = self.child(node, mv)?;
            let like = if model.is_legal(mv) { Some(mv) } else { stand_in };
            let mut length = match like {
                Some(like) => self.imitate(&child, &model.after(like), left)?,
                None => None,
            };
            if length.is_none() && like != Some(mv) {
                length = self.improvise(&child, left)?;
            }
            let Some(length) = length else { return Ok(None) };
            longest = longest.max(length);
        }
        self.note_mate(node, longest, None, self.budget.nodes - nodes_before);
        Ok(Some(longest))
    }

    fn improvise(&mut self, node: &Node, left: Length) -> Result<Option<Length>, Paused> {
        let verdict = self.within(Scope::Checks, |it| it.attack(node, left.min(IMPROVISED)));
        verdict.map(Verdict::mate)
    }
}
