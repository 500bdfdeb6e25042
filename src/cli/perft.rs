//! `chuhe perft`.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Context, Result};

use crate::board::{Position, START_FEN, divide, perft};

/// Far beyond what can be counted, and well within the stack.
const MAX_DEPTH: i64 = 32;

/// Count the move sequences of a given length, to check the move generator
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe perft 5 --divide")]
pub struct Args {
    /// The number of plies
    #[arg(value_parser = clap::value_parser!(u8).range(..=MAX_DEPTH))]
    depth: u8,
    /// The position to count from
    #[arg(long, default_value = START_FEN, hide_default_value = true)]
    fen: String,
    /// Print the count under each first move
    #[arg(long)]
    divide: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let position: Position = args.fen.parse().context("bad FEN")?;
    let mut out = io::stdout().lock();
    let started = Instant::now();
    let mut leaves = 0;
    if args.divide && args.depth > 0 {
        for (mv, count) in divide(&position, args.depth) {
            writeln!(out, "{mv}: {count}")?;
            leaves += count;
        }
    } else {
        leaves = perft(&position, args.depth);
    }
    writeln!(out, "Time: {} ms", started.elapsed().as_millis())?;
    writeln!(out, "Nodes searched: {leaves}")?;
    Ok(())
}
