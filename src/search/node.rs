//! What the steps of the search tell each other about a node and its moves.

use super::score::Value;
use super::tt::Entry;
use crate::board::Move;

/// The place of a node in the tree. As a type, it costs nothing to ask about.
pub trait NodeType {
    const IS_ROOT: bool = false;
    /// Whether the window is open, so that the node may join the principal variation.
    const IS_PV: bool = true;
}

pub struct Root;
pub struct Pv;
/// A node that only asks whether its score reaches a threshold.
pub struct NonPv;

impl NodeType for Root {
    const IS_ROOT: bool = true;
}

impl NodeType for Pv {}

impl NodeType for NonPv {
    const IS_PV: bool = false;
}

/// What a node is asked.
#[derive(Clone, Copy)]
pub struct Query {
    pub alpha: Value,
    pub beta: Value,
    pub depth: i32,
    /// Whether one of its moves is expected to reach beta.
    pub cut_node: bool,
    /// A move to leave out, to learn how good the others are.
    pub excluded: Option<Move>,
}

impl Query {
    /// For the score, if it lies between `alpha` and `beta`.
    #[inline]
    pub fn window(alpha: Value, beta: Value, depth: i32) -> Self {
        Self { alpha, beta, depth, cut_node: false, excluded: None }
    }

    /// For whether the score reaches `beta`.
    #[inline]
    pub fn reaches(beta: Value, depth: i32, cut_node: bool) -> Self {
        Self { alpha: beta - 1, beta, depth, cut_node, excluded: None }
    }
}

/// A static evaluation.
#[derive(Clone, Copy)]
pub struct Evaluation {
    pub value: Value,
    /// The part of it that comes from the correction history.
    pub correction: Value,
}

/// What is known of a node before any of its moves is searched.
pub struct NodeInfo {
    pub entry: Entry,
    /// The corrected evaluation; none in check.
    pub eval: Option<Value>,
    /// The size of its correction. Where the net has been far off, less is pruned.
    pub uncertainty: Value,
    /// Whether the mover stands better than it did two plies ago.
    pub improving: bool,
    /// Whether the position is, or has been, on a principal variation.
    pub tt_pv: bool,
    /// The move that brings a ruling on a repetition. It is quiet, and may win all the same, so it
    /// is searched first and nothing cuts the node short.
    pub closing_move: Option<Move>,
}

/// The best score so far, and its move if that beat alpha.
#[derive(Clone, Copy)]
pub struct Best {
    pub value: Value,
    pub mv: Option<Move>,
}

impl Best {
    /// Whether beta was reached by the shallow search for a singular move, which is no result to keep.
    #[inline]
    pub fn is_multi_cut(self, query: &Query) -> bool {
        self.mv.is_none() && self.value >= query.beta
    }
}

/// A move that is up for search.
pub struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: usize,
    /// Its history.
    pub history: i32,
    /// How far its logit is below the highest, if the policy has rated it.
    pub logit_gap: Option<i32>,
    pub is_capture: bool,
    /// Not worked out for the first move, which is neither pruned nor reduced.
    pub gives_check: bool,
}
