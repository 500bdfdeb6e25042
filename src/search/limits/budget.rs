//! How much of a clock one move may take. Every margin is a share, so any time control works.

use std::time::Duration;

use crate::search::params::{time_deadline_shares, time_horizon, time_target_percent};
use crate::search::{Clock, Limits};
use crate::sys::HAS_CLOCK;

/// The moves over which a clock is spread if it has no increment, and so has to last much longer.
const HORIZON_IN_SUDDEN_DEATH: u32 = 40;
/// The most of a clock that is set aside for the overhead of the moves to come.
const CLOCK_RESERVE_SHARE: f64 = 0.5;
/// The most of a fixed move time that is given up for its overhead.
const MOVE_TIME_RESERVE_SHARE: f64 = 0.1;
/// No move may take more than this much of the clock.
const DEADLINE_CLOCK_SHARE: f64 = 0.7;
/// Longer times are cut to this, which keeps the arithmetic far from overflow.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 60 * 60);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeBudget {
    /// No iteration starts after this, in a position of usual difficulty. Only a clock sets it.
    pub target: Option<Duration>,
    /// The search stops at this, wherever it is.
    pub deadline: Option<Duration>,
}

impl TimeBudget {
    pub fn new(limits: &Limits) -> Self {
        let overhead = limits.overhead.min(LONGEST);
        let mut budget =
            limits.clock.map_or(Self::default(), |clock| Self::of_clock(clock, overhead));
        if let Some(move_time) = limits.move_time.map(|time| time.min(LONGEST)) {
            let usable = move_time - overhead.min(move_time.mul_f64(MOVE_TIME_RESERVE_SHARE));
            budget.deadline = Some(budget.deadline.map_or(usable, |deadline| deadline.min(usable)));
        }
        if !HAS_CLOCK {
            // A time that cannot be measured is taken to be up, or the search would never end.
            budget.deadline = budget.deadline.map(|_| Duration::ZERO);
            budget.target = None;
        }
        budget
    }

    fn of_clock(clock: Clock, overhead: Duration) -> Self {
        let (remaining, increment) = (clock.remaining.min(LONGEST), clock.increment.min(LONGEST));
        let open_horizon =
            if increment.is_zero() { HORIZON_IN_SUDDEN_DEATH } else { time_horizon() as u32 };
        let horizon = clock
            .moves_to_go
            .filter(|&moves| moves > 0)
            .map_or(open_horizon, |moves| moves.min(open_horizon));

        let reserve = overhead * horizon;
        let usable = remaining - reserve.min(remaining.mul_f64(CLOCK_RESERVE_SHARE));
        // A clock that has fallen below its reserve saves some of each increment. Living on the
        // whole of them, it would sink to where one stall of the computer loses the game.
        let increment_share =
            if remaining < reserve { remaining.div_duration_f64(reserve) } else { 1.0 };
        let even_share = (usable + (increment * (horizon - 1)).mul_f64(increment_share)) / horizon;
        let deadline =
            (even_share * time_deadline_shares() as u32).min(usable.mul_f64(DEADLINE_CLOCK_SHARE));
        // An iteration that starts just inside the target overruns it, so aim below an even share.
        let target = even_share * time_target_percent() as u32 / 100;
        Self { target: Some(target.min(deadline)), deadline: Some(deadline) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    fn budget(remaining: Duration, increment: Duration, moves_to_go: Option<u32>) -> TimeBudget {
        let clock = Some(Clock { remaining, increment, moves_to_go });
        TimeBudget::new(&Limits { clock, overhead: 10 * MS, ..Limits::default() })
    }

    #[test]
    fn every_clock_gets_some_time_and_keeps_some() {
        for remaining in [MS, 5 * MS, 1000 * MS, Duration::MAX] {
            for increment in [Duration::ZERO, 10 * MS, Duration::MAX] {
                for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                    let TimeBudget { target, deadline } = budget(remaining, increment, moves_to_go);
                    assert!(
                        Some(Duration::ZERO) < target
                            && target <= deadline
                            && deadline < Some(remaining)
                    );
                }
            }
        }
    }

    #[test]
    fn a_zero_clock_means_now_whatever_the_increment() {
        assert_eq!(budget(Duration::ZERO, 5000 * MS, None).deadline, Some(Duration::ZERO));
    }

    #[test]
    fn the_overhead_does_not_eat_a_short_move_time() {
        let limits = Limits { move_time: Some(5 * MS), overhead: 30 * MS, ..Limits::default() };
        assert!(TimeBudget::new(&limits).deadline > Some(4 * MS));
    }

    #[test]
    fn a_clock_that_lives_on_its_increment_keeps_enough_for_a_stall() {
        let mut remaining = 500 * MS;
        for _ in 0..300 {
            let TimeBudget { target, deadline } = budget(remaining, 10 * MS, None);
            remaining -= (target.unwrap() * 3 / 2).min(deadline.unwrap()) + MS;
            assert!(remaining > 100 * MS, "{remaining:?}");
            remaining += 10 * MS;
        }
    }

    #[test]
    fn sudden_death_lasts_a_very_long_game() {
        let mut remaining = 3000 * MS;
        for _ in 0..150 {
            remaining -= budget(remaining, Duration::ZERO, None).target.unwrap() * 3 / 2 + MS;
        }
        assert!(remaining > 50 * MS, "{remaining:?}");
    }
}
