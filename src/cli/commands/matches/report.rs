//! `chuhe match report`.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use anyhow::Result;

use super::{ResultArgs, pgn};
use crate::arena::{Header, PlayedGame, Run, Standings, Summary, read_runs};
use crate::cli::io::input::{Games, Salvage};
use crate::cli::io::streams::print_note;

/// Add up match files, finished or not, and PGN files. Engines of the same name count as one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe match report job-*.jsonl --sprt 0,10")]
pub struct Args {
    /// Files written by `chuhe match --output`, or PGN files
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    results: ResultArgs,
    #[command(flatten)]
    pgn: pgn::Args,
    /// Overwrite a PGN file that has other games
    #[arg(short, long, requires = "pgn")]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (mut match_files, mut records) = (Vec::new(), Vec::new());
    for path in &args.files {
        let head = super::head_of(path)?;
        let is_match_file = !path.is_dir()
            && (head.trim_ascii().is_empty() || head.trim_ascii().starts_with(b"{\""));
        if is_match_file { &mut match_files } else { &mut records }.push(path.clone());
    }
    let mut runs = read_runs(&match_files)?;
    let mut records = (!records.is_empty()).then(|| Games::new(&records).salvaging(Salvage::Moves));
    if let Some(records) = &mut records {
        runs.push(read_records(records, &runs));
    }
    let headers: Vec<_> = runs.iter().flat_map(|run| &run.header).collect();
    differences(&headers).iter().for_each(print_note);
    let mut standings = Standings::default();
    for engine in headers.iter().flat_map(|header| &header.engines) {
        standings.enter(&engine.name);
    }
    for (number, run) in runs.iter().enumerate() {
        run.games.iter().for_each(|game| standings.add(number, game));
    }
    let sprt = args.results.sprt(standings.engines())?;
    args.pgn.write_anew(&runs, &args.files, args.force)?;
    args.results.print(&Summary::new(&standings, sprt))?;
    records.map_or(Ok(()), Games::finish)
}

/// The finished games of record files, but for those that an earlier file had. Within one file equal
/// games all count, as engines do repeat themselves.
fn read_records(records: &mut Games, runs: &[Run]) -> Run {
    let mut known: HashSet<_> =
        runs.iter().flat_map(|run| &run.games).map(PlayedGame::identity).collect();
    let (mut games, mut in_this_file, mut last_number) = (Vec::new(), Vec::new(), 0);
    while let Some((source, record)) = records.next() {
        if std::mem::replace(&mut last_number, source.number) >= source.number {
            known.extend(in_this_file.drain(..));
        }
        match PlayedGame::from_record(&record) {
            Ok(Some(game)) if known.contains(&game.identity()) => {}
            Ok(Some(game)) => {
                in_this_file.push(game.identity());
                games.push(game.ready_to_pair(&record));
            }
            Ok(None) => source.warn("left out, as it has no result"),
            Err(error) => records.fail(source, error),
        }
    }
    Run { header: None, games }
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
