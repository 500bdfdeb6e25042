//! The `go` command. Clients mix the keywords of the two protocols, in any order.

use std::time::Duration;

use super::input::LineTooLong;
use super::words;
use super::words::Words;
use crate::board::{Color, MAX_PERFT_DEPTH};
use crate::engine::GoParams;
use crate::search::{Clock, Signals};

const MILLISECONDS: f64 = 1000.0;
/// A line of nonsense gets no more complaints than this.
const MAX_FAULTS: usize = 3;

/// The keywords that take a number.
const NUMBERED: [&str; 15] = [
    "depth",
    "nodes",
    "mate",
    "movetime",
    "perft",
    "movestogo",
    "wtime",
    "btime",
    "winc",
    "binc",
    "time",
    "increment",
    "opptime",
    "oppincrement",
    "oppmovestogo",
];
const FLAGS: [&str; 4] = ["ponder", "infinite", "draw", "searchmoves"];

pub struct Go {
    /// Made as the line is read, when the GUI's clock is already running.
    pub signals: Signals,
    pub is_infinite: bool,
    pub offers_draw: bool,
    pub search_moves: String,
    /// What could not be read.
    pub faults: Vec<String>,
    /// In the order of [`NUMBERED`]; none is negative.
    numbers: [Option<f64>; NUMBERED.len()],
}

impl Go {
    pub fn parse(mut words: Words) -> Self {
        let mut go = Self {
            signals: Signals::pondering(),
            is_infinite: false,
            offers_draw: false,
            search_moves: String::new(),
            faults: Vec::new(),
            numbers: Default::default(),
        };
        let mut ponders = false;
        while let Some(word) = words.next() {
            match word.to_ascii_lowercase().as_str() {
                "ponder" => ponders = true,
                "infinite" => go.is_infinite = true,
                "depth" if words.accept("infinite") => go.is_infinite = true,
                "draw" => go.offers_draw = true,
                "searchmoves" => {
                    while let Some(mv) = words.next_if(|word| !is_keyword(word)) {
                        go.search_moves.extend([mv, " "]);
                    }
                }
                keyword => go.read_number(keyword, &mut words),
            }
        }
        if !ponders {
            go.signals.ponder_hit();
        }
        go
    }

    /// Its limits may have been in the part that was dropped, and it still needs an answer.
    pub fn cut_short() -> Self {
        let faults = vec![format!("{LineTooLong}; taking go depth 1")];
        Self { faults, ..Self::parse(Words::new("depth 1")) }
    }

    /// A limit that cannot be read is taken to be tiny, so that the answer comes at once.
    fn read_number(&mut self, keyword: &str, words: &mut Words) {
        let Some(index) = NUMBERED.iter().position(|&known| known == keyword) else {
            return self.complain(format!("ignoring {} after go", words::quoted(keyword)));
        };
        let number = words.next_if(|word| !is_keyword(word)).and_then(words::number);
        if number.is_none() {
            self.complain(format!("go {keyword} needs a number; taking 1"));
        }
        self.numbers[index] = Some(number.unwrap_or(1.0).max(0.0));
    }

    fn complain(&mut self, fault: String) {
        if self.faults.len() < MAX_FAULTS {
            self.faults.push(fault);
        }
    }

    fn number(&self, keyword: &str) -> Option<f64> {
        let index = NUMBERED.iter().position(|&known| known == keyword);
        self.numbers[index.expect("a keyword of the table")]
    }

    pub fn perft_depth(&self) -> Option<u8> {
        self.number("perft").map(|depth| (depth as u8).min(MAX_PERFT_DEPTH))
    }

    /// The limits. UCCI's `time` and `increment` alone may be in seconds.
    pub fn params(&self, uses_milliseconds: bool) -> GoParams {
        let duration = |keyword, per_second: f64| {
            let seconds = self.number(keyword)? / per_second;
            Some(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        };
        let clock = |time, increment, per_second| {
            Some(Clock {
                remaining: duration(time, per_second)?,
                increment: duration(increment, per_second).unwrap_or_default(),
                moves_to_go: self.number("movestogo").map(|moves| moves as u32),
            })
        };
        let own = clock("time", "increment", if uses_milliseconds { MILLISECONDS } else { 1.0 });
        GoParams {
            depth: self.number("depth").map(|depth| depth as u32),
            nodes: self.number("nodes").map(|nodes| nodes as u64),
            mate: self.number("mate").map(|moves| moves as u32),
            move_time: duration("movetime", MILLISECONDS),
            clocks: Color::ALL.map(|color| match color {
                Color::Red => own.or(clock("wtime", "winc", MILLISECONDS)),
                Color::Black => own.or(clock("btime", "binc", MILLISECONDS)),
            }),
            ..GoParams::default()
        }
    }
}

fn is_keyword(word: &str) -> bool {
    NUMBERED.iter().chain(&FLAGS).any(|keyword| keyword.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn go(text: &str) -> Go {
        Go::parse(Words::new(text))
    }

    fn clock(remaining: u64, increment: u64, moves_to_go: Option<u32>) -> Option<Clock> {
        let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
        Some(Clock { remaining, increment, moves_to_go })
    }

    #[test]
    fn each_side_gets_its_own_clock() {
        let params = go("binc 4 btime 2000 movestogo 7 wtime 1000 winc 3").params(false);
        assert_eq!(params.clocks, [clock(1000, 3, Some(7)), clock(2000, 4, Some(7))]);
        assert_eq!(go("wtime -500").params(true).clocks, [clock(0, 0, None), None]);
    }

    #[test]
    fn only_the_ucci_clock_may_be_in_seconds() {
        let go = go("time 300 opptime 9 oppincrement 9 increment 3 movetime 50 ponder");
        assert_eq!(go.params(true).clocks, [clock(300, 3, None); 2]);
        assert_eq!(go.params(false).clocks, [clock(300_000, 3000, None); 2]);
        assert_eq!(go.params(false).move_time, Some(Duration::from_millis(50)));
        assert!(go.signals.is_pondering() && go.faults.is_empty());
    }

    #[test]
    fn a_list_or_a_missing_number_ends_at_the_next_keyword() {
        let go = go("searchmoves h2e2 b2e2 depth NODES 1e30 infinite");
        let params = go.params(true);
        assert_eq!((params.depth, params.nodes), (Some(1), Some(u64::MAX)));
        assert_eq!((go.search_moves.trim(), go.faults.len()), ("h2e2 b2e2", 1));
        assert!(go.is_infinite && !go.signals.is_pondering());
    }
}
