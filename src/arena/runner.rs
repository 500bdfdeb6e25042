//! Plays a schedule with several games at once.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering;
use std::sync::mpsc::Sender;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use anyhow::{Context, Result};

use super::play::GameRunner;
use super::schedule::Pairing;
use super::{Adjudication, Openings, PlayedGame, Schedule};
use crate::client::{ClientSettings, Profile};
use crate::rules::Rules;

pub struct Match {
    pub profiles: Vec<Profile>,
    pub openings: Openings,
    pub rules: Rules,
    pub adjudication: Adjudication,
    pub schedule: Schedule,
    pub settings: ClientSettings,
}

impl Match {
    /// Plays the games that are not among `done`, and hands each to `finished` as it ends.
    ///
    /// Returns when the schedule is through, `finished` breaks, or the stop flag is raised.
    /// By then every engine has ended.
    pub fn run(
        &self,
        concurrency: usize,
        done: &[PlayedGame],
        mut finished: impl FnMut(PlayedGame) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let done: HashSet<_> =
            done.iter().map(|game| (game.round, [game.red.as_str(), &game.black])).collect();
        let is_open = |pairing: &Pairing| {
            let names = pairing.engines_by_color.map(|engine| self.profiles[engine].name.as_str());
            !done.contains(&(pairing.round, names))
        };
        let pairings = Mutex::new(self.schedule.pairings(self.profiles.len()).filter(is_open));
        let next = || pairings.lock().unwrap_or_else(PoisonError::into_inner).next();
        thread::scope(|scope| {
            let (sender, games) = mpsc::channel();
            let open_and_collect = || {
                for sender in std::iter::repeat_n(sender, concurrency) {
                    let serve = move || self.run_games(next, &sender);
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
            self.settings.stop.store(true, Ordering::Relaxed);
            result
        })
    }

    fn run_games(&self, next: impl Fn() -> Option<Pairing>, games: &Sender<Result<PlayedGame>>) {
        let mut table = GameRunner::new(self);
        while !self.settings.is_stopped()
            && let Some(pairing) = next()
            && let Some(game) = table.play(pairing).transpose()
            && games.send(game).is_ok()
        {}
        table.quit_all_but(&[]);
    }
}
