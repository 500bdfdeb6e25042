//! Principal variation search: the steps of one node, and the loop over its moves.

use arrayvec::ArrayVec;

use super::node::{Best, Candidate, NodeInfo, NodeType, NonPv, Pv, Query};
use super::ordering::move_picker::MovePicker;
use super::params::*;
use super::pruning::extensions::Singularity;
use super::pruning::move_pruning::prune_move;
use super::pruning::reductions;
use super::score::{DRAW, INFINITE, MATE, MAX_EVAL, Value};
use super::stack::StackEntry;
use super::tt::Entry;
use super::worker::{SearchResult, Stopped, Worker};
use super::{Bound, Progress, score};
use crate::board::Move;

impl Worker<'_> {
    /// The score of the current position, or a bound on it that lies outside the window.
    #[inline(always)]
    pub fn search<N: NodeType>(&mut self, query: Query) -> SearchResult {
        if query.depth <= 0 {
            self.qsearch::<N>(query.alpha, query.beta)
        } else if !N::IS_ROOT
            && query.excluded.is_none()
            && let Some(known) = self.probe_tables()
        {
            self.search_known::<N>(known, query)
        } else {
            self.search_node::<N>(query)
        }
    }

    #[inline(always)]
    pub fn search_node<N: NodeType>(&mut self, query: Query) -> SearchResult {
        self.simd.run(
            #[inline(always)]
            |_| self.node_steps::<N>(query),
        )
    }

    #[inline(always)]
    fn node_steps<N: NodeType>(&mut self, mut query: Query) -> SearchResult {
        self.enter::<N>();
        if !N::IS_ROOT {
            if let Some(value) = self.terminal_score() {
                return Ok(value);
            }
            if let Some(value) = self.mate_distance_pruning(&mut query) {
                return Ok(value);
            }
        }
        self.check_extension::<N>(&mut query);

        let entry = if query.excluded.is_none() { self.probe() } else { Entry::default() };
        let may_cut = !N::IS_PV && self.game.closing_move().is_none();
        if may_cut && self.is_tt_cutoff(&entry, &query) {
            self.update_history_on_tt_cutoff(&entry, &query);
            return Ok(entry.value);
        }

        let info = self.evaluate_node::<N>(&query, entry);
        self.update_history_by_eval(&query);
        self.adjust_reduction_in_hindsight(&mut query);
        if may_cut && let Some(value) = self.prune_node(&query, &info)? {
            return Ok(value);
        }
        self.internal_iterative_reduction::<N>(&mut query, &info);

        let best = self.search_moves::<N>(&query, &info)?;
        if self.saw_every_move::<N>(&query) && !best.is_multi_cut(&query) {
            if best.value <= query.alpha {
                self.update_history_on_fail_low(&query, &info, best.value);
            }
            self.store_in_tt(&query, &info, best);
            self.update_correction_history(&query, &info, best);
        }
        Ok(best.value)
    }

    /// A node that may join the principal variation starts with an empty line.
    #[inline(always)]
    pub fn enter<N: NodeType>(&mut self) {
        if N::IS_PV {
            self.pv[self.ply].clear();
            self.selective_depth = self.selective_depth.max(self.ply);
        }
    }

    /// No line from here can beat a mate that has been found nearer the root.
    #[inline(always)]
    fn mate_distance_pruning(&self, query: &mut Query) -> Option<Value> {
        query.alpha = query.alpha.max(self.mated());
        query.beta = query.beta.min(MATE - self.ply as Value - 1);
        (query.alpha >= query.beta).then_some(query.alpha)
    }

    /// Exact mode takes no score from a deeper search: it would be better, but not the same.
    #[inline(always)]
    fn is_tt_cutoff(&self, entry: &Entry, query: &Query) -> bool {
        if !self.selective {
            return entry.depth == query.depth && entry.decides(query.beta);
        }
        let fails_high = entry.value >= query.beta;
        let is_expected = fails_high == query.cut_node || query.depth >= tt_surprise_min_depth();
        entry.depth >= query.depth + i32::from(fails_high) * tt_fail_high_extra_depth()
            && is_expected
            && entry.decides(query.beta)
    }

    /// With a move excluded, the node is already evaluated.
    #[inline(always)]
    fn evaluate_node<N: NodeType>(&mut self, query: &Query, mut entry: Entry) -> NodeInfo {
        if query.excluded.is_none() {
            let evaluation = match self.position().in_check() {
                true => None,
                false => Some(self.evaluate(&mut entry)),
            };
            let here = self.stack_entry_mut();
            here.eval = evaluation.map(|it| it.value);
            here.uncertainty = evaluation.map_or(0, |it| it.correction.abs());
            here.tt_pv = N::IS_PV || entry.tt_pv;
        }
        self.clear_grandchild_cutoffs();
        let StackEntry { eval, uncertainty, tt_pv, .. } = *self.stack_entry();
        NodeInfo {
            entry,
            eval,
            uncertainty,
            improving: eval > self.stack_entry_back(2).eval.or(self.stack_entry_back(4).eval),
            tt_pv,
            closing_move: self.game.closing_move(),
        }
    }

    /// Draws a `value` that has reached `beta` back towards it, the more the shallower its search.
    #[inline(always)]
    pub fn blend_fail_high(&self, value: Value, beta: Value, depth: i32) -> Value {
        // A draw must stay one, so that `store` can tell whether it rests on the path.
        if !self.selective || value == DRAW || score::is_decisive(value) || score::is_decisive(beta)
        {
            return value;
        }
        value - (value - beta) / (depth.max(1) + 1)
    }

    /// Only then is the result a fact about the position.
    #[inline(always)]
    fn saw_every_move<N: NodeType>(&self, query: &Query) -> bool {
        query.excluded.is_none() && (!N::IS_ROOT || self.root_moves.admits_all())
    }

    #[inline(always)]
    fn store_in_tt(&self, query: &Query, info: &NodeInfo, Best { value, mv }: Best) {
        let bound = Some(Bound::of(value, query.alpha, query.beta));
        self.store(Entry {
            best: mv,
            bound,
            value,
            depth: query.depth,
            tt_pv: info.tt_pv,
            eval: info.entry.eval,
        });
    }

    /// Each move in turn is pruned, or else extended or reduced and searched, until one reaches beta.
    #[inline(always)]
    pub fn search_moves<N: NodeType>(
        &mut self,
        asked: &Query,
        info: &NodeInfo,
    ) -> Result<Best, Stopped> {
        let mut query = *asked;
        let mut best = Best { value: -INFINITE, mv: None };
        let mut picker = self.picker::<N>(asked, info);
        let mut failed = ArrayVec::<Move, { HISTORY_MAX_PENALISED as usize }>::new();
        let mut number = 0;

        while let Some(mv) = picker.next(self.game.position(), self.data) {
            if Some(mv) == query.excluded || N::IS_ROOT && !self.root_moves.admits(mv) {
                continue;
            }
            self.prefetch_child(mv);
            number += 1;
            let candidate = self.describe(mv, number, picker.logit_gap());
            if self.may_prune::<N>(&query, best.value)
                && let Some(most) =
                    prune_move(self.position(), &query, info, &candidate, &mut picker)
            {
                best.value = best.value.max(most);
                continue;
            }
            let extension = match self.singular_extension::<N>(&query, info, mv)? {
                Singularity::Extend(plies) => plies,
                Singularity::MultiCut(value) => return Ok(Best { value, mv: None }),
            };

            let nodes_before = self.nodes;
            if N::IS_ROOT {
                self.tell(|worker| Progress::CurrentMove { depth: worker.root_depth, mv, number });
            }
            let mut value =
                self.search_move::<N>(&query, info, &candidate, extension, best.value)?;
            if N::IS_ROOT {
                value = self.record_root_move(&query, &candidate, value, self.nodes - nodes_before);
            }

            best.value = best.value.max(value);
            if value > query.alpha {
                best.mv = Some(mv);
                query.alpha = value;
                if N::IS_PV {
                    self.update_pv(mv);
                }
                if value >= query.beta {
                    self.stack_entry_mut().cutoffs += 1;
                    if !N::IS_ROOT {
                        best.value = self.blend_fail_high(value, query.beta, asked.depth);
                    }
                    break;
                }
                if !N::IS_ROOT && self.selective {
                    query.depth -= reductions::after_raising_alpha(value, query.depth);
                }
            } else if !failed.is_full() {
                failed.push(mv);
            }
        }

        if let Some(mv) = best.mv {
            self.update_histories(mv, &failed, asked.depth);
        } else if number == 0 && query.excluded.is_some() {
            best.value = query.alpha;
        } else if number == 0 {
            best.value = self.mated();
            self.note_mate();
        }
        Ok(best)
    }

    /// Not until one move avoids a loss, nor where a win within reach is to be bettered: against that,
    /// every quiet move looks futile.
    #[inline(always)]
    fn may_prune<N: NodeType>(&self, query: &Query, best: Value) -> bool {
        let seeks_shorter_win = query.alpha > MAX_EVAL
            && score::plies_of_line(query.alpha) as i32 <= self.ply as i32 + query.depth;
        !N::IS_ROOT && self.selective && !score::is_loss(best) && !seeks_shorter_win
    }

    #[inline(always)]
    fn picker<N: NodeType>(&self, query: &Query, info: &NodeInfo) -> MovePicker {
        let first = if N::IS_ROOT {
            self.root_moves.first_move()
        } else {
            info.closing_move.or(info.entry.best)
        };
        let mut picker = MovePicker::new(first, self.context());
        // The policy has never seen a check.
        if (N::IS_PV || query.depth >= policy_min_depth()) && !self.position().in_check() {
            picker.use_policy();
        }
        picker
    }

    #[inline(always)]
    fn describe(&self, mv: Move, number: usize, logit_gap: Option<i32>) -> Candidate {
        let (position, history) = (self.position(), &self.data.history);
        let is_capture = position.is_capture(mv);
        let history_score = if is_capture {
            history.capture(position, mv)
        } else {
            history.quiets(position.turn(), self.context())(position.mover(mv), mv)
        };
        let gives_check = number > 1 && position.gives_check(mv);
        Candidate {
            mv,
            number,
            history: history_score,
            logit_gap: logit_gap.filter(|_| !is_capture),
            is_capture,
            gives_check,
        }
    }

    /// The first move gets the whole window. Each later one must first beat alpha in a cheap
    /// search, then in one of full depth, before it gets the window too.
    #[inline(always)]
    fn search_move<N: NodeType>(
        &mut self,
        query: &Query,
        info: &NodeInfo,
        candidate: &Candidate,
        extension: i32,
        best: Value,
    ) -> SearchResult {
        let (alpha, beta) = (query.alpha, query.beta);
        let mut depth = query.depth - 1 + extension;
        let is_first = candidate.number == 1;
        let reduction = if is_first || !self.selective {
            0
        } else {
            let (position, cutoffs) = (self.position(), self.child_cutoffs());
            reductions::late_move_reduction(position, query, info, candidate, cutoffs)
                .min(depth - 1)
        };
        if N::IS_PV && is_first && self.follows_old_pv(info, candidate.mv) {
            depth = depth.max(1);
        }

        self.make_move(candidate.mv)?;
        let mut value = INFINITE;
        let mut needs_full_depth = !(N::IS_PV && is_first);
        if reduction > 0 {
            let reduced = depth - reduction;
            self.note_last_reduction(reduction);
            value = -self.search::<NonPv>(Query::reaches(-alpha, reduced, true))?;
            if !N::IS_ROOT {
                depth = reductions::re_search_depth(value - best, depth);
            }
            self.take_last_reduction();
            needs_full_depth = depth > reduced;
        }
        if value > alpha && needs_full_depth {
            value = -self.search::<NonPv>(Query::reaches(-alpha, depth, !query.cut_node))?;
        }
        if N::IS_PV && value > alpha {
            value = -self.search::<Pv>(Query::window(-beta, -alpha, depth))?;
        }
        self.unmake_move();
        Ok(value)
    }

    /// In a deep search, a line that the hash table knows is not cut off by the horizon.
    #[inline(always)]
    fn follows_old_pv(&self, info: &NodeInfo, mv: Move) -> bool {
        self.selective
            && info.entry.best == Some(mv)
            && info.entry.depth > 1
            && self.root_depth >= pv_extension_min_depth()
    }

    /// Returns the value that counts.
    fn record_root_move(
        &mut self,
        query: &Query,
        candidate: &Candidate,
        found: Value,
        nodes: u64,
    ) -> Value {
        let Some(root) = self.root_moves.find(candidate.mv) else { return found };
        let value = root.within_known_wins(query, found);
        if !root.record(query, candidate, value, nodes) {
            return value;
        }
        root.depth = self.root_depth;
        root.selective_depth = self.selective_depth;
        if value == found && (root.bound == Bound::Exact || root.line.len() == 1) {
            root.line.truncate(1);
            root.line.extend(self.pv[1].iter().copied());
        }
        value
    }
}
