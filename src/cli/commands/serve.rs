//! `chuhe` with no subcommand: the engine that a GUI loads.

use std::io;
use std::io::{BufReader, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;

use crate::cli::io::streams::{Stdout, print, print_note};
use crate::nnue::{Network, Simd};
use crate::protocol;

#[derive(clap::Args)]
pub struct Args {
    /// Append the dialogue with the GUI to this file
    #[arg(long, value_name = "FILE")]
    log_file: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    if io::stdin().is_terminal() {
        // Somebody has started the engine by hand, and would otherwise face a blank window.
        print_note(format_args!("Chuhe {}. Type help, or quit.", version()));
    }
    protocol::serve(BufReader::new(io::stdin()), Stdout, args.log_file.as_deref())
}

pub fn print_version() -> Result<()> {
    Ok(print(format_args!("chuhe {}", version()))?)
}

/// The release, and what else decides how this executable plays on this computer.
fn version() -> String {
    let (net, simd) = (Network::embedded().name(), Simd::detect());
    format!("{} (net {net}, {simd})", env!("CARGO_PKG_VERSION"))
}
