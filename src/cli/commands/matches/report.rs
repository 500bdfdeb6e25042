//! `chuhe match report`.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use anyhow::Result;

use super::{ResultArgs, pgn};
use crate::arena::{Header, Standings, Summary, read_runs};
use crate::cli::io::streams::print_note;

/// Add up match files, finished or not. Engines of the same name count as one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe match report job-*.jsonl --sprt 0,10")]
pub struct Args {
    /// Files written by `chuhe match --output`
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    results: ResultArgs,
    #[command(flatten)]
    pgn: pgn::Args,
}

pub fn run(args: &Args) -> Result<()> {
    let runs = read_runs(&args.files)?;
    let headers: Vec<_> = runs.iter().map(|run| &run.header).collect();
    differences(&headers).iter().for_each(print_note);
    let mut standings = Standings::default();
    let engines = headers.iter().flat_map(|header| &header.engines);
    let numbers: BTreeSet<_> = engines.map(|engine| standings.enter(&engine.name)).collect();
    let sprt = args.results.sprt(numbers.len())?;
    let mut pgn = args.pgn.open(&args.files)?;
    for (number, run) in runs.iter().enumerate() {
        for game in &run.games {
            standings.add(number, game);
            pgn.iter_mut().try_for_each(|pgn| pgn.append(game, &run.header))?;
        }
    }
    args.results.print(&Summary::new(&standings, sprt))
}

/// Warnings that unlike things are being added.
fn differences(headers: &[&Header]) -> BTreeSet<String> {
    let mut warnings = BTreeSet::new();
    if headers.iter().any(|header| header.rules != headers[0].rules) {
        warnings.insert("Warning: the runs were played under different rules.".into());
    }
    let mut first_seen = HashMap::new();
    for engine in headers.iter().flat_map(|header| &header.engines) {
        if *first_seen.entry(&engine.name).or_insert(engine) != engine {
            warnings
                .insert(format!("Warning: {} has different settings in the runs.", engine.name));
        }
    }
    warnings
}
