//! A running engine.

use std::time::{Duration, Instant};

use super::connection::{Connection, quote};
use super::launch::synchronise;
use super::{BestMove, ClientSettings, Clocks, Failure, Limit, Profile, SearchInfo};
use crate::board::Move;
use crate::rules::Game;

/// Between games no clock runs, and an engine that is slower to stop is simply replaced.
const STOP_PATIENCE: Duration = Duration::from_secs(2);

pub struct RunningEngine<'a> {
    profile: &'a Profile,
    settings: &'a ClientSettings,
    connection: Connection<'a>,
    /// The opponent's move on which the engine is pondering.
    expected: Option<Move>,
}

/// The end of one search.
pub struct MoveRequest {
    pub answer: BestMove,
    pub info: SearchInfo,
    pub time: Duration,
}

impl<'a> RunningEngine<'a> {
    pub fn start(profile: &'a Profile, settings: &'a ClientSettings) -> Result<Self, Failure> {
        let (mut connection, _) =
            profile.spec.connect(profile.dialect.protocol, settings.setup_timeout(), settings)?;
        synchronise(&mut connection, &profile.setup, &profile.dialect, settings)?;
        Ok(Self { profile, settings, connection, expected: None })
    }

    pub fn new_game(&mut self) -> Result<(), Failure> {
        self.stop_pondering(STOP_PATIENCE)?;
        let command = self.profile.dialect.protocol.new_game();
        synchronise(&mut self.connection, command, &self.profile.dialect, self.settings).map(drop)
    }

    /// The time that the next move may take, if the limit is one of time.
    pub fn allowance(&self, game: &Game, clocks: &Clocks) -> Option<Duration> {
        let margin = self.settings.margin;
        let by_clock = clocks[game.position().turn().index()].map(|clock| clock.left(margin));
        let by_move = self.profile.spec.limit.movetime.map(|time| time + margin);
        by_clock.into_iter().chain(by_move).min()
    }

    pub fn think(&mut self, game: &Game, clocks: &Clocks) -> Result<MoveRequest, Failure> {
        let allowed = self.allowance(game, clocks).unwrap_or(self.settings.timeout);
        let stop_after = self.profile.dialect.stop_after(game, &self.profile.spec.limit, clocks);
        if self.expected.take_if(|&mut mv| game.moves().last() == Some(mv)).is_some() {
            self.connection.interject("ponderhit\n")?;
            return self.await_or_stop(allowed, stop_after);
        }
        let stopping = self.stop_pondering(allowed)?;
        self.connection.send(&self.profile.dialect.ask(game, &self.profile.spec.limit, clocks))?;
        let turn = self.await_or_stop(allowed.saturating_sub(stopping), stop_after)?;
        Ok(MoveRequest { time: stopping + turn.time, ..turn })
    }

    /// Searches under `limit`, which has no clock, and for so many lines if the engine has MultiPV.
    pub fn analyse(
        &mut self,
        game: &Game,
        limit: &Limit,
        lines: usize,
    ) -> Result<MoveRequest, Failure> {
        let Profile { dialect, multi_pv, .. } = self.profile;
        let set =
            multi_pv.as_ref().map(|name| dialect.protocol.set_option(name, &lines.to_string()));
        self.connection.send(&(set.unwrap_or_default() + &dialect.ask(game, limit, &[None; 2])))?;
        let allowed = self.settings.timeout + limit.movetime.unwrap_or_default();
        self.await_or_stop(allowed, dialect.stop_after(game, limit, &[None; 2]))
    }

    /// Lets an engine that ponders think on the reply that it expects. `game` is left as it was.
    pub fn ponder(&mut self, reply: &str, game: &mut Game, clocks: &Clocks) -> Result<(), Failure> {
        let Profile { dialect, spec, .. } = self.profile;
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
        synchronise(&mut self.connection, "", &self.profile.dialect, self.settings)?;
        Ok(started.elapsed())
    }

    fn await_or_stop(
        &mut self,
        allowed: Duration,
        stop_after: Option<Duration>,
    ) -> Result<MoveRequest, Failure> {
        let Some(first) = stop_after.filter(|&time| time < allowed) else {
            return self.await_answer(allowed);
        };
        match self.await_answer(first) {
            Err(Failure::Silent { .. }) => self.connection.interject("stop\n")?,
            other => return other,
        }
        let answer = self.await_answer(allowed - first)?;
        // If the answer crossed the `stop`, a `nobestmove` is still to come.
        synchronise(&mut self.connection, "", &self.profile.dialect, self.settings)?;
        Ok(MoveRequest { time: first + answer.time, ..answer })
    }

    fn await_answer(&mut self, allowed: Duration) -> Result<MoveRequest, Failure> {
        let ((answer, info), time) = self.connection.wait_for("bestmove", allowed, |line| {
            BestMove::read(&line.text).map(|answer| (answer, line.info.clone()))
        })?;
        Ok(MoveRequest { answer, info, time })
    }

    /// Plays the engine's move, or says what is wrong with it.
    pub fn apply(&self, text: &str, game: &mut Game) -> Result<(), String> {
        let explain = |error: &dyn std::error::Error| format!("`{}`: {error}", quote(text));
        let mv = Move::parse(text, self.profile.dialect.ranks).map_err(|error| explain(&error))?;
        game.play(mv).map_err(|error| explain(&error))
    }

    pub fn quit(self) {
        self.connection.quit();
    }
}
