//! The search of a node's moves, one after another.

use arrayvec::ArrayVec;

use super::node::{Kind, Outlook, Pv, Query, Scout};
use super::params::*;
use super::picker::Picker;
use super::score::{self, INFINITE, Value};
use super::singular::Singularity;
use super::worker::{Searched, Stopped, Worker};
use super::{history, reduction};
use crate::board::Move;

/// The best score so far, and its move if that beat alpha.
#[derive(Clone, Copy)]
pub struct Best {
    pub value: Value,
    pub mv: Option<Move>,
}

/// A move that is up for search.
pub struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: usize,
    /// Its history.
    pub merit: i32,
    /// How far its logit is below the highest, if the policy has rated it.
    pub doubt: Option<i32>,
    pub is_capture: bool,
    /// Not worked out for the first move, which is neither pruned nor reduced.
    pub gives_check: bool,
}

impl Worker<'_> {
    /// Each move in turn is pruned, or else extended or reduced and searched, until one reaches beta.
    #[inline]
    pub(super) fn search_moves<K: Kind>(
        &mut self,
        asked: &Query,
        outlook: &Outlook,
    ) -> Result<Best, Stopped> {
        let mut query = *asked;
        let mut best = Best { value: -INFINITE, mv: None };
        let mut picker = self.picker::<K>(asked, outlook);
        let mut failed = ArrayVec::<Move, { HISTORY_MAX_FINED as usize }>::new();
        let mut number = 0;

        while let Some(mv) = picker.next(self.game.position(), self.memory) {
            if Some(mv) == query.excluded || K::IS_ROOT && !self.root_moves.admits(mv) {
                continue;
            }
            number += 1;
            let candidate = self.describe(mv, number, picker.doubt());
            let may_prune = !K::IS_ROOT && self.selective && !score::is_loss(best.value);
            if may_prune && self.prune_move(&query, outlook, &candidate, &mut picker) {
                continue;
            }
            let extension = match self.test_singularity::<K>(&query, outlook, mv)? {
                Singularity::Extend(plies) => plies,
                Singularity::MultiCut(value) => return Ok(Best { value, mv: None }),
            };

            let nodes_before = self.nodes;
            let value =
                self.search_move::<K>(&query, outlook, &candidate, extension, best.value)?;
            if K::IS_ROOT {
                self.record_root_move(&query, &candidate, value, self.nodes - nodes_before);
            }

            best.value = best.value.max(value);
            if value > query.alpha {
                best.mv = Some(mv);
                query.alpha = value;
                if K::IS_PV {
                    self.extend_line(mv);
                }
                if value >= query.beta {
                    self.learn_from_cut(mv, &failed, query.depth);
                    if !K::IS_ROOT {
                        best.value = self.temper(value, query.beta, asked.depth);
                    }
                    break;
                }
                if !K::IS_ROOT {
                    query.depth -= self.reduction_after_raise(value, query.depth);
                }
            } else if !failed.is_full() {
                failed.push(mv);
            }
        }

        if number == 0 && query.excluded.is_some() {
            best.value = query.alpha;
        } else if number == 0 {
            best.value = self.mated();
            self.note_mate();
        }
        Ok(best)
    }

    #[inline]
    fn picker<K: Kind>(&self, query: &Query, outlook: &Outlook) -> Picker {
        let first = if K::IS_ROOT {
            self.root_moves.favourite()
        } else {
            outlook.closing_move.or(outlook.entry.best)
        };
        let mut picker = Picker::new(first, self.context());
        // The policy has never seen a check.
        if (K::IS_PV || query.depth >= policy_min_depth()) && !self.position().in_check() {
            picker.ask_policy();
        }
        picker
    }

    #[inline]
    fn describe(&self, mv: Move, number: usize, doubt: Option<i32>) -> Candidate {
        let (position, history) = (self.position(), &self.memory.history);
        let is_capture = position.is_capture(mv);
        let merit = if is_capture {
            history.capture(position, mv)
        } else {
            history.quiets(self.context())(position.mover(mv), mv)
        };
        let gives_check = number > 1 && position.gives_check(mv);
        Candidate {
            mv,
            number,
            merit,
            doubt: doubt.filter(|_| !is_capture),
            is_capture,
            gives_check,
        }
    }

    /// The first move gets the whole window. Each later one must first beat alpha in a cheap
    /// search, then in one of full depth, before it gets the window too.
    #[inline]
    fn search_move<K: Kind>(
        &mut self,
        query: &Query,
        outlook: &Outlook,
        candidate: &Candidate,
        extension: i32,
        best: Value,
    ) -> Searched {
        let (alpha, beta) = (query.alpha, query.beta);
        let mut depth = query.depth - 1 + extension;
        let is_first = candidate.number == 1;
        let reduction =
            if is_first { 0 } else { self.reduction(query, outlook, candidate).min(depth - 1) };

        self.play(candidate.mv)?;
        let mut value = INFINITE;
        let mut needs_full_depth = !(K::IS_PV && is_first);
        if reduction > 0 {
            let reduced = depth - reduction;
            value = -self.search::<Scout>(Query::reaches(-alpha, reduced, true))?;
            if !K::IS_ROOT {
                depth = reduction::depth_to_confirm(value - best, depth);
            }
            needs_full_depth = depth > reduced;
        }
        if value > alpha && needs_full_depth {
            value = -self.search::<Scout>(Query::reaches(-alpha, depth, !query.expects_cut))?;
        }
        if K::IS_PV && value > alpha {
            value = -self.search::<Pv>(Query::window(-beta, -alpha, depth))?;
        }
        self.take_back();
        Ok(value)
    }

    /// Rewards the move that reached beta, and fines those that were tried in vain before it.
    fn learn_from_cut(&mut self, mv: Move, failed: &[Move], depth: i32) {
        self.frame_mut().cuts += 1;
        let is_quiet = !self.position().is_capture(mv);
        let (context, bonus, fine) = (self.context(), history::bonus(depth), history::fine(depth));
        let (position, history) = (self.game.position(), &mut self.memory.history);
        history.reward(position, context, mv, bonus);
        for &other in failed.iter().filter(|&&other| is_quiet || position.is_capture(other)) {
            history.reward(position, context, other, -fine);
        }
    }
}
