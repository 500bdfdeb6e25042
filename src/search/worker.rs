//! One thread of a search: the line that it is in, and how it steps along that line.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use arrayvec::ArrayVec;

use super::correction::Corrections;
use super::history::{Context, History};
use super::root::RootMoves;
use super::score::Value;
use super::table::Access;
use super::{MAX_PLY, Request};
use crate::board::{Color, Move, Position, Post};
use crate::limits::{Signals, TimeBudget};
use crate::nnue::{Evaluator, Network, Simd};
use crate::rules::Game;

/// About a tenth of a millisecond.
const NODES_BETWEEN_POLLS: u64 = 256;
/// No limit ends the first iteration before this, so that even a move due now has been looked at.
const FIRST_ITERATION_GRACE: u64 = 4096;
/// Frames kept below the root's, so that looking two plies back needs no test.
const FRAMES_BELOW_ROOT: usize = 2;
/// And beyond the deepest, for looking ahead.
const FRAMES_AHEAD: usize = 2;

/// A limit was reached. It unwinds the search, whose copy of the game is then thrown away.
pub struct Stopped;

pub type Searched = Result<Value, Stopped>;

/// What a thread keeps from one search to the next.
pub struct Memory {
    pub history: Box<History>,
    pub corrections: Box<Corrections>,
    pub evaluator: Evaluator,
}

impl Memory {
    pub fn new(network: &Arc<Network>) -> Self {
        let evaluator = Evaluator::new(Arc::clone(network), Simd::detect(), MAX_PLY);
        Self { history: bytemuck::zeroed_box(), corrections: bytemuck::zeroed_box(), evaluator }
    }

    pub fn forget(&mut self) {
        bytemuck::write_zeroes(&mut *self.history);
        bytemuck::write_zeroes(&mut *self.corrections);
    }
}

/// What the threads of one search have in common.
pub struct Shared<'a> {
    pub game: &'a Game,
    pub request: &'a Request,
    pub signals: &'a Signals,
    pub budget: TimeBudget,
    pub table: Access<'a>,
    /// The nodes that the threads have handed in at their polls.
    pub nodes: AtomicU64,
    /// Set when the main thread has its answer.
    pub finished: AtomicBool,
}

/// What is known at one ply of the current line.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The corrected evaluation; none in check.
    pub eval: Option<Value>,
    /// The move being searched, as a row of the continuation history.
    pub played: usize,
    /// How many nodes at this ply have reached beta since their grandparent began.
    pub cuts: i32,
    /// The earliest ply of the game on which any ruling at or below this node rests.
    pub rests_on: usize,
}

pub struct Worker<'a> {
    pub shared: &'a Shared<'a>,
    pub table: Access<'a>,
    pub memory: &'a mut Memory,
    pub game: Game,
    pub root_moves: RootMoves,
    /// False in exact mode, which makes no cut that could change the score.
    pub selective: bool,
    /// The distance from the root.
    pub ply: usize,
    pub root_depth: i32,
    pub selective_depth: usize,
    pub nodes: u64,
    /// For each side, what `nodes` was when it last gave mate.
    pub nodes_at_last_mate: [u64; Color::ALL.len()],
    /// The best line from each ply.
    pub lines: Vec<ArrayVec<Move, MAX_PLY>>,
    frames: [Frame; FRAMES_BELOW_ROOT + MAX_PLY + FRAMES_AHEAD],
    nodes_handed_in: u64,
    next_poll: u64,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared<'a>, memory: &'a mut Memory) -> Self {
        memory.evaluator.reset(shared.game.position());
        let frame = Frame { eval: None, played: Context::NO_MOVE, cuts: 0, rests_on: usize::MAX };
        Self {
            shared,
            table: shared.table,
            memory,
            game: shared.game.clone(),
            root_moves: RootMoves::new(shared.game.position(), shared.request.only.as_deref()),
            selective: !shared.request.exact,
            ply: 0,
            root_depth: 0,
            selective_depth: 0,
            nodes: 0,
            nodes_at_last_mate: [0; _],
            lines: std::iter::repeat_with(ArrayVec::new).take(MAX_PLY + 1).collect(),
            frames: [frame; _],
            nodes_handed_in: 0,
            next_poll: 0,
        }
    }

    #[inline]
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    #[inline]
    pub fn frame(&self) -> &Frame {
        self.frame_back(0)
    }

    #[inline]
    pub fn frame_back(&self, plies: usize) -> &Frame {
        &self.frames[FRAMES_BELOW_ROOT + self.ply - plies]
    }

    #[inline]
    pub fn frame_mut(&mut self) -> &mut Frame {
        &mut self.frames[FRAMES_BELOW_ROOT + self.ply]
    }

    /// The cuts that are counted below a node are about that node, not about its cousins.
    #[inline]
    pub fn clear_cuts_below(&mut self) {
        self.frames[FRAMES_BELOW_ROOT + self.ply + 2].cuts = 0;
    }

    /// How many moves at this ply have been refuted lately.
    #[inline]
    pub fn refutations(&self) -> i32 {
        self.frames[FRAMES_BELOW_ROOT + self.ply + 1].cuts
    }

    #[inline]
    pub fn context(&self) -> Context {
        Context([self.frame_back(1).played, self.frame_back(2).played])
    }

    #[inline]
    pub fn play(&mut self, mv: Move) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        let position = self.game.position();
        self.table.prefetch(position.key_after(mv));
        self.memory.evaluator.push(position, mv);
        self.descend(Post::new(position.mover(mv), mv.to()).index());
        self.game.push(mv);
        Ok(())
    }

    #[inline]
    pub fn take_back(&mut self) {
        self.memory.evaluator.pop();
        self.take_back_pass();
    }

    pub fn pass(&mut self) {
        self.game.pass();
        self.table.prefetch(self.position().key());
        self.descend(Context::NO_MOVE);
    }

    #[inline]
    pub fn take_back_pass(&mut self) {
        self.game.undo();
        let rests_on = self.frame().rests_on;
        self.ply -= 1;
        self.frame_mut().rests_on = self.frame().rests_on.min(rests_on);
    }

    #[inline]
    fn descend(&mut self, played: usize) {
        self.frame_mut().played = played;
        self.ply += 1;
        self.frame_mut().rests_on = usize::MAX;
    }

    /// Makes `mv`, followed by the best line after it, the best line from here.
    pub fn extend_line(&mut self, mv: Move) {
        let (here, below) = self.lines[self.ply..].split_at_mut(1);
        here[0].clear();
        here[0].push(mv);
        here[0].extend(below[0].iter().copied());
    }

    /// Adds this thread's nodes to the shared count, and returns that.
    pub fn hand_in_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.nodes_handed_in, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    /// Has the limits looked at before the next move.
    #[inline]
    pub fn poll_soon(&mut self) {
        self.next_poll = self.nodes;
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let Shared { request, signals, budget, finished, .. } = self.shared;
        let nodes_left =
            request.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.hand_in_nodes());
        self.next_poll = self.nodes + nodes_left.min(NODES_BETWEEN_POLLS);

        let is_late = budget.deadline.is_some_and(|deadline| signals.on_clock() >= Some(deadline));
        let is_due = nodes_left == 0 || is_late || signals.is_stopped();
        let has_grace = self.root_depth <= 1 && self.nodes < FIRST_ITERATION_GRACE;
        if is_due && !has_grace || finished.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }
}
