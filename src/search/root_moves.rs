//! The moves at the root, ranked by what the iterations have found.

use std::cmp::Reverse;

use super::Bound;
use super::node::{Candidate, Query};
use super::score::{self, INFINITE, Value};
use crate::board::{Move, Position};

#[derive(Clone)]
pub struct RootMove {
    /// The move, then the play expected after it.
    pub line: Vec<Move>,
    /// The latest score that was worth keeping, with its bound and depths.
    pub value: Value,
    pub bound: Bound,
    pub depth: i32,
    pub selective_depth: usize,
    /// The nodes spent on this move in all iterations.
    pub nodes: u64,
    /// Its score in the pass under way, if it has led that pass.
    pass_value: Value,
    /// The wins by mate or table that have been found for it and against it. A later search may prune them away.
    at_least: Value,
    at_most: Value,
}

pub struct RootMoves {
    moves: Vec<RootMove>,
    /// This many of the best are settled for this iteration, and left out of the next pass.
    settled: usize,
    is_restricted: bool,
}

impl RootMoves {
    pub fn new(position: &Position, only: Option<&[Move]>) -> Self {
        let allowed = position
            .legal_moves()
            .into_iter()
            .filter(|mv| only.is_none_or(|only| only.contains(mv)));
        let unsearched = |mv| RootMove {
            line: vec![mv],
            value: 0,
            bound: Bound::Exact,
            depth: 0,
            selective_depth: 0,
            nodes: 0,
            pass_value: -INFINITE,
            at_least: -INFINITE,
            at_most: INFINITE,
        };
        Self { moves: allowed.map(unsearched).collect(), settled: 0, is_restricted: only.is_some() }
    }

    /// Best first.
    pub fn ranked(&self) -> &[RootMove] {
        &self.moves
    }

    /// Starts a pass that looks for the best move after the first `settled`.
    pub fn begin_pass(&mut self, settled: usize) {
        self.settled = settled;
        self.moves[settled..].iter_mut().for_each(|root| root.pass_value = -INFINITE);
    }

    /// Brings the pass's best move forward. Ties keep their order, so a pass cut short does no harm.
    pub fn end_pass(&mut self) {
        self.moves[self.settled..].sort_by_key(|root| Reverse(root.pass_value));
    }

    /// Ranks the first `count`, since a later pass may have found more than an earlier one.
    pub fn rank_settled(&mut self, count: usize) {
        self.moves[..count].sort_by_key(|root| Reverse(root.value));
    }

    /// Makes what another thread found the best.
    pub fn put_first(&mut self, found: RootMove) {
        self.moves.retain(|root| root.line[0] != found.line[0]);
        self.moves.insert(0, found);
    }

    /// Makes the first move of `line`, which is a proved mate, the best.
    pub fn record_mate(&mut self, value: Value, line: Vec<Move>, depth: i32) {
        if let Some(root) = self.moves.iter().find(|root| root.line[0] == line[0]) {
            let (bound, at_least, at_most) = (Bound::Exact, value, INFINITE);
            self.put_first(RootMove { line, value, bound, depth, at_least, at_most, ..*root });
        }
    }

    pub fn first_move(&self) -> Option<Move> {
        self.moves.get(self.settled).map(|root| root.line[0])
    }

    pub fn admits(&self, mv: Move) -> bool {
        self.admits_all() || self.moves[self.settled..].iter().any(|root| root.line[0] == mv)
    }

    pub fn admits_all(&self) -> bool {
        self.settled == 0 && !self.is_restricted
    }

    pub fn find(&mut self, mv: Move) -> Option<&mut RootMove> {
        self.moves.iter_mut().find(|root| root.line[0] == mv)
    }
}

impl RootMove {
    /// The `value` that a search has just given this move, held to the wins that earlier ones found.
    pub fn within_known_wins(&mut self, query: &Query, value: Value) -> Value {
        let value = value.min(self.at_most).max(self.at_least);
        match Bound::of(value, query.alpha, query.beta) {
            _ if !score::is_mate(value) && !score::is_table_win(value) => {}
            Bound::Exact if value > 0 => self.at_least = value,
            Bound::Exact | Bound::Upper if value < 0 => self.at_most = value,
            _ => {}
        }
        value
    }

    /// Takes note of a search of this move, which took `nodes`. Returns whether its score is worth
    /// keeping: only the first move's is when it fails low.
    pub fn record(
        &mut self,
        query: &Query,
        candidate: &Candidate,
        value: Value,
        nodes: u64,
    ) -> bool {
        self.nodes += nodes;
        if value <= query.alpha && candidate.number > 1 {
            return false;
        }
        self.pass_value = value;
        self.bound = Bound::of(value, query.alpha, query.beta);
        self.value = value;
        true
    }
}
