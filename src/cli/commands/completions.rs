//! `chuhe completions`.

use std::io::Write;

use anyhow::Result;
use clap_complete::Shell;

use crate::cli::io::streams::Stdout;

/// Print a script that completes Chuhe's commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(chuhe completions bash)")]
pub struct Args {
    /// The shell that will run the script
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result<()> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    let name = command.get_name().to_owned();
    clap_complete::generate(args.shell, &mut command, name, &mut script);
    Ok(Stdout.write_all(&script)?)
}
