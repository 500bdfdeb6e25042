//! How long an engine may think, and the clock that holds it to that.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Error, Result, ensure};

/// A year. Sums of such times cannot overflow.
const MAX_SECONDS: f64 = 365.0 * 24.0 * 3600.0;

/// What ends a search. The first limit reached does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limit {
    pub clock: Option<TimeControl>,
    pub movetime: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

impl Limit {
    pub fn is_set(&self) -> bool {
        *self != Self::default()
    }

    /// The move time or a fair share of the `clock`, whichever is less.
    pub fn time_for_move(&self, clock: Option<GameClock>) -> Option<Duration> {
        const USUAL_MOVES_TO_GO: u32 = 30;
        let share = |clock: GameClock| {
            let left = clock.left(Duration::ZERO);
            (left / clock.moves_to_go().unwrap_or(USUAL_MOVES_TO_GO) + clock.increment())
                .min(left / 2)
        };
        self.movetime.into_iter().chain(clock.map(share)).min()
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.clock.map(|clock| format!("tc={clock}")),
            self.movetime.map(|time| format!("movetime={}", time.as_millis())),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
            self.depth.map(|depth| format!("depth={depth}")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

/// `[MOVES/]SECONDS[+INCREMENT]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeControl {
    /// The base time is added again after this many moves.
    period: Option<u32>,
    base: Duration,
    increment: Duration,
}

/// Reads a time in seconds, to the nearest millisecond.
pub fn parse_seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    let seconds: f64 = seconds.with_context(|| format!("`{text}` is not a time in seconds"))?;
    Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
}

impl FromStr for TimeControl {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (period, times) = match text.split_once('/') {
            Some((moves, times)) => {
                let period = moves.parse().ok().filter(|&moves| moves > 0);
                (
                    Some(period.with_context(|| format!("`{moves}` is not a number of moves"))?),
                    times,
                )
            }
            None => (None, text),
        };
        let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
        let (base, increment) = (parse_seconds(base)?, parse_seconds(increment)?);
        ensure!(!base.is_zero(), "the clock must start above zero");
        Ok(Self { period, base, increment })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        if let Some(period) = self.period {
            write!(f, "{period}/")?;
        }
        write!(f, "{}+{}", seconds(self.base), seconds(self.increment))
    }
}

/// One side's clock in one game.
///
/// Time overdrawn within the margin stays owed, so the margin cannot be spent on every move.
#[derive(Clone, Copy, Debug)]
pub struct GameClock {
    control: TimeControl,
    granted: Duration,
    used: Duration,
    moves: u32,
}

impl GameClock {
    pub fn new(control: TimeControl) -> Self {
        Self { control, granted: control.base, used: Duration::ZERO, moves: 0 }
    }

    /// The time left, if the clock may be overdrawn by `margin`.
    pub fn left(&self, margin: Duration) -> Duration {
        (self.granted + margin).saturating_sub(self.used)
    }

    pub fn increment(&self) -> Duration {
        self.control.increment
    }

    pub fn moves_to_go(&self) -> Option<u32> {
        self.control.period.map(|period| period - self.moves % period)
    }

    /// Ends a move that took `time`.
    pub fn press(&mut self, time: Duration) {
        if self.moves_to_go() == Some(1) {
            self.granted += self.control.base;
        }
        self.granted += self.control.increment;
        self.used += time;
        self.moves += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn reads_time_controls() {
        for (text, shown) in [("0.5+0.005", "0.5+0.005"), ("60", "60+0"), ("40/90+1", "40/90+1")] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), shown);
        }
        for text in ["", "0", "-1", "1+", "0/5", "nan", "inf", "1e30", "1+2+3", "5s"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_period_adds_its_time_again() {
        let mut clock = GameClock::new("2/1+0.01".parse().unwrap());
        clock.press(ms(300));
        assert_eq!((clock.left(ms(0)), clock.moves_to_go()), (ms(710), Some(1)));
        clock.press(ms(700));
        assert_eq!((clock.left(ms(0)), clock.moves_to_go()), (ms(1020), Some(2)));
    }

    #[test]
    fn the_margin_is_granted_once() {
        let mut clock = GameClock::new("1".parse().unwrap());
        clock.press(ms(1060));
        assert_eq!((clock.left(ms(0)), clock.left(ms(100))), (ms(0), ms(40)));
    }
}
