//! What a thread knows at each ply of the line that it is in.

use super::MAX_PLY;
use super::correction_history::{CorrectionSlots, PartKeys};
use super::ordering::history::ContinuationRows;
use super::score::Value;
use super::worker::Worker;
use crate::board::{Move, Piece, Position};

/// The stack is a ring with room to spare, so that looking back or ahead needs no test.
const STACK_SIZE: usize = 2 * MAX_PLY;

#[inline(always)]
fn stack_index(ply: usize) -> usize {
    ply % STACK_SIZE
}

pub type Stack = [StackEntry; STACK_SIZE];

/// What is known at one ply of the current line.
#[derive(Clone, Copy)]
pub struct StackEntry {
    /// The corrected evaluation; none in check.
    pub eval: Option<Value>,
    /// These two are as in [`NodeInfo`](super::node::NodeInfo), and kept for a search with a move excluded.
    pub uncertainty: Value,
    pub tt_pv: bool,
    pub keys: PartKeys,
    /// The move being searched, as a row of the continuation history.
    pub played: usize,
    /// The same move, unless it captures.
    pub quiet_move: Option<(Piece, Move)>,
    /// The plies by which its search is reduced.
    pub reduction: i32,
    /// How many nodes at this ply have reached beta since their grandparent began.
    pub cutoffs: i32,
    /// The earliest ply of the game on which any ruling at or below this node rests.
    pub ruling_since: usize,
}

pub fn new_stack(root: &Position) -> Stack {
    let entry = StackEntry {
        eval: None,
        uncertainty: 0,
        tt_pv: false,
        keys: PartKeys::of(root),
        played: ContinuationRows::NO_MOVE,
        quiet_move: None,
        reduction: 0,
        cutoffs: 0,
        ruling_since: usize::MAX,
    };
    [entry; _]
}

impl Worker<'_> {
    #[inline(always)]
    pub fn stack_entry(&self) -> &StackEntry {
        self.stack_entry_back(0)
    }

    #[inline(always)]
    pub fn stack_entry_back(&self, plies: usize) -> &StackEntry {
        &self.stack[stack_index(self.ply.wrapping_sub(plies))]
    }

    #[inline(always)]
    pub fn stack_entry_mut(&mut self) -> &mut StackEntry {
        &mut self.stack[stack_index(self.ply)]
    }

    /// The cuts that are counted below a node are about that node, not about its cousins.
    #[inline(always)]
    pub fn clear_grandchild_cutoffs(&mut self) {
        self.stack[stack_index(self.ply + 2)].cutoffs = 0;
    }

    /// How many moves at this ply have been refuted lately.
    #[inline(always)]
    pub fn child_cutoffs(&self) -> i32 {
        self.stack[stack_index(self.ply + 1)].cutoffs
    }

    #[inline(always)]
    pub fn context(&self) -> ContinuationRows {
        self.context_back(0)
    }

    #[inline(always)]
    pub fn context_back(&self, plies: usize) -> ContinuationRows {
        let played = |distance| self.stack_entry_back(plies + distance).played;
        ContinuationRows([played(1), played(2), played(4)])
    }

    #[inline(always)]
    pub fn correction_slots(&self) -> CorrectionSlots {
        CorrectionSlots::new(self.position().turn(), self.stack_entry().keys, self.context())
    }

    /// By how much the last move has raised its player's evaluation, unless there was a check.
    #[inline(always)]
    pub fn last_moves_gain(&self) -> Option<Value> {
        Some(-self.stack_entry().eval? - self.stack_entry_back(1).eval?)
    }

    #[inline(always)]
    pub fn note_last_reduction(&mut self, plies: i32) {
        self.stack[stack_index(self.ply.wrapping_sub(1))].reduction = plies;
    }

    /// Tells of the reduction of the last move only once, as a node may be searched again.
    #[inline(always)]
    pub fn take_last_reduction(&mut self) -> i32 {
        std::mem::take(&mut self.stack[stack_index(self.ply.wrapping_sub(1))].reduction)
    }
}
