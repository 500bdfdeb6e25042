//! `chuhe perft`.

use std::time::Instant;

use anyhow::Result;

use crate::board::{MAX_PERFT_DEPTH, divide, perft};
use crate::cli::args::position::FenArg;
use crate::cli::io::streams::print;
use crate::explain::Language;

/// Count the move sequences of a given length, to check the move generator
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe perft 5 --divide")]
pub struct Args {
    /// The number of plies
    #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u8,
    #[command(flatten)]
    start: FenArg,
    /// Print the count under each first move
    #[arg(long)]
    divide: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let position = args.start.position(Language::English)?;
    let started = Instant::now();
    let mut leaves = 0;
    if args.divide && args.depth > 0 {
        for (mv, count) in divide(&position, args.depth) {
            print(format_args!("{mv}: {count}"))?;
            leaves += count;
        }
    } else {
        leaves = perft(&position, args.depth);
    }
    print(format_args!("Time: {} ms", started.elapsed().as_millis()))?;
    print(format_args!("Nodes searched: {leaves}"))?;
    Ok(())
}
