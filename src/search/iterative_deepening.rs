//! Iterative deepening, with a narrow window around the last score.

use std::sync::atomic::Ordering::Relaxed;

use super::limits::time_manager::TimeManager;
use super::node::{Query, Root};
use super::params::*;
use super::root_moves::RootMove;
use super::score::{INFINITE, Value};
use super::worker::{Stopped, Worker};
use super::{Line, MAX_PLY, Progress, Report, Score, ScoreKind, score};

/// The plies of the longest line that are left to extensions and quiescence.
const SPARE_PLIES: u32 = 8;
const MAX_DEPTH: u32 = MAX_PLY as u32 - SPARE_PLIES;
/// A margin that takes in every score, around any score.
const FULL_WINDOW: Value = 2 * INFINITE;

impl Worker<'_> {
    /// Deepens until a limit is reached, calling `on_iteration` after each depth but the last.
    pub fn run_main(&mut self, mut on_iteration: impl FnMut(&mut Self)) {
        let last_depth =
            self.shared.request.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) as i32;
        let mut time_manager = TimeManager::default();
        for depth in 1..=last_depth {
            if self.line_count() == 0 || self.iterate(depth).is_err() && !self.take_found_mate() {
                return;
            }
            let nodes = self.flush_nodes();
            if depth == last_depth
                || time_manager.is_done(self.shared, self.root_moves.ranked(), nodes)
            {
                return;
            }
            self.ponder_target = time_manager.ponder_target;
            on_iteration(self);
        }
    }

    /// Deepens until the main thread has its answer, and returns the best move by then.
    pub fn run_helper(&mut self) -> Option<RootMove> {
        for depth in 1..=MAX_DEPTH as i32 {
            if self.line_count() == 0 || self.iterate(depth).is_err() {
                break;
            }
        }
        self.flush_nodes();
        self.root_moves.ranked().first().filter(|best| best.depth > 0).cloned()
    }

    fn line_count(&self) -> usize {
        self.shared.request.multi_pv.max(1).min(self.root_moves.ranked().len())
    }

    fn iterate(&mut self, depth: i32) -> Result<(), Stopped> {
        self.root_depth = depth;
        self.selective_depth = 0;
        for settled in 0..self.line_count() {
            self.aspiration_search(settled)?;
            self.root_moves.rank_settled(settled + 1);
        }
        Ok(())
    }

    /// Finds the best move after the first `settled`, widening the window until the score is in it.
    fn aspiration_search(&mut self, settled: usize) -> Result<(), Stopped> {
        let expected = self.root_moves.ranked()[settled].value;
        let is_steady = self.root_depth >= aspiration_min_depth() && !score::is_decisive(expected);
        let mut margin = if is_steady {
            aspiration_window() + expected.abs() / aspiration_score_divisor()
        } else {
            FULL_WINDOW
        };
        let (mut alpha, mut beta) = (expected - margin, expected + margin);
        let mut reduction = 0;
        loop {
            (alpha, beta) = (alpha.max(-INFINITE), beta.min(INFINITE));
            self.root_moves.begin_pass(settled);
            let depth = (self.root_depth - reduction).max(1);
            let searched = self.search::<Root>(Query::window(alpha, beta, depth));
            self.root_moves.end_pass();

            let value = searched?;
            margin = if score::is_decisive(value) {
                FULL_WINDOW
            } else {
                margin * aspiration_growth_percent() / 100
            };
            if value <= alpha {
                (alpha, beta) = (value - margin, alpha.midpoint(beta));
                reduction = 0;
            } else if value >= beta {
                beta = value + margin;
                let may_reduce = self.selective && !score::is_decisive(value);
                reduction =
                    if may_reduce { (reduction + 1).min(aspiration_max_reduction()) } else { 0 };
            } else {
                return Ok(());
            }
            if self.line_count() == 1 {
                self.tell(|worker| Progress::Bound(worker.report()));
            }
        }
    }

    pub fn report(&mut self) -> Report {
        let ranked = self.root_moves.ranked()[..self.line_count()].iter().enumerate();
        let searched = ranked.filter(|(rank, root)| *rank == 0 || root.depth > 0);
        Report {
            lines: searched.map(|(_, root)| self.line_of(root)).collect(),
            nodes: self.flush_nodes(),
            table_hits: self.shared.table_hits.load(Relaxed),
            elapsed: self.shared.signals.elapsed(),
            hash_full: self.tt.fullness(),
        }
    }

    fn line_of(&self, root: &RootMove) -> Line {
        let score = Score(root.value);
        let ruling = matches!(score.kind(), ScoreKind::Rule { .. }).then(|| {
            let mut game = self.shared.game.clone();
            root.line.iter().for_each(|&mv| game.push(mv));
            game.ruling_in_search(self.shared.game.plies()).map(|ruling| ruling.outcome)
        });
        Line {
            moves: root.line.clone(),
            score,
            bound: root.bound,
            depth: root.depth as u32,
            selective_depth: root.selective_depth as u32,
            ruling: ruling.flatten().filter(|outcome| outcome.loser.is_some()),
            is_table_draw: false,
        }
    }
}
