//! `chuhe match openings`.

use anyhow::{Result, ensure};
use clap::value_parser;

use crate::arena::OpeningGenerator;
use crate::board::Move;
use crate::cli::args::resources::NetArg;
use crate::cli::io::progress::Progress;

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
    #[command(flatten)]
    net: NetArg,
}

pub fn run(args: &Args) -> Result<()> {
    let Args { count, plies, seed, nodes, min_lead, max_lead, .. } = *args;
    ensure!(min_lead <= max_lead, "--min-lead is above --max-lead");
    let network = args.net.load()?;
    let mut progress = Progress::new(Some(count as u64));
    progress.print(&format!(
        "# chuhe match openings --count {count} --plies {plies} --seed {seed} --nodes {nodes} \
         --min-lead {min_lead} --max-lead {max_lead}\n# Net: {}",
        network.name()
    ))?;
    let (lead, mut made) = (min_lead.into()..=max_lead.into(), 0);
    OpeningGenerator { seed, plies, nodes, lead, network }.make(count, |moves| {
        made += 1;
        progress.advance(1, format!("{made} openings"));
        Ok(progress.print(&moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" "))?)
    })
}
