//! Progress on stderr: live standings on a terminal, and elsewhere a line a minute.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::arena::{PlayedGame, Summary};
use crate::cli::io::streams::print_note;

const LOG_INTERVAL: Duration = Duration::from_secs(60);
/// Later forfeits are only counted.
const FORFEITS_SHOWN: usize = 10;

pub struct Live {
    bar: ProgressBar,
    last_logged: Instant,
    forfeits: usize,
}

impl Live {
    pub fn new(games: Option<u64>, summary: &Summary) -> Self {
        let (bar, template) = match games {
            Some(games) => {
                (ProgressBar::new(games), "{bar:30} {pos}/{len} games, {eta} left\n{msg}")
            }
            None => (ProgressBar::no_length(), "{pos} games in {elapsed}\n{msg}"),
        };
        let style = ProgressStyle::with_template(template).expect("a valid template");
        let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
        let bar = bar.with_position(summary.games).with_message(summary.standings());
        bar.reset_eta();
        bar.tick();
        Self { bar, last_logged: Instant::now(), forfeits: 0 }
    }

    pub fn show(&mut self, game: &PlayedGame, summary: &Summary) {
        if let Some((name, fault)) = game.offender().filter(|_| self.forfeits < FORFEITS_SHOWN) {
            self.forfeits += 1;
            let (round, fault) = (game.round, fault.name());
            let detail = game.ending.detail.as_deref().unwrap_or_default();
            self.bar.suspend(|| {
                print_note(format!("Round {round}: {name} forfeits, {fault}: {detail}"))
            });
        }
        if !self.bar.is_hidden() {
            self.bar.set_position(summary.games);
            self.bar.set_message(summary.standings());
        } else if self.last_logged.elapsed() >= LOG_INTERVAL {
            self.last_logged = Instant::now();
            print_note(summary.headline());
        }
    }
}
