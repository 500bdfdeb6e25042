//! `chuhe match`.

mod engines;
mod live;
mod openings;
mod pgn;
mod play;
mod report;

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::arena::{Sprt, Summary};
use crate::cli::args::wording::JsonArg;
use crate::cli::io::streams::Stdout;

const EXAMPLES: &str = "\
Examples:
  chuhe match -e ./new -e ./old --tc 1+0.01 --sprt 0,10 -j 4
  chuhe match -e name=a option.EvalFile=a.nnue -e name=b option.EvalFile=b.nnue --nodes 5000
  chuhe match -e name=Chuhe -e pikafish dir=rivals nodes=3000 --tc 10+0.1 -o m.jsonl --pgn m.pgn
  chuhe match report m.jsonl other.jsonl";

/// Play engines against each other, and measure the difference in Elo
#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(after_help = format!("{}\n\n{EXAMPLES}", engines::KEYS))]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(clap::Subcommand)]
enum Command {
    Report(report::Args),
    Openings(openings::Args),
}

pub fn run(args: &Args) -> Result<()> {
    match &args.command {
        None => play::run(&args.play),
        Some(Command::Openings(args)) => openings::run(args),
        Some(Command::Report(args)) => report::run(args),
    }
}

/// How results are tested and printed.
#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
struct ResultArgs {
    /// Test whether the first of two engines leads by ELO1 rather than ELO0
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = parse_bounds)]
    sprt: Option<(f64, f64)>,
    /// The test's chance of passing an engine that leads by only ELO0
    #[arg(long, value_name = "RATE", default_value_t = 0.05, requires = "sprt")]
    alpha: f64,
    /// The test's chance of failing an engine that leads by ELO1
    #[arg(long, value_name = "RATE", default_value_t = 0.05, requires = "sprt")]
    beta: f64,
    #[command(flatten)]
    json: JsonArg,
}

fn parse_bounds(text: &str) -> Result<(f64, f64)> {
    let read = || {
        let (low, high) = text.split_once(',')?;
        Some((low.trim().parse().ok()?, high.trim().parse().ok()?))
    };
    read().context("expected two numbers, as in 0,10")
}

impl ResultArgs {
    fn sprt(&self, engines: usize) -> Result<Option<Sprt>> {
        let Some((elo0, elo1)) = self.sprt else { return Ok(None) };
        ensure!(engines == 2, "--sprt compares two engines, not {engines}");
        Sprt::new(elo0, elo1, self.alpha, self.beta).map(Some)
    }

    fn print(&self, summary: &Summary) -> Result<()> {
        let text = if self.json.is_wanted {
            serde_json::to_string(summary)? + "\n"
        } else {
            summary.to_string()
        };
        Ok(Stdout.write_all(text.as_bytes())?)
    }
}

/// Opens a file for text that would ruin any of `match_files`, or a binary file.
fn open_to_append(path: &Path, match_files: &[PathBuf]) -> Result<File> {
    ensure!(!head_of(path)?.contains(&0), "{} is not a text file", path.display());
    let file = File::options().append(true).create(true).open(path);
    let file = file.with_context(|| format!("cannot write {}", path.display()))?;
    ensure_is_none_of(path, match_files).map(|()| file)
}

fn ensure_is_none_of(path: &Path, match_files: &[PathBuf]) -> Result<()> {
    let resolved = path.canonicalize().ok();
    for other in match_files.iter().filter_map(|other| other.canonicalize().ok()) {
        ensure!(resolved != Some(other), "{} and the match file are the same file", path.display());
    }
    Ok(())
}

/// The first bytes of a plain file. Any other has none.
fn head_of(path: &Path) -> Result<Vec<u8>> {
    const LENGTH: u64 = 1 << 16;
    let mut head = Vec::new();
    if path.is_file() {
        let read = File::open(path).and_then(|file| file.take(LENGTH).read_to_end(&mut head));
        read.with_context(|| format!("cannot read {}", path.display()))?;
    }
    Ok(head)
}
