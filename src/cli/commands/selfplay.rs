//! `chuhe selfplay`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::cli::args::resources::ThreadsArg;
use crate::cli::args::selfplay::RecipeArgs;
use crate::cli::args::tables::name_faults;
use crate::cli::io::progress::Progress;
use crate::train::game_file::Finish;
use crate::train::selfplay::Job;

const SECONDS_PER_MINUTE: u64 = 60;
const SECONDS_PER_HOUR: f64 = 3600.0;

/// Play games against itself and add them to a file, as data for `chuhe train`
///
/// It may be killed at any moment. Run again with the same seed, it plays only the games that the
/// file lacks. Jobs with different seeds are independent, and their files can be concatenated.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe selfplay -o round1.games --seed 1 --games 50000")]
pub struct Args {
    /// The file to add the games to
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Stop when the file has this many games of the seed [default: go on until killed]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// Stop after this long
    #[arg(long, value_name = "N")]
    minutes: Option<u32>,
    /// Play every game to its end, not just one in five
    #[arg(long)]
    play_out: bool,
    #[command(flatten)]
    recipe: RecipeArgs,
    #[command(flatten)]
    threads: ThreadsArg,
}

pub fn run(args: &Args) -> Result<()> {
    let recipe = args.recipe.recipe()?;
    let threads = args.threads.count_that_fits(recipe.hash_mebibytes())?;
    let mut job = Job::open(&recipe, &args.output)?;
    job.plays_out = args.play_out;
    let wanted = args.games.unwrap_or(u32::MAX);
    let mut progress =
        Progress::new(args.games.map(|games| u64::from(games) - job.done_of(games) as u64));
    let time_limit = args.minutes.map_or(Duration::MAX, |minutes| {
        Duration::from_secs(u64::from(minutes) * SECONDS_PER_MINUTE)
    });

    let mut totals = Totals { started: Instant::now(), games: 0, draws: 0, positions: 0 };
    job.run(wanted, threads, |game| {
        totals.games += 1;
        totals.draws += usize::from(game.finish == Finish::Drawn);
        totals.positions += game.learnable_positions().count();
        progress.advance(1, totals.summary());
        if totals.started.elapsed() < time_limit {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    name_faults(&recipe.tables);
    Ok(progress.print(&totals.summary())?)
}

struct Totals {
    started: Instant,
    games: usize,
    draws: usize,
    positions: usize,
}

impl Totals {
    fn summary(&self) -> String {
        let Self { started, games, draws, positions } = self;
        let hourly = *positions as f64 * SECONDS_PER_HOUR / started.elapsed().as_secs_f64();
        format!("{games} games, {draws} drawn; {positions} positions kept, {hourly:.0} an hour")
    }
}
