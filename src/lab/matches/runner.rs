//! Plays a schedule at several tables at once.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result};

use super::play::Table;
use super::schedule::Fixture;
use super::{Adjudication, Entrant, Host, Openings, Played, Schedule};
use crate::rules::Rules;

pub struct Match {
    pub entrants: Vec<Entrant>,
    pub openings: Openings,
    pub rules: Rules,
    pub adjudication: Adjudication,
    pub schedule: Schedule,
    pub host: Host,
}

impl Match {
    /// Plays the games that are not among `done`, and hands each to `finished` as it ends.
    ///
    /// Returns when the schedule is through, `finished` breaks, or the host's flag is raised.
    /// By then every engine has ended.
    pub fn run(
        &self,
        tables: usize,
        done: &[Played],
        mut finished: impl FnMut(Played) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let done: HashSet<_> =
            done.iter().map(|game| (game.round, [game.red.as_str(), &game.black])).collect();
        let is_open = |fixture: &Fixture| {
            let names = fixture.seats.map(|seat| self.entrants[seat].name.as_str());
            !done.contains(&(fixture.round, names))
        };
        let fixtures = Mutex::new(self.schedule.fixtures(self.entrants.len()).filter(is_open));
        let next = || fixtures.lock().unwrap_or_else(PoisonError::into_inner).next();
        thread::scope(|scope| {
            let (sender, games) = mpsc::channel();
            let open_and_collect = || {
                for sender in std::iter::repeat_n(sender, tables) {
                    let serve = move || self.serve_table(next, &sender);
                    thread::Builder::new().spawn_scoped(scope, serve).context("no more threads")?;
                }
                for game in games {
                    if finished(game?)?.is_break() {
                        break;
                    }
                }
                Ok(())
            };
            let result = open_and_collect();
            self.host.stop.store(true, Ordering::Relaxed);
            result
        })
    }

    fn serve_table(&self, next: impl Fn() -> Option<Fixture>, games: &Sender<Result<Played>>) {
        let mut table = Table::new(self);
        while !self.host.is_stopped()
            && let Some(fixture) = next()
            && let Some(game) = table.play(fixture).transpose()
            && games.send(game).is_ok()
        {}
        table.dismiss_all_but(&[]);
    }
}
