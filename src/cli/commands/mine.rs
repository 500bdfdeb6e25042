//! `chuhe mine`.

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;
use serde_json::json;

use crate::board::Move;
use crate::cli::UsageError;
use crate::cli::args::player::PlayerArgs;
use crate::cli::args::resources::ThreadsArg;
use crate::cli::args::rules::RulesArgs;
use crate::cli::args::tables::{TablesArg, name_faults};
use crate::cli::args::wording::{EncodingArg, JsonArg, WordingArgs};
use crate::cli::io::destination::{DestinationArgs, Format};
use crate::cli::io::input::{Games, Salvage, Source};
use crate::cli::io::new_records::NewRecords;
use crate::cli::io::output::Output;
use crate::cli::io::progress::Progress;
use crate::cli::io::streams::print_note;
use crate::cli::worker_pool::WorkerPool;
use crate::explain::Language;
use crate::mate::{Length, MAX_LENGTH};
use crate::puzzles::sheet::sheet;
use crate::puzzles::{FilterCounts, Found, Goal, Miner, Puzzle, Wanted};
use crate::record::Record;

const HEADER: &str = "fen\tmoves\tpv\tsource";
/// The tags of a game that its puzzles keep.
const KEPT_TAGS: [&str; 4] = ["Red", "Black", "Event", "Date"];
const LENGTHS: std::ops::RangeInclusive<i64> = 1..=MAX_LENGTH as i64;

/// Find puzzles in games: mates, or the one move that wins or saves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe mine games.pgn --count 100 > puzzles.tsv
  chuhe mine my-games/ --goals all --missed --player Lin -o mine.pgn")]
pub struct Args {
    /// Records or move lists, or folders of them [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
    /// What to look for, with commas between: mate, material, win, save, won-ending, drawn-ending, or all
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "mate", value_parser = goals)]
    goals: Vec<Vec<Goal>>,
    /// Keep only the puzzles that the player got wrong in the game
    #[arg(long)]
    missed: bool,
    #[command(flatten)]
    player: PlayerArgs,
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
    tables: TablesArg,
    /// The format to write [default: by the extension of OUT]
    #[arg(long, ignore_case = true, requires = "output")]
    to: Option<Format>,
    #[command(flatten)]
    destination: DestinationArgs,
    #[command(flatten)]
    wording: WordingArgs,
    #[command(flatten)]
    json: JsonArg,
}

fn goals(name: &str) -> Result<Vec<Goal>, String> {
    let known = || Goal::ALL.map(Goal::code).join(", ");
    let goals =
        Goal::from_code(name).map(|goal| vec![goal]).or((name == "all").then(|| Goal::ALL.into()));
    goals.ok_or_else(|| format!("expected {}, or all", known()))
}

/// Where the puzzles go.
enum Outlet<'a> {
    Printed,
    Records(Box<NewRecords<'a>>),
    Sheet(Box<Output>, Vec<Puzzle>),
}

impl<'a> Outlet<'a> {
    fn open(args: &'a Args, games: &Games, language: Language) -> Result<Self> {
        let destination = &args.destination;
        let is_sheet = args.to.is_none() && destination.is_html();
        if let Some(path) = destination.output.as_deref().filter(|_| is_sheet) {
            games.protect(path)?;
            return Ok(Self::Sheet(
                Output::open(Some(path), destination.force, language)?.into(),
                Vec::new(),
            ));
        }
        let records = NewRecords::open_if_named(
            destination,
            args.to,
            "puzzle",
            args.wording.notation,
            games,
            language,
        )?;
        Ok(records.map_or(Self::Printed, |records| Self::Records(records.into())))
    }

    fn finish(self, wording: &WordingArgs) -> Result<()> {
        match self {
            Self::Records(records) => records.finish(),
            Self::Sheet(mut output, puzzles) if !puzzles.is_empty() => {
                output.write_all(
                    sheet(&puzzles, wording.language(), wording.notation()).as_bytes(),
                )?;
                output.finish()
            }
            _ => Ok(()),
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let Args { min_moves, max_moves, .. } = *args;
    ensure!(
        min_moves <= max_moves,
        UsageError(format!("--min-moves {min_moves} is more than --max-moves {max_moves}"))
    );
    let (rules, language) = (args.rules.rules()?, args.wording.language());
    let mut games = Games::new(&args.files)
        .in_encoding(args.encoding.given)
        .in_language(language)
        .salvaging(Salvage::Moves);
    // Until a game has been typed in, Ctrl-C must simply end the program.
    let first = games.next();
    let (mut outlet, tables) = (Outlet::open(args, &games, language)?, args.tables.open()?);
    let wanted = Wanted {
        goals: args.goals.concat(),
        mate_lengths: min_moves..=max_moves,
        only_missed: args.missed,
        rules,
    };
    let has_goal_column = wanted.goals != [Goal::Mate];
    let pool = WorkerPool::new()?;
    let threads = args.threads.count_that_fits(Miner::MEBIBYTES)?;
    let miners = (0..threads).map(|_| Miner::new(&wanted, &tables, &pool.signals));
    let miners = miners.collect::<Result<_, _>>()?;
    let mut progress = Progress::new(None);
    let mut totals = Totals::default();
    let is_full =
        |totals: &Totals| args.count.is_some_and(|count| totals.known.len() as u64 >= count);

    let work = |miner: &mut Miner, (source, record): (Source, Record)| {
        let sides = args.player.sides_in(&record);
        let mined = miner.mine(&record, &sides);
        (source, record.tags, !sides.is_empty(), mined)
    };
    pool.run(miners, first.into_iter().chain(&mut games), work, |mined| {
        let Some((source, tags, has_player, (puzzles, passed))) =
            mined.filter(|_| !is_full(&totals))
        else {
            return Ok(());
        };
        totals.games += 1;
        totals.has_player |= has_player;
        totals.passed += passed;
        for found in puzzles {
            if is_full(&totals) || !totals.known.insert(found.puzzle.identity()) {
                continue;
            }
            match &mut outlet {
                Outlet::Records(records) => {
                    let mut record = found.puzzle.to_record(language);
                    let kept = tags.iter().filter(|(name, _)| KEPT_TAGS.contains(name));
                    kept.for_each(|(name, value)| record.tags.set(name, value));
                    records.add(&record)?;
                }
                Outlet::Sheet(_, puzzles) => puzzles.push(found.puzzle.clone()),
                Outlet::Printed if args.json.is_wanted => {}
                Outlet::Printed => {
                    if totals.known.len() == 1 {
                        progress.print(
                            &[HEADER, if has_goal_column { "\tgoal" } else { "" }].concat(),
                        )?;
                    }
                    progress.print(&row(&found, &source, has_goal_column))?;
                }
            }
            if args.json.is_wanted {
                progress.print(&to_json(&found, &source))?;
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
    if let Some(note) = args.player.absence(language).filter(|_| !totals.has_player) {
        print_note(note);
    }
    name_faults(&tables);
    outlet.finish(&args.wording)?;
    pool.finish()?;
    games.finish()
}

fn row(Found { puzzle, ply }: &Found, source: &Source, has_goal_column: bool) -> String {
    let (position, moves, pv) = (puzzle.position, puzzle.moves(), texts(&puzzle.line).join(" "));
    // A spreadsheet would take a name that begins so for a formula, or for a quoted cell.
    let source = source.to_string();
    let folder = if source.starts_with(['=', '+', '-', '@', '"']) { "./" } else { "" };
    let goal = if has_goal_column { format!("\t{}", puzzle.goal.code()) } else { String::new() };
    format!("{position}\t{moves}\t{pv}\t{folder}{source}, ply {ply}{goal}")
}

fn to_json(Found { puzzle, ply }: &Found, source: &Source) -> String {
    let object = json!({
        "fen": puzzle.position.to_string(),
        "goal": puzzle.goal.code(),
        "moves": puzzle.moves(),
        "pv": texts(&puzzle.line),
        "file": source.path.as_deref().map(|path| path.to_string_lossy()),
        "game": source.number,
        "ply": ply,
    });
    object.to_string()
}

fn texts(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

#[derive(Default)]
struct Totals {
    games: u64,
    has_player: bool,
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
