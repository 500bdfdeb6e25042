//! `chuhe solve`.

mod composition;
mod task;

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use self::task::{Attempt, Place, Task};
use crate::cli::UsageError;
use crate::cli::args::position::PositionArgs;
use crate::cli::args::resources::ThreadsArg;
use crate::cli::args::rules::RulesArgs;
use crate::cli::args::tables::{TablesArg, name_faults};
use crate::cli::args::wording::{EncodingArg, JsonArg, WordingArgs};
use crate::cli::io::destination::{DestinationArgs, Format};
use crate::cli::io::input::Games;
use crate::cli::io::new_records::NewRecords;
use crate::cli::io::progress::Progress;
use crate::cli::io::streams::print_note;
use crate::cli::worker_pool::WorkerPool;
use crate::engine::THREAD_MEBIBYTES;
use crate::explain::SolveCounts;
use crate::mate::{Length, MAX_LENGTH, Solution, Solver};
use crate::rules::RuleSet;
use crate::sys::FreeMemory;

const MEBIBYTES_PER_THREAD: usize = 160;
const LEAST_MEBIBYTES: u32 = 2;

/// Prove a mate for the side to move, and say exactly what is proved
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    chuhe solve --fen \"2b1k4/1CNN5/9/9/2bPPn3/9/P8/4B4/4A4/2BAK4 w\" --keys\n  \
    chuhe solve problems.tsv --time 1 --json")]
pub struct Args {
    /// Problems: FENs a line each, a table with a column `fen`, or records [default: standard input]
    #[arg(value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    position: PositionArgs,
    /// Which position of a record to solve [default: the start if it is set up, or else the end]
    #[arg(long, value_name = "PLACE", conflicts_with_all = ["fen", "moves"])]
    at: Option<Place>,
    /// Look for mates of at most this many of the attacker's moves
    #[arg(long, value_name = "N", default_value_t = MAX_LENGTH)]
    #[arg(value_parser = value_parser!(u8).range(1..=i64::from(MAX_LENGTH)))]
    max_moves: Length,
    /// Every move of the attacker must give check (连将杀)
    #[arg(long)]
    checks_only: bool,
    /// List every first move that mates as fast
    #[arg(long)]
    keys: bool,
    /// List the duals along the solution, and the other first moves that mate, however slowly
    #[arg(long)]
    duals: bool,
    /// Where there is no mate, prove a win in which the defender may not check for ever
    #[arg(long)]
    classical: bool,
    /// The format to write [default: by the extension of OUT]
    #[arg(long, ignore_case = true, requires = "output")]
    to: Option<Format>,
    #[command(flatten)]
    destination: DestinationArgs,
    /// Replay each mate against every defence with the separate checker
    #[arg(long)]
    verify: bool,
    /// The most time for each problem, or `inf` [default: 10, or none with --nodes]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// The most nodes for each problem, which on one thread gives the same answer on every run
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Memory for all tables together [default: 160 for each problem under way]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u32).range(i64::from(LEAST_MEBIBYTES)..))]
    hash: Option<u32>,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    tables: TablesArg,
    #[command(flatten)]
    wording: WordingArgs,
    #[command(flatten)]
    json: JsonArg,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, such as 0.5, or inf")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

pub fn run(args: &Args) -> Result<()> {
    let (rules, language) = (args.rules.rules()?, args.wording.language());
    let mut games = Games::new(&args.files).in_encoding(args.encoding.given).in_language(language);
    let tasks = match args.position.are_given() {
        true => vec![Task::of_game(&args.position.game(rules, language)?)],
        false => games
            .by_ref()
            .map(|(source, record)| Task::of_record(&source, record, args.at))
            .collect(),
    };
    ensure!(
        !args.classical || rules.set != RuleSet::Lenient,
        UsageError("--classical needs the Asian or the Chinese rules".into())
    );
    let notation = args.wording.notation;
    let mut trees = NewRecords::open_if_named(
        &args.destination,
        args.to,
        "solution",
        notation,
        &games,
        language,
    )?;
    let (mut solvers, tables) = (solvers(args, tasks.len())?, args.tables.open()?);
    solvers.iter_mut().for_each(|solver| solver.set_tables(tables.clone()));
    let pool = WorkerPool::new()?;
    let is_batch = tasks.len() > 1;
    let mut progress = Progress::new(is_batch.then_some(tasks.len() as u64));
    let (mut tally, mut flaws) = (SolveCounts::default(), 0);
    let latest = Mutex::<Option<Solution>>::default();
    let latest = || latest.lock().unwrap_or_else(PoisonError::into_inner);

    let work = |solver: &mut Solver, task| {
        Attempt::new(task, args, rules, solver, &pool.signals, |news| {
            *latest() = Some(news.clone())
        })
    };
    pool.run(solvers, tasks.iter(), work, |attempt| {
        let Some(attempt) = attempt else {
            if !is_batch && let Some(news) = latest().take() {
                progress.advance(0, language.mate_claim(&news));
            }
            return Ok(());
        };
        tally.add(&attempt.solution, attempt.win.is_some());
        if let Some((trees, tree)) = trees.as_mut().zip(attempt.tree.as_ref()) {
            trees.add(tree)?;
        }
        flaws += usize::from(matches!(attempt.check, Some(Err(_))));
        let text = if args.json.is_wanted {
            attempt.to_json(args.keys).to_string()
        } else {
            attempt.describe(args)
        };
        progress.print(&text)?;
        progress.advance(1, tally.describe(language));
        Ok(())
    })?;
    drop(progress);
    name_faults(&tables);
    if is_batch {
        print_note(tally.describe(language));
    }
    trees.map(NewRecords::finish).transpose()?;
    pool.finish()?;
    ensure!(flaws == 0, "the checker refused {flaws} of the mates; please report this");
    games.finish()
}

/// One for each problem that is solved at a time. Threads that are left over go to their guides.
fn solvers(args: &Args, problems: usize) -> Result<Vec<Solver>> {
    let affordable = args.hash.map_or(usize::MAX, |hash| (hash / LEAST_MEBIBYTES) as usize);
    let count = args.threads.count().min(problems.max(1)).min(affordable);
    let (free_memory, threads) = (FreeMemory::now(), args.threads.count());
    let default = (MEBIBYTES_PER_THREAD * count).min(free_memory.mebibytes / 2);
    let mebibytes = args.hash.map_or(default, |hash| hash as usize);
    let context = || format!("--hash {mebibytes} with --threads {threads}");
    free_memory
        .check(mebibytes.saturating_add(threads * THREAD_MEBIBYTES))
        .with_context(context)?;
    let solver = |_| {
        let mut solver = Solver::new(mebibytes / count)?;
        solver.set_guide_threads(threads / count);
        Ok(solver)
    };
    (0..count).map(solver).collect()
}
