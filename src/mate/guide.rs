//! Turns the find of a search that plays, and may be wrong, into a proof.

use super::budget::Paused;
use super::length::{Length, MateBound, NEVER};
use super::proof_search::{Node, ProofSearch};
use crate::board::{Move, Position};

/// The worth of a horse on the prover's scale.
pub const HORSE: u16 = 40;

/// A search whose advice is followed but never believed.
pub trait Guide {
    /// Searches the problem for about `nodes` more nodes, and returns how many it took.
    fn explore(&mut self, nodes: u64) -> u64;

    /// The move that it would play in `position`, if it has been there.
    fn advice(&self, position: &Position) -> Option<Advice>;

    /// How well the side to move stands, with no search. A horse is worth [`HORSE`].
    fn evaluate(&mut self, position: &Position) -> i32;
}

#[derive(Clone, Copy)]
pub struct Advice {
    pub mv: Move,
    pub forecast: Forecast,
    /// That of the search behind it, in plies.
    pub depth: u32,
}

/// What a guide expects for the side to move.
#[derive(Clone, Copy)]
pub enum Forecast {
    /// It mates in so many moves.
    Mate(u32),
    Ahead,
    Other,
}

impl ProofSearch<'_> {
    /// The move and the length of a mate within `left` that the guide expects.
    pub(super) fn advised_mate(&self, node: &Node, left: Length) -> Option<(Move, Length)> {
        let Advice { mv, forecast, .. } = self.guide.as_ref()?.advice(&node.position)?;
        let Forecast::Mate(moves) = forecast else { return None };
        let is_playable = node.position.is_legal(mv) && self.allows(node, mv);
        (is_playable && (1..=left.into()).contains(&moves)).then_some((mv, moves as Length))
    }

    /// Plays the guide's moves against every defence, and searches wherever the advice runs out.
    /// Returns the length of a mate within `left`, if that proves one.
    pub(super) fn follow(&mut self, node: &Node, left: Length) -> Result<Option<Length>, Paused> {
        if node.is_ruled || left == 0 {
            return Ok(None);
        }
        match self.known(node, left) {
            Some(MateBound::Mate(length)) => return Ok(Some(length)),
            Some(MateBound::AtLeast(_)) => return Ok(None),
            None => {}
        }
        let nodes_before = self.budget.nodes;
        if let Some((mv, moves)) = self.advised_mate(node, left) {
            let child = self.child(node, mv)?;
            if let Some(length) = self.follow_defences(&child, moves - 1)? {
                self.note_mate(node, length + 1, Some(mv), self.budget.nodes - nodes_before);
                return Ok(Some(length + 1));
            }
        }
        self.dfpn(node, left)
    }

    fn follow_defences(&mut self, node: &Node, left: Length) -> Result<Option<Length>, Paused> {
        if node.is_ruled {
            return Ok(None);
        }
        let (nodes_before, mut longest) = (self.budget.nodes, 0);
        for mv in node.position.legal_moves() {
            let child = self.child(node, mv)?;
            longest = longest.max(self.follow(&child, left)?.unwrap_or(NEVER));
            if longest == NEVER {
                return Ok(None);
            }
        }
        self.note_mate(node, longest, None, self.budget.nodes - nodes_before);
        Ok(Some(longest))
    }
}
