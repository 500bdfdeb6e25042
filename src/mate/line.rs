//! Reads a proof back from the table, proving again whatever the table has lost.

use super::budget::Paused;
use super::length::{Length, MateBound};
use super::proof_search::{Node, ProofSearch};
use crate::board::Move;

/// Even a line that is not the shortest takes any mate within this many moves.
const OBVIOUS: Length = 2;

/// A defence, and the range in which the mate after it lies.
struct Defence {
    mv: Move,
    most: Length,
    least: Length,
}

/// The attacker's moves in a line that ends with one of them.
pub fn length_of(line: &[Move]) -> Length {
    line.len().div_ceil(2) as Length
}

impl ProofSearch<'_> {
    /// Decides whether the attacker mates within `left`, by the search that is quickest if he does.
    pub(super) fn confirm(&mut self, node: &Node, left: Length) -> Result<MateBound, Paused> {
        if let Some(bound) = self.known(node, left) {
            return Ok(bound);
        }
        if left > OBVIOUS
            && let Some(length) = self.dfpn(node, left)?
        {
            return Ok(MateBound::Mate(length));
        }
        self.decide(node, left)
    }

    /// Decides it by the bounded search alone, whoever is to move.
    pub(super) fn decide(&mut self, node: &Node, left: Length) -> Result<MateBound, Paused> {
        if node.is_attackers_turn() { self.attack(node, left) } else { self.defend(node, left) }
    }

    /// A move that mates within `left`, and the moves that are needed after it.
    pub(super) fn mating_move(
        &mut self,
        node: &Node,
        left: Length,
    ) -> Result<Option<(Move, Length)>, Paused> {
        if let (_, Some(mv)) = self.mate_at_once(node)? {
            return Ok(Some((mv, 0)));
        }
        let mut moves = self.checks(node);
        moves.extend(self.quiet_moves(node));
        let below = left.saturating_sub(1);
        let known = |search: &Self| {
            let proved = moves.iter().filter_map(|&mv| {
                let most = search.table.get(node.key_after(mv))?.bounds(search.scope).most;
                (most <= below).then_some((mv, most))
            });
            proved.min_by_key(|&(_, most)| most)
        };
        if let Some(found) = known(self) {
            return Ok(Some(found));
        }
        if left > OBVIOUS {
            self.dfpn(node, left)?;
        }
        let best = self.table.get(node.key).and_then(|entry| entry.best);
        moves.sort_by_key(|&mv| Some(mv) != best);
        for mv in moves {
            let child = self.child(node, mv)?;
            if let MateBound::Mate(length) = self.confirm(&child, below)? {
                return Ok(Some((mv, length)));
            }
        }
        Ok(None)
    }

    /// The line of a mate that is proved within `left`. No defence lasts longer than it does.
    /// If it is to be `exact`, every move of both sides is the best.
    pub(super) fn line(
        &mut self,
        node: &Node,
        left: Length,
        exact: bool,
    ) -> Result<Vec<Move>, Paused> {
        let mut left = left;
        while left > 1
            && let MateBound::Mate(shorter) =
                self.attack(node, if exact { left - 1 } else { OBVIOUS.min(left - 1) })?
        {
            left = shorter;
        }
        // Only a clash of keys could leave a proved mate without a move, and then nothing is claimed.
        let (mv, below) = self.mating_move(node, left)?.ok_or(Paused)?;
        let line = self.line_after(node, mv, below, exact)?;
        let entry = self.table.entry(node.key, 0);
        let known = entry.bounds(self.scope).most;
        entry.learn(self.scope, MateBound::Mate(length_of(&line)));
        // The line may have come back to this position, and found a shorter way from it.
        if known < length_of(&line) { self.line(node, known, exact) } else { Ok(line) }
    }

    /// The line that begins with `key`, after which a mate is proved within `left`.
    pub(super) fn line_after(
        &mut self,
        parent: &Node,
        key: Move,
        left: Length,
        exact: bool,
    ) -> Result<Vec<Move>, Paused> {
        let node = self.child(parent, key)?;
        let mut defences = Vec::new();
        for mv in node.position.legal_moves() {
            let child = self.child(&node, mv)?;
            let MateBound::Mate(most) = self.confirm(&child, left)? else { return Err(Paused) };
            let least = self.table.get(child.key).map_or(0, |it| it.bounds(self.scope).least);
            defences.push(Defence { mv, most, least });
        }
        // A bound may prove loose when its line is followed, and then another defence is longer.
        while let Some(longest) = defences.iter_mut().max_by_key(|it| (it.most, it.least)) {
            let child = self.child(&node, longest.mv)?;
            let rest = self.line(&child, longest.most, exact)?;
            if length_of(&rest) == longest.most {
                self.table.entry(node.key, 0).learn(self.scope, MateBound::Mate(longest.most));
                return Ok([&[key, longest.mv], rest.as_slice()].concat());
            }
            longest.most = length_of(&rest);
        }
        Ok(vec![key])
    }
}
