//! Late move reductions: the less a move promises, the shallower its first search.

use super::move_loop::Candidate;
use super::node::{Outlook, Query};
use super::params::*;
use super::score::{self, Value};
use super::worker::Worker;
use crate::board::MAX_MOVES;
use crate::nnue::policy::LOGIT_ONE;

/// The natural logarithm of each small number in [`PLY`]ths, in integers so that all CPUs agree.
const LOGARITHMS: [i32; MAX_MOVES + 1] = {
    const PRECISION: i32 = 1 << 10;
    let mut table = [0; MAX_MOVES + 1];
    let mut sum = 0;
    let mut number = 2;
    while number <= MAX_MOVES {
        // ln(n) - ln(n - 1) is nearly 2 / (2n - 1).
        sum += 2 * PLY * PRECISION / (2 * number as i32 - 1);
        table[number] = sum / PRECISION;
        number += 1;
    }
    table
};

impl Candidate {
    /// The reduction that it gets for its lateness, its logit and its history alone, in [`PLY`]ths.
    #[inline]
    pub fn base_reduction(&self, depth: i32) -> i32 {
        let product = LOGARITHMS[(depth as usize).min(MAX_MOVES)] * LOGARITHMS[self.number] / PLY;
        let by_lateness = reduction_base() + product * reduction_slope() / PLY;
        let unusual_doubt = self.doubt.map_or(0, |doubt| doubt - policy_usual_doubt());
        let by_doubt = unusual_doubt * reduction_by_doubt() / LOGIT_ONE;
        by_lateness + by_doubt - self.merit / reduction_history_divisor()
    }
}

/// The depth at which to search a move again, whose reduced search showed `lead` over the best one.
#[inline]
pub fn depth_to_confirm(lead: Value, depth: i32) -> i32 {
    let is_promising = lead > deeper_lead() + deeper_lead_per_ply() * depth;
    depth + i32::from(is_promising) - i32::from(lead < shallower_lead())
}

impl Worker<'_> {
    /// Once a move has raised alpha to `value`, a later one is less likely to matter.
    #[inline]
    pub(super) fn reduction_after_raise(&self, value: Value, depth: i32) -> i32 {
        let is_in_range = (raised_min_depth()..=raised_max_depth()).contains(&depth);
        i32::from(self.selective && is_in_range && !score::is_decisive(value))
    }

    /// The plies by which a move that is not the first is searched less deeply at first.
    #[inline]
    pub(super) fn reduction(&self, query: &Query, outlook: &Outlook, candidate: &Candidate) -> i32 {
        if !self.selective || query.depth < reduction_min_depth() {
            return 0;
        }
        let hash_move_captures =
            outlook.entry.best.is_some_and(|mv| self.position().is_capture(mv));
        let adjustments = [
            (candidate.is_capture, reduction_of_capture()),
            (candidate.gives_check, reduction_of_check()),
            (self.position().in_check(), reduction_of_evasion()),
            (outlook.on_pv, reduction_on_pv()),
            (query.expects_cut, reduction_at_cut_node()),
            (!outlook.improving, reduction_not_improving()),
            (self.refutations() >= reduction_min_refutations(), reduction_after_refutations()),
            (hash_move_captures, reduction_after_hash_capture()),
        ];
        let adjustment: i32 =
            adjustments.into_iter().map(|(holds, amount)| i32::from(holds) * amount).sum();
        ((candidate.base_reduction(query.depth) + adjustment) / PLY).max(0)
    }
}
