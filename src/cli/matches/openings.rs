//! `chuhe match openings`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use indicatif::ProgressBar;

use crate::board::Move;
use crate::lab::matches::Recipe;
use crate::nnue::Network;

/// Print openings for matches: random plies that leave one side slightly ahead
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe match openings --count 20000 --seed 2 > openings.txt")]
pub struct Args {
    /// How many
    #[arg(long, value_name = "N", default_value_t = 5000)]
    count: usize,
    /// The length of each
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u8).range(1..))]
    plies: u8,
    /// Decides the random plies
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The size of the search that judges each
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// The least lead of either side, a horse being 100
    #[arg(long, value_name = "SCORE", default_value_t = 35)]
    min_lead: u16,
    /// The greatest lead
    #[arg(long, value_name = "SCORE", default_value_t = 90)]
    max_lead: u16,
    /// The net to search with [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    net: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let Args { count, plies, seed, nodes, min_lead, max_lead, .. } = *args;
    ensure!(min_lead <= max_lead, "--min-lead is above --max-lead");
    let network = match &args.net {
        Some(path) => Arc::new(
            Network::load(path).with_context(|| format!("cannot load {}", path.display()))?,
        ),
        None => Network::embedded(),
    };
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "# chuhe match openings --count {count} --plies {plies} --seed {seed} --nodes {nodes} \
         --min-lead {min_lead} --max-lead {max_lead}\n# Net: {}",
        network.name()
    )?;
    let bar = ProgressBar::new(count as u64).with_finish(indicatif::ProgressFinish::AndClear);
    let lead = min_lead.into()..=max_lead.into();
    Recipe { seed, plies, nodes, lead, network }.make(count, |moves| {
        let line = moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
        bar.inc(1);
        Ok(bar.suspend(|| writeln!(out, "{line}"))?)
    })
}
