//! `chuhe tables`.

mod build;
mod probe;
mod sample;
mod stats;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::cli::args::resources::ThreadsArg;
use crate::cli::args::tables::{name_faults, usual_folder};
use crate::cli::io::output::Output;
use crate::cli::io::streams::print;
use crate::tables::{Material, Tables, pack, verifier};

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
    Sample(sample::Args),
    #[command(hide = true)]
    Pack(PackArgs),
}

/// Join tables, with the smaller ones that they need, into a pack like the built-in one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe tables pack KR-KAABB -o built-in.pack")]
struct PackArgs {
    /// Each side's pieces, as in KR-KAABB
    #[arg(value_name = "MATERIAL", required = true)]
    materials: Vec<Material>,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    folder: FolderArg,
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
        self.dir.clone().or_else(usual_folder).context("there is no home folder; give --dir")
    }

    fn open(&self) -> Tables {
        Tables::open(self.path().ok())
    }
}

pub fn run(args: &Args) -> Result<()> {
    match &args.command {
        Command::Build(args) => build::run(args),
        Command::Probe(args) => probe::run(args),
        Command::Stats(args) => stats::run(args),
        Command::Verify(args) => verify(args),
        Command::Sample(args) => sample::run(args),
        Command::Pack(args) => pack(args),
    }
}

fn verify(args: &VerifyArgs) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.count()).build()?;
    for &material in &args.materials {
        let tables = args.folder.open();
        let verified = pool.install(|| verifier::verify(material, &tables, 1));
        ensure!(!name_faults(&tables), "{material} is not verified");
        verified?;
        print(format_args!("{material}: ok"))?;
    }
    Ok(())
}

fn pack(args: &PackArgs) -> Result<()> {
    let (folder, mut tables) = (args.folder.path()?, Vec::new());
    for material in Material::with_sub_tables(args.materials.iter().copied()) {
        let path = folder.join(material.file_name());
        let bytes =
            std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        tables.push((material, bytes));
    }
    Output::replace(&args.output, &pack::write(tables))
}
