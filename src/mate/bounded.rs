//! The depth-first search for a mate within a length. It prunes nothing, so both answers are proofs.

use arrayvec::ArrayVec;

use super::budget::Paused;
use super::forcing;
use super::length::{Length, MateBound, NEVER, Scope};
use super::proof_search::{Node, ProofSearch};
use crate::board::{MAX_MOVES, Move};

/// Moves with their scores, from which the best is drawn until one succeeds.
#[derive(Default)]
struct Candidates(ArrayVec<(i32, Move), MAX_MOVES>);

impl Iterator for Candidates {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let best = (0..self.0.len()).max_by_key(|&index| self.0[index].0)?;
        Some(self.0.swap_remove(best).1)
    }
}

/// A verdict, with the move that decided it if one did.
type Decision = (MateBound, Option<Move>);

impl ProofSearch<'_> {
    /// Whether the attacker, who is to move, mates within `left` moves.
    pub(super) fn attack(&mut self, node: &Node, left: Length) -> Result<MateBound, Paused> {
        match left {
            _ if node.is_ruled => Ok(MateBound::AtLeast(NEVER)),
            0 => Ok(MateBound::AtLeast(1)),
            1 => Ok(self.mate_at_once(node)?.0),
            _ => self.with_table(node, left, Self::try_attacks),
        }
    }

    /// Whether the defender, who is to move, is mated within `left` more moves of the attacker.
    pub(super) fn defend(&mut self, node: &Node, left: Length) -> Result<MateBound, Paused> {
        match left {
            _ if node.is_ruled => Ok(MateBound::AtLeast(NEVER)),
            0 if node.position.is_mated() => Ok(MateBound::Mate(0)),
            0 => Ok(MateBound::AtLeast(1)),
            _ => self.with_table(node, left, Self::try_defences),
        }
    }

    #[inline]
    fn with_table(
        &mut self,
        node: &Node,
        left: Length,
        search: impl FnOnce(&mut Self, &Node, Length, Option<Move>) -> Result<Decision, Paused>,
    ) -> Result<MateBound, Paused> {
        let known = self.table.get(node.key);
        if let Some(bound) = known.and_then(|entry| entry.bound(self.scope, left)) {
            return Ok(bound);
        }
        let (first, nodes_before) = (known.and_then(|entry| entry.best), self.budget.nodes);
        let (bound, best) = search(self, node, left, first)?;
        let entry = self.table.entry(node.key, self.budget.nodes - nodes_before);
        entry.learn(self.scope, bound);
        if best.is_some() {
            entry.best = best;
            self.ordering.killers[node.ply] = best;
        }
        Ok(bound)
    }

    pub(super) fn mate_at_once(&mut self, node: &Node) -> Result<Decision, Paused> {
        let checks = self.checks(node);
        for &mv in &checks {
            if self.position_after(node, mv)?.is_mated() {
                return Ok((MateBound::Mate(1), Some(mv)));
            }
        }
        if self.scope == Scope::Checks {
            return Ok((MateBound::AtLeast(if checks.is_empty() { NEVER } else { 2 }), None));
        }
        let points = forcing::stalemating_points(&node.position);
        if !points.is_empty() {
            for mv in node.position.legal_moves() {
                let is_candidate = points.contains(mv.to()) && self.allows(node, mv);
                if is_candidate && self.position_after(node, mv)?.is_mated() {
                    return Ok((MateBound::Mate(1), Some(mv)));
                }
            }
        }
        Ok((MateBound::AtLeast(2), None))
    }

    /// Checks come first, those with the fewest replies before the others.
    fn try_attacks(
        &mut self,
        node: &Node,
        left: Length,
        first: Option<Move>,
    ) -> Result<Decision, Paused> {
        let first_choice = first.or(self.ordering.killers[node.ply]);
        let score = |mv, score| if Some(mv) == first_choice { i32::MAX } else { score };
        let mut checks = Candidates::default();
        for &mv in &self.checks(node) {
            self.table.prefetch(node.key_after(mv));
            match forcing::mobility(&self.position_after(node, mv)?) {
                0 => return Ok((MateBound::Mate(1), Some(mv))),
                replies => checks.0.push((score(mv, -(replies as i32)), mv)),
            }
        }
        let (bound, best) = self.try_each_attack(node, left, &mut checks)?;
        let (MateBound::AtLeast(by_checks), Scope::All) = (bound, self.scope) else {
            return Ok((bound, best));
        };
        let mut quiet = self.quiet_moves(node);
        quiet.sort_by_key(|&mv| -score(mv, self.ordering.quiet_score(&node.position, mv)));
        Ok(match self.try_each_attack(node, left, quiet.iter().copied())? {
            (MateBound::AtLeast(least), _) => (MateBound::AtLeast(least.min(by_checks)), None),
            mate => mate,
        })
    }

    #[inline]
    fn try_each_attack(
        &mut self,
        node: &Node,
        left: Length,
        moves: impl Iterator<Item = Move>,
    ) -> Result<Decision, Paused> {
        let mut least = NEVER;
        for mv in moves {
            let child = self.child(node, mv)?;
            match self.defend(&child, left - 1)? {
                MateBound::Mate(length) => return Ok((MateBound::Mate(length + 1), Some(mv))),
                MateBound::AtLeast(length) => least = least.min(length.saturating_add(1)),
            }
        }
        Ok((MateBound::AtLeast(least), None))
    }

    fn try_defences(
        &mut self,
        node: &Node,
        left: Length,
        first: Option<Move>,
    ) -> Result<Decision, Paused> {
        let position = &node.position;
        // Against the last move nearly anything holds, so a guess saves generating the rest.
        let guess = first.or(self.ordering.killers[node.ply]);
        let guess = guess.filter(|&mv| left == 1 && position.is_legal(mv));
        let mut longest = 0;
        if let Some(mv) = guess {
            match self.try_defence(node, left, mv)? {
                MateBound::Mate(length) => longest = length,
                held => return Ok((held, guess)),
            }
        }
        let mut candidates = Candidates::default();
        let moves = position.legal_moves();
        if left > 1 {
            self.prefetch(node, &moves);
        }
        for &mv in &moves {
            let known = (left > 1).then(|| self.table.get(node.key_after(mv))).flatten();
            match known.and_then(|entry| entry.bound(self.scope, left)) {
                Some(MateBound::Mate(length)) => longest = longest.max(length),
                Some(held) => return Ok((held, Some(mv))),
                None if Some(mv) == guess => {}
                None if Some(mv) == first => candidates.0.push((i32::MAX, mv)),
                None => candidates.0.push((self.ordering.defence(position, node.ply, mv), mv)),
            }
        }
        for mv in &mut candidates {
            match self.try_defence(node, left, mv)? {
                MateBound::Mate(length) => longest = longest.max(length),
                held => return Ok((held, Some(mv))),
            }
        }
        Ok((MateBound::Mate(longest), None))
    }

    #[inline]
    fn try_defence(&mut self, node: &Node, left: Length, mv: Move) -> Result<MateBound, Paused> {
        let child = self.child(node, mv)?;
        let bound = self.attack(&child, left)?;
        self.ordering.note_defence(&node.position, mv, !bound.is_mate());
        Ok(bound)
    }
}
