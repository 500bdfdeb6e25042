//! `chuhe tables build`.

use std::io::ErrorKind;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use indicatif::{HumanBytes, HumanCount, HumanDuration};

use super::FolderArg;
use crate::board::Position;
use crate::cli::args::resources::ThreadsArg;
use crate::cli::io::progress::Progress;
use crate::cli::io::streams::{print_error, print_note};
use crate::sys::{FreeMemory, MEBIBYTE};
use crate::tables::generator::{self, Cost};
use crate::tables::{Material, Source, Table, TableError};

/// Build tables, with all the smaller ones that they need. Run again after a kill, it goes on
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe tables build KR-KAABB KNP-KAB")]
pub struct Args {
    /// Each side's pieces, as in KR-KAABB
    #[arg(value_name = "MATERIAL", required_unless_present_any = ["fen", "max_entries"])]
    materials: Vec<Material>,
    /// Build the table of this position
    #[arg(long)]
    fen: Option<Position>,
    /// Build every table of up to this many entries
    #[arg(long, value_name = "N")]
    max_entries: Option<u64>,
    /// Only say what it would take
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    folder: FolderArg,
    #[command(flatten)]
    threads: ThreadsArg,
}

pub fn run(args: &Args) -> Result<()> {
    let (folder, threads) = (args.folder.path()?, args.threads.count());
    let named = args.materials.iter().copied().chain(args.fen.as_ref().map(Material::of));
    let small = args
        .max_entries
        .into_iter()
        .flat_map(|most| Material::all().filter(move |it| it.entries() <= most));
    let wanted: Vec<_> = named.chain(small).collect();
    // Listing the sub-tables of a full board would itself take too long.
    wanted.iter().try_for_each(|&material| ensure_fits_in_memory(material))?;
    let mut missing = Vec::new();
    for material in Material::with_sub_tables(wanted) {
        if !is_built(&folder.join(material.file_name()), material)? {
            missing.push(material);
        }
    }
    let entries: u64 = missing.iter().map(|material| material.entries()).sum();
    if missing.is_empty() {
        print_note(format_args!("There is nothing left to build in {}.", folder.display()));
        return Ok(());
    }
    let disk_bytes = announce(&missing, entries, threads, &folder);
    if args.dry_run {
        return Ok(());
    }
    std::fs::create_dir_all(&folder)
        .with_context(|| format!("cannot create {}", folder.display()))?;
    let free = fs4::available_space(&folder).unwrap_or(u64::MAX);
    ensure!(disk_bytes <= free, "only {} are free in {}", HumanBytes(free), folder.display());

    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let (mut progress, started) = (Progress::new(Some(entries)).ticking(), Instant::now());
    for (number, &material) in (1..).zip(&missing) {
        let message = format!("{material}, table {number} of {}", missing.len());
        progress.advance(0, message.clone());
        pool.install(|| generator::build(material, &folder))
            .with_context(|| format!("cannot build {material}"))?;
        progress.advance(material.entries(), message);
    }
    drop(progress);
    let seconds = started.elapsed().as_secs_f64();
    print_note(format_args!(
        "Built in {seconds:.1} s, at {:.1} million entries a second.",
        entries as f64 / seconds / 1e6
    ));
    Ok(())
}

fn ensure_fits_in_memory(material: Material) -> Result<()> {
    const MOST_ENTRIES: u64 = 1 << 40;
    ensure!(material.entries() <= MOST_ENTRIES, "{material} is far too large for a table");
    let mebibytes = Cost::of(material).memory_bytes / MEBIBYTE as u64;
    let fits = FreeMemory::now().check(mebibytes.try_into().unwrap_or(usize::MAX));
    fits.with_context(|| format!("{material} has {} entries", HumanCount(material.entries())))
}

/// A damaged table is built again. Any other file in its place is not ours to replace.
fn is_built(path: &Path, material: Material) -> Result<bool> {
    match Table::open(Source::File(path.into()), material).and_then(|table| table.check()) {
        Ok(()) => return Ok(true),
        Err(TableError::Io(error)) if error.kind() == ErrorKind::NotFound => {}
        Err(TableError::Damaged) => {
            print_error(format_args!("warning: {} is damaged, and is built again", path.display()))
        }
        Err(error) => bail!("cannot use {}: {error}; move it away", path.display()),
    }
    Ok(false)
}

/// Says what the tables will take, and returns the bytes of disk.
fn announce(missing: &[Material], entries: u64, threads: usize, folder: &Path) -> u64 {
    let Cost { core_seconds, memory_bytes: memory, disk_bytes: disk } =
        Cost::of_all(missing.iter().copied());
    let seconds = core_seconds / threads as f64;
    print_note(format_args!(
        "Tables to build: {}, with {} entries. That takes about {}, {} of memory and {} in {}.",
        missing.len(),
        HumanCount(entries),
        HumanDuration(Duration::from_secs_f64(seconds.ceil())),
        HumanBytes(memory),
        HumanBytes(disk),
        folder.display(),
    ));
    disk
}
