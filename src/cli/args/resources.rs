//! The flags for a net and for threads, which several commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::engine::{MAX_THREADS, THREAD_MEBIBYTES};
use crate::nnue::Network;
use crate::sys::{FreeMemory, processors};

#[derive(clap::Args)]
pub struct NetArg {
    /// The net to search with [default: the embedded one]
    #[arg(long, value_name = "FILE")]
    net: Option<PathBuf>,
}

impl NetArg {
    pub fn load(&self) -> Result<Arc<Network>> {
        self.net.as_deref().map_or_else(|| Ok(Network::embedded()), load_net)
    }
}

pub fn load_net(path: &Path) -> Result<Arc<Network>> {
    Network::load(path).map(Arc::new).with_context(|| format!("cannot use {}", path.display()))
}

#[derive(clap::Args)]
pub struct ThreadsArg {
    /// Threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    threads: Option<u16>,
}

impl ThreadsArg {
    pub fn count(&self) -> usize {
        self.threads.map_or_else(processors, usize::from)
    }

    /// The threads for searches that each have tables of so many mebibytes. Unless a number was
    /// asked for, they are no more than fit in memory.
    pub fn count_that_fits(&self, table_mebibytes: usize) -> Result<usize> {
        let (free_memory, each) =
            (FreeMemory::now(), table_mebibytes.saturating_add(THREAD_MEBIBYTES));
        let fitting = || (free_memory.mebibytes / each).clamp(1, processors());
        let count = self.threads.map_or_else(fitting, usize::from);
        let context = || format!("--threads {count} with {table_mebibytes} MiB of hash for each");
        free_memory.check(each.saturating_mul(count)).with_context(context)?;
        Ok(count)
    }
}
