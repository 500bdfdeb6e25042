//! The flags that describe the engines and their limits.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::client::{Limit, Spec, TimeControl, parse_seconds};

pub const KEYS: &str = "\
Engine settings:
  PATH or cmd=PATH     the executable; without one, this Chuhe
  name=NAME            its name in the results [default: the one it gives]
  option.NAME=VALUE    an engine option, such as option.Hash=64
  tc= movetime= nodes= depth=
                       its own limit, in place of the shared one
  dir=FOLDER arg=WORD  its working folder; an argument (repeatable)
  init=LINE            a line to send after the options (repeatable)
  proto=uci|ucci ranks=0-9|1-10 timeunit=ms|s
                       its dialect [default: detected]";

#[derive(clap::Args)]
#[command(next_help_heading = "Engines")]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    engines: EngineWords,
    /// Settings for every engine
    #[arg(long, value_name = "SETTING", num_args = 1..)]
    each: Vec<String>,
    /// The clock, in seconds: [MOVES/]TIME[+INCREMENT]
    #[arg(long, value_name = "CLOCK")]
    tc: Option<TimeControl>,
    /// Milliseconds a move
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Nodes a move
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Plies of search a move
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Milliseconds by which a clock or a move time may be overstepped
    #[arg(long, value_name = "MS", default_value_t = 100)]
    pub margin: u32,
    /// Seconds after which an engine with no clock running counts as hung
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    pub timeout: Duration,
}

impl Args {
    pub fn specs(&self) -> Result<Vec<Spec>> {
        ensure!(self.engines.0.len() >= 2, "a match needs two engines; give --engine for each");
        let movetime = self.movetime.map(|time| Duration::from_millis(time.into()));
        let limit = Limit { clock: self.tc, movetime, nodes: self.nodes, depth: self.depth };
        let shared = Spec { limit, ..Spec::default() }.with(&self.each)?;
        self.engines.0.iter().map(|words| shared.with(words)).collect()
    }
}

/// The words of each `--engine`. Clap's derive would run them all together.
struct EngineWords(Vec<Vec<String>>);

impl EngineWords {
    const ID: &str = "engine";
}

impl clap::Args for EngineWords {
    fn augment_args(command: Command) -> Command {
        let engine = Arg::new(Self::ID).short('e').long(Self::ID).value_name("SETTING");
        let engine = engine.num_args(0..).action(ArgAction::Append).required(true);
        command.arg(engine.help("An engine, by the settings listed below; give two or more"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for EngineWords {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let engines = matches.get_occurrences::<String>(Self::ID).into_iter().flatten();
        Ok(Self(engines.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|words| *self = words)
    }
}
