//! Where the commands find endgame tables.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::cli::io::streams::print_error;
use crate::explain::{Language, printable};
use crate::sys::{FreeMemory, MEBIBYTE, processors};
use crate::tables::generator::Cost;
use crate::tables::{Material, Tables};

/// A table is worth suggesting if it takes no longer to build.
const WORTHWHILE_SECONDS: f64 = 600.0;
/// No computer builds a larger one in that time.
const WORTHWHILE_ENTRIES: u64 = 1 << 34;

#[derive(clap::Args)]
pub struct TablesArg {
    /// A folder of endgame tables [default: the one that `chuhe tables build` fills]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

impl TablesArg {
    pub fn open(&self) -> Result<Arc<Tables>> {
        self.tables.as_deref().map_or_else(|| Ok(Tables::open(usual_folder()).into()), open_folder)
    }

    /// The command that builds a missing table, if that takes only minutes.
    pub fn advice(
        &self,
        material: Material,
        tables: &Tables,
        language: Language,
    ) -> Option<String> {
        let is_missing =
            |material: &Material| material.has_table() && tables.table(*material).is_none();
        let wanted =
            Some(material).filter(|it| it.entries() <= WORTHWHILE_ENTRIES).filter(is_missing)?;
        let cost = Cost::of_all(Material::with_sub_tables([wanted]).into_iter().filter(is_missing));
        let seconds = cost.core_seconds / processors() as f64;
        let fits = FreeMemory::now().check((cost.memory_bytes / MEBIBYTE as u64) as usize).is_ok();
        let (minutes, command) =
            ((seconds / 60.0).ceil(), build_command(wanted, self.tables.as_deref()));
        (fits && seconds <= WORTHWHILE_SECONDS).then(|| {
            language.pick(
                format!("A table would settle this ending, and takes about {minutes} min to build: {command}"),
                format!("残局库可以给出这个残局的确切结果，生成约需{minutes}分钟：{command}"),
            )
        })
    }
}

/// `chuhe/tables` in the user's data folder.
pub fn usual_folder() -> Option<PathBuf> {
    Some(super::data_folder()?.join("tables"))
}

pub fn open_folder(folder: &Path) -> Result<Arc<Tables>> {
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    Ok(Tables::open([folder]).into())
}

pub fn build_command(material: Material, folder: Option<&Path>) -> String {
    let dir = folder.map(|dir| format!(" --dir \"{}\"", printable(&dir.to_string_lossy())));
    format!("chuhe tables build {material}{}", dir.unwrap_or_default())
}

/// Tells whether there were any.
pub fn name_faults(tables: &Tables) -> bool {
    let faults = tables.take_faults();
    for (path, error) in &faults {
        print_error(format_args!("warning: passed over {}: {error}", path.display()));
    }
    !faults.is_empty()
}
