//! The commands that we send, in the way that one engine needs them.

use std::time::Duration;

use super::Limit;
use super::limit::GameClock;
use crate::board::{Point, Position, Ranks};
use crate::rules::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Uci,
    Ucci,
}

impl Protocol {
    pub fn greeting(self) -> &'static str {
        match self {
            Self::Uci => "uci",
            Self::Ucci => "ucci",
        }
    }

    pub fn acknowledgement(self) -> &'static str {
        match self {
            Self::Uci => "uciok",
            Self::Ucci => "ucciok",
        }
    }

    pub fn new_game(self) -> &'static str {
        match self {
            Self::Uci => "ucinewgame\n",
            Self::Ucci => "setoption newgame\n",
        }
    }

    /// An empty value presses a button.
    pub fn set_option(self, name: &str, value: &str) -> String {
        match (self, value) {
            (Self::Uci, "") => format!("setoption name {name}\n"),
            (Self::Uci, _) => format!("setoption name {name} value {value}\n"),
            (Self::Ucci, "") => format!("setoption {name}\n"),
            (Self::Ucci, _) => format!("setoption {name} {value}\n"),
        }
    }
}

/// The unit of the times in `go`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeUnit {
    Milliseconds,
    Seconds,
}

impl TimeUnit {
    fn count(self, time: Duration) -> u128 {
        match self {
            Self::Milliseconds => time.as_millis(),
            Self::Seconds => time.as_secs().into(),
        }
    }

    /// Never zero, which some engines take for no limit.
    fn count_left(self, time: Duration) -> u128 {
        self.count(time).max(1)
    }
}

/// Red's clock and Black's.
pub type Clocks = [Option<GameClock>; 2];

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub protocol: Protocol,
    pub ranks: Ranks,
    pub time_unit: TimeUnit,
    /// UCCI lets an engine ignore `isready`.
    pub answers_isready: bool,
}

impl Dialect {
    /// The `position` and `go` lines that ask for the next move of `game`.
    pub fn ask(&self, game: &Game, limit: &Limit, clocks: &Clocks) -> String {
        self.position(game) + "\ngo" + &self.limits(game, limit, clocks)
    }

    /// The same for a game whose last move is only expected.
    pub fn ask_to_ponder(&self, game: &Game, limit: &Limit, clocks: &Clocks) -> String {
        self.position(game) + "\ngo ponder" + &self.limits(game, limit, clocks)
    }

    /// A UCCI engine takes one kind of limit. With nodes or a depth, this is when to send it `stop`.
    pub fn stop_after(&self, game: &Game, limit: &Limit, clocks: &Clocks) -> Option<Duration> {
        let is_counted = limit.nodes.is_some() || limit.depth.is_some();
        let clock = clocks[game.position().turn().index()];
        limit.time_for_move(clock).filter(|_| is_counted && self.protocol == Protocol::Ucci)
    }

    fn limits(&self, game: &Game, limit: &Limit, clocks: &Clocks) -> String {
        let turn = game.position().turn();
        let own = clocks[turn.index()];
        // Engines compare the clocks, so an opponent without one is shown level.
        let both = own.map(|own| (own, clocks.map(|clock| clock.unwrap_or(own))));
        let nodes = limit.nodes.map(|nodes| format!(" nodes {nodes}"));
        let depth = limit.depth.map(|depth| format!(" depth {depth}"));
        let words = match self.protocol {
            Protocol::Uci => {
                let clocks = both.map(|(own, [red, black])| uci_clocks(&own, &red, &black));
                let movetime = limit.movetime.map(|time| format!(" movetime {}", time.as_millis()));
                [clocks, movetime, nodes, depth].into_iter().flatten().collect()
            }
            Protocol::Ucci => {
                let one_move = limit.movetime.and(limit.time_for_move(own));
                let one_move = one_move
                    .map(|time| format!(" time {} movestogo 1", self.time_unit.count_left(time)));
                let clocks = both.map(|(own, both)| self.ucci_clocks(&own, &both[(!turn).index()]));
                nodes.or(depth).or(one_move).or(clocks).unwrap_or_default()
            }
        };
        words + "\n"
    }

    /// UCCI engines expect the board after the last capture, and some have room for no more.
    fn position(&self, game: &Game) -> String {
        let quiet_plies = usize::from(game.position().plies_since_capture());
        let first = match self.protocol {
            Protocol::Uci => 0,
            Protocol::Ucci => game.plies().saturating_sub(quiet_plies),
        };
        let start = game.position_at(first);
        let mut text = match self.protocol {
            Protocol::Uci if start.to_setup() == Position::start().to_setup() => {
                "position startpos".into()
            }
            _ => format!("position fen {start}"),
        };
        if first < game.plies() {
            text += " moves";
        }
        for mv in game.moves().skip(first) {
            text.push(' ');
            self.push_point(&mut text, mv.from());
            self.push_point(&mut text, mv.to());
        }
        text
    }

    /// The whole game is spelt out for every move, so this avoids the formatting machinery.
    fn push_point(&self, text: &mut String, point: Point) {
        const NUMBERS: [&str; 11] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
        text.push(point.file_letter());
        text.push_str(NUMBERS[usize::from(point.rank() + self.ranks.first())]);
    }

    fn ucci_clocks(&self, own: &GameClock, other: &GameClock) -> String {
        let unit = self.time_unit;
        let side = |prefix: &str, clock: &GameClock| {
            let time = unit.count_left(clock.left(Duration::ZERO));
            let rest = match clock.moves_to_go() {
                Some(moves) => format!("movestogo {moves}"),
                None => format!("increment {}", unit.count(clock.increment())),
            };
            format!(" {prefix}time {time} {prefix}{rest}")
        };
        side("", own) + &side("opp", other)
    }
}

fn uci_clocks(own: &GameClock, red: &GameClock, black: &GameClock) -> String {
    let left = |clock: &GameClock| TimeUnit::Milliseconds.count_left(clock.left(Duration::ZERO));
    let gain = |clock: &GameClock| clock.increment().as_millis();
    let moves = own.moves_to_go().map(|moves| format!(" movestogo {moves}")).unwrap_or_default();
    format!(
        " wtime {} btime {} winc {} binc {}{moves}",
        left(red),
        left(black),
        gain(red),
        gain(black)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ask(protocol: Protocol, ranks: Ranks, time_unit: TimeUnit) -> String {
        let mut game = Game::default();
        for text in ["h2e2", "h9g7", "e2e6", "g7e6", "b0c2"] {
            game.play(text.parse().unwrap()).unwrap();
        }
        let clocks = ["60+1", "30+2"].map(|text| Some(GameClock::new(text.parse().unwrap())));
        Dialect { protocol, ranks, time_unit, answers_isready: true }.ask(
            &game,
            &Limit::default(),
            &clocks,
        )
    }

    #[test]
    fn uci_gets_the_whole_game_and_clocks_by_colour() {
        assert_eq!(
            ask(Protocol::Uci, Ranks::FromOne, TimeUnit::Milliseconds),
            "position startpos moves h3e3 h10g8 e3e7 g8e7 b1c3\n\
             go wtime 60000 btime 30000 winc 1000 binc 2000\n"
        );
    }

    #[test]
    fn ucci_gets_the_last_capture_and_its_own_clock_first() {
        assert_eq!(
            ask(Protocol::Ucci, Ranks::FromZero, TimeUnit::Seconds),
            "position fen rnbakab1r/9/1c5c1/p1p1n1p1p/9/9/P1P1P1P1P/1C7/9/RNBAKABNR w - - 0 3 \
             moves b0c2\ngo time 30 increment 2 opptime 60 oppincrement 1\n"
        );
    }
}
