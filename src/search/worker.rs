//! One thread of a search: the line that it is in, its limits, and the ruling and hash entry of
//! the position at the line's end.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use arrayvec::ArrayVec;

use super::correction_history::{CorrectionHistory, PartKeys};
use super::evaluation::Fade;
use super::mate_finder::MateSearch;
use super::ordering::history::{ContinuationRows, History};
use super::params::TT_MOVE_LIMIT_GUARD;
use super::root_moves::RootMoves;
use super::score::{DRAW, MATE, RULE_WIN, Value};
use super::stack::{Stack, new_stack};
use super::tt::{Entry, TtAccess, key_of};
use super::{Bound, MAX_PLY, Progress, ProgressListener, Request, Signals, TimeBudget, score};
use crate::board::{Color, Move, Piece, PieceSquare, Position};
use crate::nnue::{Evaluator, Network, Simd};
use crate::rules::{Game, Reason};
use crate::tables::Tables;

/// About a tenth of a millisecond.
const NODES_BETWEEN_POLLS: u64 = 256;
/// No limit ends the first iteration before this, so that even a move due now has been looked at.
const FIRST_ITERATION_GRACE: u64 = 4096;
/// A shorter search reports only its iterations.
const PROGRESS_AFTER: Duration = Duration::from_secs(3);
/// A limit was reached. It unwinds the search, whose copy of the game is then thrown away.
pub struct Stopped;

pub type SearchResult = Result<Value, Stopped>;

/// What a thread keeps from one search to the next.
pub struct ThreadData {
    pub history: Box<History>,
    pub correction_history: Box<CorrectionHistory>,
    pub evaluator: Evaluator,
    /// The nodes that the prover was given, if it found a mate when it last looked.
    pub proof_nodes: Option<u64>,
}

impl ThreadData {
    pub fn new(network: &Arc<Network>) -> Self {
        let evaluator = Evaluator::new(Arc::clone(network), Simd::detect(), MAX_PLY);
        Self {
            history: bytemuck::zeroed_box(),
            correction_history: bytemuck::zeroed_box(),
            evaluator,
            proof_nodes: None,
        }
    }

    pub fn forget(&mut self) {
        self.proof_nodes = None;
        bytemuck::write_zeroes(&mut *self.history);
        bytemuck::write_zeroes(&mut *self.correction_history);
    }
}

/// What the threads of one search have in common.
pub struct SharedState<'a> {
    pub game: &'a Game,
    pub request: &'a Request,
    pub signals: &'a Signals,
    pub budget: TimeBudget,
    pub tt: TtAccess<'a>,
    /// Those to probe within the tree.
    pub tables: Option<&'a Tables>,
    pub table_hits: AtomicU64,
    /// The nodes that the threads have handed in at their polls.
    pub nodes: AtomicU64,
    /// Set when the main thread has its answer.
    pub finished: AtomicBool,
}

pub struct Worker<'a> {
    pub shared: &'a SharedState<'a>,
    pub tt: TtAccess<'a>,
    pub tables: Option<&'a Tables>,
    pub simd: Simd,
    pub data: &'a mut ThreadData,
    pub game: Game,
    pub root_moves: RootMoves,
    /// False in exact mode, which makes no cut that could change the score.
    pub selective: bool,
    /// The distance from the root.
    pub ply: usize,
    pub root_depth: i32,
    /// While a null move is being verified, there is no other before this ply.
    pub null_min_ply: usize,
    pub selective_depth: usize,
    pub nodes: u64,
    /// For each side, what `nodes` was when it last gave mate.
    pub nodes_at_last_mate: [u64; Color::ALL.len()],
    /// The best line from each ply.
    pub pv: Vec<ArrayVec<Move, MAX_PLY>>,
    pub stack: Stack,
    /// While pondering: the time after which this iteration would not have been begun.
    pub ponder_target: Option<Duration>,
    /// Only the main thread has one.
    pub on_progress: Option<&'a ProgressListener>,
    pub mate_search: MateSearch,
    pub fade: Fade,
    nodes_flushed: u64,
    next_poll: u64,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a SharedState<'a>, data: &'a mut ThreadData) -> Self {
        data.evaluator.reset(shared.game.position());
        Self {
            shared,
            tt: shared.tt,
            tables: shared.tables,
            simd: data.evaluator.simd(),
            data,
            game: shared.game.clone(),
            root_moves: RootMoves::new(shared.game.position(), shared.request.only.as_deref()),
            selective: !shared.request.exact,
            ply: 0,
            root_depth: 0,
            null_min_ply: 0,
            selective_depth: 0,
            nodes: 0,
            nodes_at_last_mate: [0; _],
            pv: std::iter::repeat_with(ArrayVec::new).take(MAX_PLY + 1).collect(),
            stack: new_stack(shared.game.position()),
            ponder_target: None,
            on_progress: None,
            mate_search: MateSearch::default(),
            fade: Fade::new(shared.game.rules().move_limit),
            nodes_flushed: 0,
            next_poll: 0,
        }
    }

    #[inline(always)]
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// Asks for the hash entry that follows `mv`, while there is still work to hide the wait behind.
    #[inline(always)]
    pub fn prefetch_child(&self, mv: Move) {
        self.tt.prefetch(self.position().key_after(mv));
    }

    #[inline(always)]
    pub fn make_move(&mut self, mv: Move) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        let position = self.game.position();
        self.data.evaluator.push(position, mv);
        let (piece, keys) = (position.mover(mv), self.stack_entry().keys.after(position, mv));
        let quiet_move = (!position.is_capture(mv)).then_some((piece, mv));
        self.descend(PieceSquare::new(piece, mv.to()).index(), quiet_move, keys);
        self.game.push(mv);
        self.data.correction_history.prefetch(self.correction_slots());
        // The hash entry is still on its way.
        self.data.evaluator.prepare(self.game.position());
        Ok(())
    }

    #[inline(always)]
    pub fn unmake_move(&mut self) {
        self.data.evaluator.pop();
        self.unmake_null_move();
    }

    pub fn make_null_move(&mut self) {
        self.game.pass();
        self.tt.prefetch(self.position().key());
        self.descend(ContinuationRows::NO_MOVE, None, self.stack_entry().keys);
    }

    #[inline(always)]
    pub fn unmake_null_move(&mut self) {
        self.game.undo();
        let ruling_since = self.stack_entry().ruling_since;
        self.ply -= 1;
        self.stack_entry_mut().ruling_since = self.stack_entry().ruling_since.min(ruling_since);
    }

    #[inline(always)]
    fn descend(&mut self, played: usize, quiet_move: Option<(Piece, Move)>, keys: PartKeys) {
        let parent = self.stack_entry_mut();
        (parent.played, parent.quiet_move, parent.reduction) = (played, quiet_move, 0);
        self.ply += 1;
        let child = self.stack_entry_mut();
        (child.eval, child.keys, child.ruling_since) = (None, keys, usize::MAX);
    }

    /// After the search has been unwound.
    pub fn return_to_root(&mut self) {
        self.game = self.shared.game.clone();
        self.data.evaluator.reset(self.game.position());
        (self.ply, self.null_min_ply) = (0, 0);
    }

    /// Makes `mv`, followed by the best line after it, the best line from here.
    pub fn update_pv(&mut self, mv: Move) {
        let (here, below) = self.pv[self.ply..].split_at_mut(1);
        here[0].clear();
        here[0].push(mv);
        here[0].extend(below[0].iter().copied());
    }

    /// Adds this thread's nodes to the shared count, and returns that.
    pub fn flush_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.nodes_flushed, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    /// Has the limits looked at before the next move.
    #[inline(always)]
    pub fn poll_soon(&mut self) {
        self.next_poll = self.nodes;
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let SharedState { request, signals, budget, finished, .. } = self.shared;
        let nodes_left =
            request.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.flush_nodes());
        self.next_poll = self.nodes + nodes_left.min(NODES_BETWEEN_POLLS);

        let is_late = budget.deadline.is_some_and(|deadline| signals.on_clock() >= Some(deadline));
        let is_due =
            nodes_left == 0 || is_late || signals.is_stopped() || self.has_pondered_enough();
        let has_grace = self.root_depth <= 1 && self.nodes < FIRST_ITERATION_GRACE;
        if is_due && !has_grace || finished.load(Relaxed) || self.finds_mate() {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    /// Whether a ponder hit has come after the move's time was used, and the best move is not in trouble.
    fn has_pondered_enough(&self) -> bool {
        let signals = self.shared.signals;
        self.ponder_target.is_some_and(|target| {
            let pondered = signals.on_clock().map(|since| signals.elapsed().saturating_sub(since));
            pondered >= Some(target) && self.root_moves.ranked()[0].bound != Bound::Upper
        })
    }

    /// Passes on what happens within an iteration, once the search has taken a while.
    pub fn tell(&mut self, progress: impl FnOnce(&mut Self) -> Progress) {
        let is_due = |_: &_| self.shared.signals.elapsed() >= PROGRESS_AFTER;
        if let Some(listener) = self.on_progress.filter(is_due) {
            listener(progress(self));
        }
    }

    /// The score of a line that ends here, by a rule or for want of room.
    #[inline(always)]
    pub fn terminal_score(&mut self) -> Option<Value> {
        let Some(ruling) = self.game.ruling_in_search(self.shared.game.plies()) else {
            return (self.ply >= MAX_PLY - 1).then(|| self.evaluate_deepest());
        };
        self.stack_entry_mut().ruling_since = ruling.since;
        // One ruling can cost as much as thousands of nodes, so the clock is looked at next.
        self.poll_soon();
        let is_mate = matches!(ruling.outcome.reason, Reason::Checkmate | Reason::Stalemate);
        let win = if is_mate { MATE } else { RULE_WIN } - self.ply as Value;
        Some(match ruling.outcome.loser {
            None => DRAW,
            Some(loser) if loser == self.position().turn() => -win,
            Some(_) => win,
        })
    }

    /// The score of having no move here.
    #[inline(always)]
    pub fn mated(&self) -> Value {
        self.ply as Value - MATE
    }

    /// The entry of the current position, its score measured from the root.
    #[inline(always)]
    pub fn probe(&self) -> Entry {
        let Some(mut entry) = self.tt.probe(key_of(&self.game)) else { return Entry::default() };
        let plies_left = self.game.plies_to_move_limit();
        let outlasts_limit = score::plies_of_line(entry.value) > plies_left;
        if outlasts_limit || plies_left <= TT_MOVE_LIMIT_GUARD as u32 {
            entry.bound = None;
        }
        entry.value = score::shifted(entry.value, -(self.ply as i32));
        entry
    }

    /// Stores what the search of the current position found, its score measured from the root.
    /// A draw or a win by rule that rests on moves above the node is a fact about the path, and is
    /// not stored as the position's score.
    #[inline(always)]
    pub fn store(&self, mut entry: Entry) {
        let is_ruled =
            entry.value == DRAW || score::is_decisive(entry.value) && !score::is_mate(entry.value);
        if is_ruled && self.stack_entry().ruling_since < self.game.plies() {
            entry.bound = None;
        }
        entry.value = score::shifted(entry.value, self.ply as i32);
        self.tt.store(key_of(&self.game), entry);
    }
}
