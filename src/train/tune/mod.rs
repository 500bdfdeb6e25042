//! Tuning the numbers of the search by games of self-play, which serve for training too.

mod comparison;
mod game_pair;
mod spsa;

use anyhow::Result;
use rayon::prelude::*;

pub use self::comparison::Comparison;
pub use self::game_pair::MOST_PAIRS;
use self::game_pair::{GamePair, PairResult};
pub use self::spsa::Spsa;
use super::selfplay::{Job, Recipe};
use crate::client::TimeControl;
use crate::search::tunables::Values;

/// So many keep a thread from waiting long for the others.
const PAIRS_PER_THREAD_AND_ROUND: usize = 24;

/// What decides on the two sides' settings, and learns from their games.
pub trait Experiment {
    fn propose(&mut self) -> [Values; 2];
    fn learn(&mut self, values: &[Values; 2], result: &PairResult);
    fn summary(&self) -> String;
}

/// Plays `pairs` on the current rayon pool, and tells `on_round` how many each round had.
pub fn run(
    experiment: &mut dyn Experiment,
    recipes: &[Recipe; 2],
    pairs: u32,
    time_control: Option<TimeControl>,
    job: Option<&Job>,
    mut on_round: impl FnMut(usize, &dyn Experiment),
) -> Result<()> {
    let round_size = PAIRS_PER_THREAD_AND_ROUND * rayon::current_num_threads();
    for first in (0..pairs).step_by(round_size) {
        let numbers = (first..pairs).take(round_size);
        let pairs_of_games: Vec<_> = numbers
            .map(|number| GamePair { number, values: experiment.propose(), time_control })
            .collect();
        let played = pairs_of_games.par_iter().with_max_len(1).map(|pair| pair.play(recipes));
        for (pair, result) in pairs_of_games.iter().zip(played.collect::<Result<Vec<_>, _>>()?) {
            experiment.learn(&pair.values, &result);
            if let Some(job) = job {
                result.games.iter().try_for_each(|game| job.save(game))?;
            }
        }
        on_round(pairs_of_games.len(), experiment);
    }
    Ok(())
}
