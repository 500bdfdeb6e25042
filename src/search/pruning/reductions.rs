//! Late move reductions: the less a move promises, the shallower its first search.

use crate::board::{MAX_MOVES, Position};
use crate::nnue::policy::LOGIT_ONE;
use crate::search::node::{Candidate, NodeInfo, Query};
use crate::search::params::*;
use crate::search::score;
use crate::search::score::Value;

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
    /// The reduction that a move gets for its lateness, its logit and its history alone, in [`PLY`]ths.
    #[inline(always)]
    pub fn base_reduction(&self, depth: i32) -> i32 {
        let product = LOGARITHMS[(depth as usize).min(MAX_MOVES)] * LOGARITHMS[self.number] / PLY;
        let by_lateness = reduction_base() + product * reduction_slope() / PLY;
        let unusual_gap =
            self.logit_gap.map_or(0, |logit_gap| logit_gap - policy_usual_logit_gap());
        let by_logit_gap = unusual_gap * reduction_by_logit_gap() / LOGIT_ONE;
        by_lateness + by_logit_gap - self.history * reduction_by_history() / PLY
    }
}

/// The depth at which to search a move again, whose reduced search showed `lead` over the best one.
#[inline(always)]
pub fn re_search_depth(lead: Value, depth: i32) -> i32 {
    let is_promising = lead > deeper_lead() + deeper_lead_per_ply() * depth;
    depth + i32::from(is_promising) - i32::from(lead < shallower_lead())
}

/// Once a move has raised alpha to `value`, a later one is less likely to matter.
#[inline(always)]
pub fn after_raising_alpha(value: Value, depth: i32) -> i32 {
    let is_in_range = (raised_min_depth()..=raised_max_depth()).contains(&depth);
    i32::from(is_in_range && !score::is_decisive(value))
}

/// The plies by which a move that is not the first is searched less deeply at first.
#[inline(always)]
pub fn late_move_reduction(
    position: &Position,
    query: &Query,
    info: &NodeInfo,
    candidate: &Candidate,
    child_cutoffs: i32,
) -> i32 {
    if query.depth < reduction_min_depth() {
        return 0;
    }
    let tt_move_captures = info.entry.best.is_some_and(|mv| position.is_capture(mv));
    let adjustments = [
        (candidate.is_capture, reduction_of_capture()),
        (candidate.gives_check, reduction_of_check()),
        (position.in_check(), reduction_of_evasion()),
        (info.tt_pv, reduction_on_pv()),
        (info.tt_pv && info.entry.depth >= query.depth, reduction_on_deep_pv()),
        (query.beta - query.alpha > 1, reduction_in_open_window()),
        (
            query.cut_node && info.entry.best.or(query.excluded).is_none(),
            reduction_without_tt_move(),
        ),
        (query.cut_node, reduction_at_cut_node()),
        (!info.improving, reduction_not_improving()),
        (child_cutoffs >= reduction_min_cutoffs(), reduction_after_cutoffs()),
        (tt_move_captures, reduction_after_tt_capture()),
    ];
    let adjustment: i32 =
        adjustments.into_iter().map(|(holds, amount)| i32::from(holds) * amount).sum();
    let by_uncertainty = info.uncertainty * reduction_by_uncertainty();
    ((candidate.base_reduction(query.depth) + adjustment - by_uncertainty) / PLY).max(0)
}
