//! Tuning the numbers of the search by games of self-play, which serve for training too.

mod comparison;
mod duel;
mod spsa;

use anyhow::Result;
use rayon::prelude::*;

pub use comparison::Comparison;
pub use duel::MOST_PAIRS;
use duel::{Duel, Verdict};
pub use spsa::Spsa;

use super::selfplay::{Job, Recipe};
use crate::search::knobs::Setting;

/// So many keep a thread from waiting long for the others.
const PAIRS_PER_THREAD_AND_ROUND: usize = 24;

/// What decides on the two sides' settings, and learns from their games.
pub trait Experiment {
    fn propose(&mut self) -> [Setting; 2];
    fn learn(&mut self, settings: &[Setting; 2], verdict: &Verdict);
    fn summary(&self) -> String;
}

/// Plays `pairs` on the current rayon pool, and tells `on_round` how many each round had.
pub fn run(
    experiment: &mut dyn Experiment,
    recipes: &[Recipe; 2],
    pairs: u32,
    job: Option<&Job>,
    mut on_round: impl FnMut(usize, &dyn Experiment),
) -> Result<()> {
    let round_size = PAIRS_PER_THREAD_AND_ROUND * rayon::current_num_threads();
    for first in (0..pairs).step_by(round_size) {
        let numbers = (first..pairs).take(round_size);
        let duels: Vec<_> =
            numbers.map(|number| Duel { number, settings: experiment.propose() }).collect();
        let played = duels.par_iter().with_max_len(1).map(|duel| duel.play(recipes));
        for (duel, verdict) in duels.iter().zip(played.collect::<Result<Vec<_>, _>>()?) {
            experiment.learn(&duel.settings, &verdict);
            if let Some(job) = job {
                verdict.games.iter().try_for_each(|game| job.save(game))?;
            }
        }
        on_round(duels.len(), experiment);
    }
    Ok(())
}
