//! `chuhe tables`.

mod build;
mod probe;
mod stats;

use std::path::PathBuf;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

use crate::cli::args::resources::ThreadsArg;
use crate::cli::io::streams::{print, print_error};
use crate::tables::{Material, Tables, verifier};

/// Build endgame tables, and look positions up in them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe tables build KR-KAABB")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Build(Box<build::Args>),
    Probe(probe::Args),
    Stats(stats::Args),
    Verify(VerifyArgs),
}

/// Check every entry of tables against the positions that its moves lead to
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe tables verify KR-KAABB")]
struct VerifyArgs {
    /// Each side's pieces, as in KR-KAABB
    #[arg(value_name = "MATERIAL", required = true)]
    materials: Vec<Material>,
    #[command(flatten)]
    folder: FolderArg,
    #[command(flatten)]
    threads: ThreadsArg,
}

#[derive(clap::Args)]
struct FolderArg {
    /// The folder of the tables [default: chuhe/tables in the user's data folder]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

impl FolderArg {
    fn path(&self) -> Result<PathBuf> {
        let usual = || {
            etcetera::base_strategy::choose_native_strategy()
                .map(|it| it.data_dir().join("chuhe").join("tables"))
        };
        self.dir.clone().map_or_else(usual, Ok).context("there is no home folder; give --dir")
    }
}

pub fn run(args: &Args) -> Result<()> {
    match &args.command {
        Command::Build(args) => build::run(args),
        Command::Probe(args) => probe::run(args),
        Command::Stats(args) => stats::run(args),
        Command::Verify(args) => verify(args),
    }
}

fn verify(args: &VerifyArgs) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.count()).build()?;
    for &material in &args.materials {
        let tables = Tables::new(args.folder.path()?);
        let verified = pool.install(|| verifier::verify(material, &tables, 1));
        name_faults(&tables);
        verified?;
        print(format_args!("{material}: ok"))?;
    }
    Ok(())
}

fn name_faults(tables: &Tables) {
    for (path, error) in tables.take_faults() {
        print_error(format_args!("warning: passed over {}: {error}", path.display()));
    }
}
