//! `chuhe tune`, which only a build with the feature `tune` has.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;

use super::train::on_threads;
use crate::cli::args::resources::{ThreadsArg, load_net};
use crate::cli::args::selfplay::RecipeArgs;
use crate::cli::io::progress::Progress;
use crate::client::TimeControl;
use crate::search::tunables;
use crate::search::tunables::{Override, TUNABLES, Values};
use crate::train::selfplay::{Job, Recipe};
use crate::train::tune;
use crate::train::tune::{Comparison, Experiment, MOST_PAIRS, Spsa};

/// Tune the numbers of the search by SPSA, or try a change against them
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  chuhe tune --nodes 6000 --pairs 15000 -o tuning.games\n  \
                        chuhe tune --nodes 6000 --pairs 500 --try razor_margin=300")]
pub struct Args {
    /// The pairs of games to play
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_PAIRS)))]
    pairs: u32,
    /// Values in place of the defaults
    #[arg(long = "set", value_name = "NAME=VALUE", value_delimiter = ',')]
    overrides: Vec<Override>,
    /// The numbers to tune [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = tunables::find)]
    vary: Vec<usize>,
    /// Tune nothing, but measure what these values gain
    #[arg(long = "try", value_name = "NAME=VALUE", value_delimiter = ',', conflicts_with = "vary")]
    trial: Vec<Override>,
    /// Tune nothing, but measure what this net gains
    #[arg(long, value_name = "NET", conflicts_with = "vary")]
    try_net: Option<PathBuf>,
    /// Tune nothing, but measure what this many nodes gain
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), conflicts_with = "vary")]
    try_nodes: Option<u32>,
    /// Play on a clock, as [MOVES/]SECONDS[+INCREMENT], and not by nodes
    #[arg(long, value_name = "CLOCK", conflicts_with = "try_nodes")]
    tc: Option<TimeControl>,
    /// A file to add the games to, for `chuhe train`
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    recipe: RecipeArgs,
    #[command(flatten)]
    threads: ThreadsArg,
}

pub fn run(args: &Args) -> Result<()> {
    let recipe = args.recipe.recipe()?;
    let recipes = [args.challenger(recipe.clone())?, recipe];
    let job = args.output.as_deref().map(|path| Job::open(&recipes[0], path)).transpose()?;
    ensure!(
        job.as_ref().is_none_or(|job| job.done_of(u32::MAX) == 0),
        "the output has games of this seed already; give another --seed"
    );
    on_threads(
        args.threads.count_that_fits(recipes.iter().map(Recipe::hash_mebibytes).sum())?,
        || {
            let mut experiment = args.experiment(recipes[0].seed);
            let mut progress = Progress::new(Some(args.pairs.into()));
            tune::run(
                &mut *experiment,
                &recipes,
                args.pairs,
                args.tc,
                job.as_ref(),
                |pairs, experiment| {
                    progress.advance(pairs as u64, experiment.summary());
                },
            )?;
            Ok(progress.print(&experiment.summary())?)
        },
    )
}

impl Args {
    fn challenger(&self, mut recipe: Recipe) -> Result<Recipe> {
        if let Some(path) = &self.try_net {
            recipe.network = load_net(path)?;
        }
        recipe.soft_nodes = self.try_nodes.unwrap_or(recipe.soft_nodes);
        Ok(recipe)
    }

    fn experiment(&self, seed: u64) -> Box<dyn Experiment> {
        let values = Values::default().with(&self.overrides);
        if !self.trial.is_empty() || self.try_net.is_some() || self.try_nodes.is_some() {
            return Box::new(Comparison::new(values.with(&self.trial), values));
        }
        let matters =
            |index: usize| self.tc.is_some() || !TUNABLES[index].name.starts_with("time_");
        let is_varied =
            |&index: &usize| self.vary.is_empty() && matters(index) || self.vary.contains(&index);
        let indices: Vec<_> = (0..TUNABLES.len()).filter(is_varied).collect();
        Box::new(Spsa::new(values, &indices, seed))
    }
}
