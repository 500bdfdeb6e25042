//! `chuhe analyse`.

mod outputs;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::value_parser;

use self::outputs::{Outputs, Waiting};
use super::destination::{DestinationArgs, Format};
use super::input::Games;
use super::language_args::LanguageArgs;
use super::matches::signals::Interruption;
use super::progress::Progress;
use super::resources::{NetArg, ThreadsArg};
use super::rules_args::RulesArgs;
use crate::board::Position;
use crate::explain::Language;
use crate::record::{Notation, Record};
use crate::rules::{Game, Rules};
use crate::study::{Analyst, Effort};

/// Analyse a position, or find the mistakes in games
#[derive(clap::Args)]
#[command(
    visible_alias = "analyze",
    after_help = "Examples:
  chuhe analyse game.xqf --html game.html
  chuhe analyse library.cbl --lang zh --encoding gbk -o annotated.pgn
  chuhe analyse --fen \"3ak4/4a4/9/9/9/9/9/4C4/9/3K1R3 w\" --lines 5"
)]
pub struct Args {
    /// Record files or folders; standard input if there is none, or for -
    #[arg(value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    files: Vec<PathBuf>,
    /// The position to analyse, or in which --moves begin
    #[arg(long)]
    fen: Option<String>,
    /// The moves of a game to analyse, in any notation
    #[arg(long, num_args = 1..)]
    moves: Vec<String>,
    /// Milliseconds for each search [default: 200 for a move of a game, 3000 for a position]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    /// Search so many plies deep
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search so many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// How many of a position's best lines are shown
    #[arg(long, alias = "multipv", value_name = "N", default_value_t = 3)]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    lines: u16,
    /// Write a page with a board, a score graph and the moves to step through
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Print one JSON object for each game or position
    #[arg(long)]
    json: bool,
    /// The format of OUT: an annotated pgn or xqf, the table as text, or json [default: by its
    /// extension]
    #[arg(long, ignore_case = true)]
    to: Option<Format>,
    #[command(flatten)]
    destination: DestinationArgs,
    /// How moves are written: iccs, wxf, chinese or traditional [default: by language]
    #[arg(long)]
    notation: Option<Notation>,
    #[command(flatten)]
    language: LanguageArgs,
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
}

pub fn run(args: &Args) -> Result<()> {
    let (analyst, language) = (args.analyst()?, args.language.language());
    let mut games = match args.given_record(language)? {
        Some(record) => Games::only(record, language),
        None => Games::new(&args.files).in_language(language),
    };
    // Until a pasted game has come in, Ctrl-C just ends the program.
    games.peek();
    let interruption = Interruption::catch(&analyst.stop)?;
    let mut outputs = Outputs::open(args, &games, language)?;

    while !interruption.has_come() {
        let (waiting, records) = next_batch(&mut games, &mut outputs, analyst.threads)?;
        let Some(first) = waiting.first() else { break };
        let label = if args.is_given() { String::new() } else { first.source.to_string() };
        let steps = records.iter().map(Analyst::steps_in).sum::<usize>();
        let progress = Mutex::new(Progress::new((steps > 1).then_some(steps as u64)).ticking());
        let analyses = analyst.analyse(records, || {
            progress.lock().unwrap_or_else(PoisonError::into_inner).advance(1, label.clone());
        })?;
        drop(progress);
        for (waiting, analysis) in waiting.into_iter().zip(analyses) {
            outputs.write(waiting, &analysis, &mut games)?;
        }
    }
    outputs.finish(&mut games)?;
    interruption.pass_on()?;
    games.finish()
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
        if let Some(reserved) = outputs.reserve(source, games)? {
            tasks += Analyst::tasks_in(&record);
            waiting.push(reserved);
            records.push(record);
        }
    }
    Ok((waiting, records))
}

impl Args {
    fn analyst(&self) -> Result<Analyst> {
        let time = self.movetime.map(Duration::from_millis);
        Ok(Analyst {
            network: self.net.load()?,
            rules: self.rules.rules()?,
            effort: Effort { time, depth: self.depth, nodes: self.nodes },
            threads: self.threads.count(),
            hash_mebibytes: self.hash as usize,
            lines: self.lines.into(),
            stop: Arc::default(),
        })
    }

    /// Whether the game or position stands on the command line itself.
    fn is_given(&self) -> bool {
        self.fen.is_some() || !self.moves.is_empty()
    }

    fn given_record(&self, language: Language) -> Result<Option<Record>> {
        if !self.is_given() {
            return Ok(None);
        }
        let start = match self.fen.as_deref() {
            None | Some("startpos") => Position::start(),
            Some(fen) => fen.parse().map_err(|error| anyhow!(language.bad_fen(error)))?,
        };
        let mut game = Game::new(start, Rules::default());
        super::judge::play(&mut game, &self.moves.join(" "), language)?;
        Ok(Some(Record::from_moves(start, game.moves())?))
    }
}
