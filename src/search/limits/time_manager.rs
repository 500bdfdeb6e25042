//! Whether another iteration is worth starting.

use std::time::Duration;

use crate::board::Move;
use crate::search::params::*;
use crate::search::root_moves::RootMove;
use crate::search::score::{MATE, Value};
use crate::search::worker::SharedState;
use crate::search::{Bound, score};

/// How the best move and its score have changed from iteration to iteration.
#[derive(Default)]
pub struct TimeManager {
    best: Option<Move>,
    /// The iterations for which the best move has stayed the same.
    stability: i32,
    /// A running mean of the score.
    usual_value: Option<Value>,
    /// While pondering: the time after which a ponder hit is answered at once.
    pub ponder_target: Option<Duration>,
}

impl TimeManager {
    /// Takes note of a finished iteration, after which the threads have searched `nodes`.
    pub fn is_done(&mut self, shared: &SharedState, ranked: &[RootMove], nodes: u64) -> bool {
        let (limits, best) = (&shared.request.limits, &ranked[0]);
        let time_share = self.time_share(ranked);
        let mate_plies = (score::is_mate(best.value) && best.bound == Bound::Exact)
            .then(|| MATE - best.value.abs());

        let has_wanted_mate = limits
            .mate
            .zip(mate_plies)
            .is_some_and(|(moves, plies)| best.value > 0 && (plies as u32).div_ceil(2) <= moves);
        if has_wanted_mate || limits.soft_nodes.is_some_and(|soft| nodes >= soft) {
            return true;
        }
        if shared.budget.deadline.is_none() {
            return false;
        }
        let mate_is_settled = shared.request.multi_pv <= 1
            && mate_plies.is_some_and(|plies| {
                best.depth >= SETTLED_MATE_FACTOR * plies + SETTLED_MATE_MARGIN
            });
        let is_forced = ranked.len() == 1 && best.depth >= TIME_MIN_DEPTH;
        let target =
            shared.budget.target.map(|it| it.mul_f64(if is_forced { 0.0 } else { time_share }));
        let target = if mate_is_settled { Some(Duration::ZERO) } else { target };
        let is_pondering = shared.signals.is_pondering();
        self.ponder_target = target.filter(|_| is_pondering);
        // Time spent pondering counts as thought, though it costs nothing.
        !is_pondering && target.is_some_and(|target| shared.signals.elapsed() >= target)
    }

    /// More time when the best move changes, its rivals take effort to refute, or the score drops.
    fn time_share(&mut self, ranked: &[RootMove]) -> f64 {
        let best = &ranked[0];
        let is_same = self.best.replace(best.line[0]) == Some(best.line[0]);
        self.stability = if is_same { (self.stability + 1).min(time_max_stability()) } else { 0 };
        let usual_value = self.usual_value.unwrap_or(best.value);
        self.usual_value = Some(usual_value.midpoint(best.value));
        if best.depth < TIME_MIN_DEPTH {
            return 1.0;
        }

        let percent = |number: i32| f64::from(number) / 100.0;
        let effort =
            best.nodes as f64 / ranked.iter().map(|root| root.nodes).sum::<u64>().max(1) as f64;
        let by_effort =
            percent(time_effort_base_percent()) - percent(time_effort_slope_percent()) * effort;
        let by_stability =
            percent(time_unstable_percent() - time_stability_step_percent() * self.stability);
        let drop = f64::from(usual_value - best.value) / f64::from(time_drop_divisor());
        by_effort * by_stability * (1.0 + drop.clamp(0.0, percent(time_max_drop_percent())))
    }
}
