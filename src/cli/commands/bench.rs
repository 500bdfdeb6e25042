//! `chuhe bench`.

use std::time::Duration;

use anyhow::Result;

use crate::cli::args::resources::NetArg;
use crate::cli::args::rules::RulesArgs;
use crate::cli::io::streams::print;
use crate::search::bench;

/// Search a fixed set of positions; the node count identifies the search and the net
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe bench")]
pub struct Args {
    /// The depth of each search
    #[arg(long, value_name = "N", default_value_t = bench::DEPTH)]
    depth: u32,
    #[command(flatten)]
    net: NetArg,
    #[command(flatten)]
    rules: RulesArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for (position, report) in bench::run(args.net.load()?, args.rules.rules()?, args.depth)? {
        print(format_args!("{:>9}  {position}", report.nodes))?;
        nodes += report.nodes;
        elapsed += report.elapsed;
    }
    print(format_args!("{nodes} nodes {:.0} nps", nodes as f64 / elapsed.as_secs_f64()))?;
    Ok(())
}
