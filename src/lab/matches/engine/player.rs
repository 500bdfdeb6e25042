//! A running engine.

use std::time::{Duration, Instant};

use super::connection::{Connection, quote};
use super::launch::synchronise;
use super::{Answer, Clocks, Entrant, Failure, Host, Thought};
use crate::board::Move;
use crate::rules::Game;

/// Between games no clock runs, and an engine that is slower to stop is simply replaced.
const STOP_PATIENCE: Duration = Duration::from_secs(2);

pub struct Player<'a> {
    entrant: &'a Entrant,
    host: &'a Host,
    connection: Connection<'a>,
    /// The opponent's move on which the engine is pondering.
    expected: Option<Move>,
}

/// The end of one search.
pub struct Turn {
    pub answer: Answer,
    pub thought: Thought,
    pub time: Duration,
}

impl<'a> Player<'a> {
    pub fn start(entrant: &'a Entrant, host: &'a Host) -> Result<Self, Failure> {
        let (mut connection, _) =
            entrant.spec.connect(entrant.dialect.protocol, host.setup_timeout(), host)?;
        synchronise(&mut connection, &entrant.setup, host)?;
        Ok(Self { entrant, host, connection, expected: None })
    }

    pub fn new_game(&mut self) -> Result<(), Failure> {
        self.stop_pondering(STOP_PATIENCE)?;
        let command = self.entrant.dialect.protocol.new_game();
        synchronise(&mut self.connection, command, self.host).map(drop)
    }

    /// The time that the next move may take, if the limit is one of time.
    pub fn allowance(&self, game: &Game, clocks: &Clocks) -> Option<Duration> {
        let margin = self.host.margin;
        let by_clock = clocks[game.position().turn().index()].map(|clock| clock.left(margin));
        let by_move = self.entrant.spec.limit.movetime.map(|time| time + margin);
        by_clock.into_iter().chain(by_move).min()
    }

    pub fn think(&mut self, game: &Game, clocks: &Clocks) -> Result<Turn, Failure> {
        let allowed = self.allowance(game, clocks).unwrap_or(self.host.timeout);
        if self.expected.take_if(|&mut mv| game.moves().last() == Some(mv)).is_some() {
            self.connection.interject("ponderhit\n")?;
            return self.await_answer(allowed);
        }
        let stopping = self.stop_pondering(allowed)?;
        self.connection.send(&self.entrant.dialect.ask(game, &self.entrant.spec.limit, clocks))?;
        let turn = self.await_answer(allowed.saturating_sub(stopping))?;
        Ok(Turn { time: stopping + turn.time, ..turn })
    }

    /// Lets an engine that ponders think on the reply that it expects. `game` is left as it was.
    pub fn ponder(&mut self, reply: &str, game: &mut Game, clocks: &Clocks) -> Result<(), Failure> {
        let Entrant { dialect, spec, .. } = self.entrant;
        if !spec.ponders() || game.outcome().is_some() || self.apply(reply, game).is_err() {
            return Ok(());
        }
        let goes_on = game.outcome().is_none();
        let lines = dialect.ask_to_ponder(game, &spec.limit, clocks);
        let expected = game.moves().last();
        game.undo();
        if goes_on {
            self.expected = expected;
            self.connection.send(&lines)?;
        }
        Ok(())
    }

    /// Returns the time that the engine took to stop.
    fn stop_pondering(&mut self, allowed: Duration) -> Result<Duration, Failure> {
        if self.expected.take().is_none() {
            return Ok(Duration::ZERO);
        }
        let started = Instant::now();
        self.connection.interject("stop\n")?;
        self.await_answer(allowed)?;
        // A UCCI engine that had answered early answers the `stop` too.
        synchronise(&mut self.connection, "", self.host)?;
        Ok(started.elapsed())
    }

    fn await_answer(&mut self, allowed: Duration) -> Result<Turn, Failure> {
        let ((answer, thought), time) = self.connection.wait_for("bestmove", allowed, |line| {
            Answer::read(&line.text).map(|answer| (answer, line.thought))
        })?;
        Ok(Turn { answer, thought, time })
    }

    /// Plays the engine's move, or says what is wrong with it.
    pub fn apply(&self, text: &str, game: &mut Game) -> Result<(), String> {
        let explain = |error: &dyn std::error::Error| format!("`{}`: {error}", quote(text));
        let mv = Move::parse(text, self.entrant.dialect.ranks).map_err(|error| explain(&error))?;
        game.play(mv).map_err(|error| explain(&error))
    }

    pub fn quit(self) {
        self.connection.quit();
    }
}
