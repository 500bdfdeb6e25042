//! `chuhe mine`.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;
use serde_json::json;

use crate::board::Move;
use crate::cli::UsageError;
use crate::cli::args::resources::ThreadsArg;
use crate::cli::args::rules::RulesArgs;
use crate::cli::args::wording::{EncodingArg, JsonArg, LanguageArgs};
use crate::cli::io::input::{Games, Salvage, Source};
use crate::cli::io::progress::Progress;
use crate::cli::io::streams::print_note;
use crate::cli::worker_pool::WorkerPool;
use crate::explain::Language;
use crate::mate::{Length, MAX_LENGTH};
use crate::puzzles::{FilterCounts, Miner, Puzzle};

const HEADER: &str = "fen\tmoves\tpv\tsource";
const LENGTHS: std::ops::RangeInclusive<i64> = 1..=MAX_LENGTH as i64;

/// Find puzzles in games: proved shortest mates with one best move at every turn
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe mine games.pgn --count 100 > puzzles.tsv")]
pub struct Args {
    /// Records or move lists, or folders of them [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
    /// The shortest mate that makes a puzzle
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(LENGTHS))]
    min_moves: Length,
    /// The longest mate that makes a puzzle
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = value_parser!(u8).range(LENGTHS))]
    max_moves: Length,
    /// Stop at this many puzzles
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    count: Option<u64>,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    json: JsonArg,
}

pub fn run(args: &Args) -> Result<()> {
    let Args { min_moves, max_moves, .. } = *args;
    ensure!(
        min_moves <= max_moves,
        UsageError(format!("--min-moves {min_moves} is more than --max-moves {max_moves}"))
    );
    let (rules, language) = (args.rules.rules()?, args.language.language());
    let mut games = Games::new(&args.files)
        .in_encoding(args.encoding.given)
        .in_language(language)
        .salvaging(Salvage::Moves);
    // Until a game has been typed in, Ctrl-C must simply end the program.
    let first = games.next();
    let pool = WorkerPool::new()?;
    let threads = args.threads.count_that_fits(Miner::MEBIBYTES)?;
    let miners = (0..threads).map(|_| Miner::new(min_moves..=max_moves, rules, &pool.signals));
    let miners = miners.collect::<Result<_, _>>()?;
    let mut progress = Progress::new(None);
    let mut totals = Totals::default();
    let is_full =
        |totals: &Totals| args.count.is_some_and(|count| totals.known.len() as u64 >= count);

    let work = |miner: &mut Miner, (source, record)| (source, miner.mine(&record));
    pool.run(miners, first.into_iter().chain(&mut games), work, |mined| {
        let Some((source, (puzzles, passed))) = mined.filter(|_| !is_full(&totals)) else {
            return Ok(());
        };
        totals.games += 1;
        totals.passed += passed;
        for puzzle in puzzles {
            if !is_full(&totals) && totals.known.insert(puzzle.identity()) {
                if totals.known.len() == 1 && !args.json.is_wanted {
                    progress.print(HEADER)?;
                }
                progress.print(&row(&puzzle, &source, args.json.is_wanted))?;
            }
        }
        if is_full(&totals) {
            pool.signals.stop();
        }
        progress.advance(1, totals.describe(language));
        Ok(())
    })?;
    drop(progress);
    print_note(totals.describe(language));
    pool.finish()?;
    games.finish()
}

fn row(puzzle: &Puzzle, source: &Source, as_json: bool) -> String {
    let Puzzle { position, ply, moves, line } = puzzle;
    let pv: Vec<_> = line.iter().map(Move::to_string).collect();
    if !as_json {
        // A spreadsheet would take a name that begins so for a formula, or for a quoted cell.
        let source = source.to_string();
        let folder = if source.starts_with(['=', '+', '-', '@', '"']) { "./" } else { "" };
        return format!("{position}\t{moves}\t{}\t{folder}{source}, ply {ply}", pv.join(" "));
    }
    let file = source.path.as_deref().map(|path| path.to_string_lossy());
    let fen = position.to_string();
    json!({ "fen": fen, "moves": moves, "pv": pv, "file": file, "game": source.number, "ply": ply })
        .to_string()
}

#[derive(Default)]
struct Totals {
    games: u64,
    passed: FilterCounts,
    /// The identities of the puzzles that were printed.
    known: HashSet<u64>,
}

impl Totals {
    fn describe(&self, language: Language) -> String {
        let (games, puzzles) = (self.games, self.known.len());
        let FilterCounts { positions, suspected, proved, unique } = self.passed;
        language.pick(
            format!(
                "puzzles {puzzles}; games {games}, positions {positions}; passed the search \
                 {suspected}, the solver {proved}, uniqueness {unique}"
            ),
            format!(
                "得{puzzles}题；{games}局，{positions}个局面；通过搜索{suspected}，\
                 通过求解{proved}，解法唯一{unique}"
            ),
        )
    }
}
