//! Games of the engine against itself, as data for training.
//!
//! A game depends only on the recipe, the seed and its number, never on threads or timing.

mod adjudication;
mod endings;
mod material;
mod play;
mod starts;
mod take_backs;

use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use anyhow::{Context, Result};

#[cfg(feature = "tune")]
pub use self::adjudication::Adjudication;
pub use self::play::SelfPlayer;
pub use self::starts::Starts;
use super::game_file;
use super::game_file::{PLAYED_OUT_PERIOD, TrainingGame};
use crate::nnue::Network;
use crate::rules::Rules;
use crate::sys::files::open_alone;
use crate::tables::Tables;

/// Everything that decides the games.
#[derive(Clone)]
pub struct Recipe {
    pub network: Arc<Network>,
    /// A game ends once they know its result.
    pub tables: Arc<Tables>,
    pub rules: Rules,
    pub starts: Starts,
    /// No iteration starts after this many nodes.
    pub soft_nodes: u32,
    pub seed: u64,
}

/// A file that games are added to.
pub struct Job<'a> {
    recipe: &'a Recipe,
    path: &'a Path,
    file: File,
    /// The numbers of the games of this seed that the file has already.
    done: HashSet<u32>,
    /// Leaves out the numbers of the games that would be adjudicated.
    pub plays_out: bool,
}

impl<'a> Job<'a> {
    /// Opens the file, or creates it. A file of another kind is refused.
    pub fn open(recipe: &'a Recipe, path: &'a Path) -> Result<Self> {
        let file = open_alone(path, File::options().append(true).create(true));
        let file = file.with_context(|| format!("cannot write {}", path.display()))?;
        let mut done = HashSet::new();
        if file.metadata()?.is_file() {
            game_file::read(path, |game| {
                if game.origin.seed == recipe.seed {
                    done.insert(game.origin.number);
                }
                Ok(())
            })?;
        }
        Ok(Self { recipe, path, file, done, plays_out: false })
    }

    /// How many of the first `games` the file has already.
    pub fn done_of(&self, games: u32) -> usize {
        let step = self.step();
        self.done.iter().filter(|&&it| it.is_multiple_of(step) && it / step < games).count()
    }

    /// From the number of one game to that of the next.
    fn step(&self) -> u32 {
        if self.plays_out { PLAYED_OUT_PERIOD } else { 1 }
    }

    pub fn save(&self, game: &TrainingGame) -> Result<()> {
        let written = (&self.file).write_all(&game.to_bytes());
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Plays what the file lacks of the first `games`, until `on_game` breaks off.
    pub fn run(
        self,
        games: u32,
        threads: usize,
        mut on_game: impl FnMut(&TrainingGame) -> ControlFlow<()>,
    ) -> Result<()> {
        let numbers = (0..games).map_while(|index| index.checked_mul(self.step()));
        let numbers = Mutex::new(numbers.filter(|number| !self.done.contains(number)));
        let next_number = || numbers.lock().ok()?.next();
        thread::scope(|scope| {
            let (sender, finished) = mpsc::channel();
            for _ in 0..threads {
                let (mut player, sender) = (SelfPlayer::new(self.recipe)?, sender.clone());
                let play = move || {
                    std::iter::from_fn(next_number)
                        .try_for_each(|number| sender.send(player.play(number)).ok())
                };
                thread::Builder::new()
                    .spawn_scoped(scope, play)
                    .context("cannot start a thread")?;
            }
            drop(sender);
            for game in finished {
                self.save(&game)?;
                if on_game(&game).is_break() {
                    break;
                }
            }
            Ok(())
        })
    }
}
