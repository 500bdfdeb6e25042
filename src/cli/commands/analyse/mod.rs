//! `chuhe analyse`.

mod other_engine;
mod outputs;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;

use self::other_engine::OtherEngine;
use self::outputs::{Outputs, Waiting};
use crate::cli::UsageError;
use crate::cli::args::position::PositionArgs;
use crate::cli::args::resources::{NetArg, ThreadsArg};
use crate::cli::args::rules::RulesArgs;
use crate::cli::args::tables::{TablesArg, name_faults};
use crate::cli::args::wording::{EncodingArg, JsonArg, WordingArgs};
use crate::cli::io::destination::{DestinationArgs, Format};
use crate::cli::io::input::{Games, Salvage};
use crate::cli::io::interruption::Interruption;
use crate::cli::io::progress::Progress;
use crate::cli::io::streams::print_note;
use crate::client::{ClientSettings, Limit, Profile, Spec, parse_seconds};
use crate::explain::Language;
use crate::record::Record;
use crate::review::report::strip_annotations;
use crate::review::{Engines, Reviewer, limits_for_a_move};
use crate::rules::Rules;
use crate::search::{Limits, Signals};
use crate::tables::{Material, Tables};

/// Analyse a position, or find the mistakes in games
#[derive(clap::Args)]
#[command(
    visible_alias = "analyze",
    after_help = "Examples:
  chuhe analyse game.xqf --html game.html
  chuhe analyse library.cbl --lang zh --encoding gbk -o annotated.pgn
  chuhe analyse --fen \"3ak4/4a4/9/9/9/9/9/2C6/9/3K1R3 w\" --lines 5"
)]
pub struct Args {
    /// Record files or folders; standard input if there is none, or for -
    #[arg(value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    position: PositionArgs,
    /// Milliseconds for each search [default: 3000 for a position]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    /// Search so many plies deep
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search so many nodes, and more where a mark is in doubt [default: 80000 for a move of a game]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// How many of a position's best lines are shown
    #[arg(long, alias = "multipv", value_name = "N", default_value_t = 3)]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    lines: u16,
    /// Write a page with a board, a score graph and the moves to step through
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    #[command(flatten)]
    json: JsonArg,
    /// The format of OUT: an annotated pgn, xqf, cbr, cbl or dhtmlxq, the table as text, or json [default: by its
    /// extension]
    #[arg(long, ignore_case = true)]
    to: Option<Format>,
    #[command(flatten)]
    destination: DestinationArgs,
    #[command(flatten)]
    wording: WordingArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Mebibytes of hash table for each thread
    #[arg(long, value_name = "MIB", default_value_t = 16)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    hash: u32,
    #[command(flatten)]
    net: NetArg,
    #[command(flatten)]
    tables: TablesArg,
    /// Let another UCI or UCCI engine search: its path, then settings as for `chuhe match`, such as option.Hash=64
    #[arg(long, value_name = "SETTING", num_args = 1.., conflicts_with = "net")]
    engine: Vec<String>,
    /// Seconds after which that engine counts as hung
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = parse_seconds, requires = "engine")]
    timeout: Duration,
}

pub fn run(args: &Args) -> Result<()> {
    let (reviewer, language) = (args.reviewer()?, args.wording.language());
    let mut games = args.games(language)?;
    // Until a pasted game has come in, Ctrl-C just ends the program.
    games.peek();
    let settings = ClientSettings {
        stop: Arc::default(),
        timeout: args.timeout,
        margin: Duration::ZERO,
        transcript: None,
    };
    let interruption = Interruption::catch(&settings.stop)?;
    let signals = Signals::stopped_by(Arc::clone(&settings.stop));
    let profile = args.profile(&reviewer, &settings)?;
    let engine = profile
        .as_ref()
        .map(|it| OtherEngine::start(it, &settings, reviewer.threads))
        .transpose()?;
    let mut outputs = Outputs::open(args, &games, language)?;
    let mut advised = HashSet::new();

    while !signals.is_stopped() {
        let (waiting, records) = next_batch(&mut games, &mut outputs, reviewer.threads)?;
        let Some(first) = waiting.first() else { break };
        let label =
            if args.position.are_given() { String::new() } else { first.source.to_string() };
        let steps = records.iter().map(Reviewer::steps_in).sum::<usize>();
        let progress = Mutex::new(Progress::new((steps > 1).then_some(steps as u64)).ticking());
        let engines = engine.as_ref().map(|it| it as &dyn Engines);
        let reviews = reviewer.review_all(records, engines, &signals, || {
            progress.lock().unwrap_or_else(PoisonError::into_inner).advance(1, label.clone());
        })?;
        drop(progress);
        for (waiting, review) in waiting.into_iter().zip(reviews) {
            outputs.write(waiting, &review, &mut games)?;
            if let Some(material) = review.open_ending().map(Material::of)
                && Tables::hold_under(reviewer.rules.set, material)
                && advised.insert(material)
                && let Some(advice) = args.tables.advice(material, &reviewer.tables, language)
            {
                print_note(advice);
            }
        }
        name_faults(&reviewer.tables);
    }
    let stdout_failure = outputs.finish(&mut games)?;
    interruption.pass_on()?;
    engine.map_or(Ok(()), OtherEngine::finish).and(games.finish()).and(stdout_failure.finish())
}

/// As many games as keep every thread busy, which is one unless they are short.
fn next_batch(
    games: &mut Games,
    outputs: &mut Outputs,
    threads: usize,
) -> Result<(Vec<Waiting>, Vec<Record>)> {
    let (mut waiting, mut records, mut tasks) = (Vec::new(), Vec::new(), 0);
    while tasks < threads
        && let Some((source, record)) = games.next()
    {
        if let Some(reserved) = outputs.reserve(source, record, games)? {
            let record = strip_annotations(&reserved.record)?;
            tasks += Reviewer::tasks_in(&record);
            waiting.push(reserved);
            records.push(record);
        }
    }
    Ok((waiting, records))
}

impl Args {
    fn reviewer(&self) -> Result<Reviewer> {
        let move_time = self.movetime.map(Duration::from_millis);
        Ok(Reviewer {
            network: self.net.load()?,
            tables: self.tables.open()?,
            rules: self.rules.rules()?,
            limits: Limits { move_time, depth: self.depth, nodes: self.nodes, ..Limits::default() },
            threads: self.threads.count_that_fits(self.hash as usize)?,
            hash_mebibytes: self.hash as usize,
            lines: self.lines.into(),
        })
    }

    /// The engine's path and settings, and the files that follow them.
    fn engine_words(&self) -> (&[String], &[String]) {
        let settings = self.engine.iter().skip(1).take_while(|word| word.contains('=')).count();
        self.engine.split_at((1 + settings).min(self.engine.len()))
    }

    fn profile(&self, reviewer: &Reviewer, settings: &ClientSettings) -> Result<Option<Profile>> {
        let (words, _) = self.engine_words();
        let Some(path) = words.first() else { return Ok(None) };
        let Limits { move_time, nodes, depth, .. } = limits_for_a_move(reviewer.limits);
        let limit = Limit { movetime: move_time, nodes, depth, clock: None };
        let spec = Spec { limit, ..Spec::default() }.with(words)?;
        ensure!(
            spec.limit == limit,
            UsageError(format!("limit {path} by --nodes, --depth or --movetime"))
        );
        Ok(Profile::of_all(vec![spec], reviewer.rules, settings)?.pop())
    }

    /// The game or position that stands on the command line itself, or else those of the files.
    fn games(&self, language: Language) -> Result<Games> {
        if !self.position.are_given() {
            let later = self.engine_words().1.iter().map(PathBuf::from);
            return Ok(Games::new(&Vec::from_iter(self.files.iter().cloned().chain(later)))
                .in_encoding(self.encoding.given)
                .in_language(language)
                .salvaging(Salvage::Moves));
        }
        let game = self.position.game(Rules::default(), language)?;
        Ok(Games::only(Record::from_moves(*game.position_at(0), game.moves())?, language))
    }
}
