//! The flags for a net and for threads, which several commands share.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::nnue::Network;

const MAX_THREADS: i64 = 1024;

#[derive(clap::Args)]
pub struct NetArg {
    /// The net to play with [default: the embedded one]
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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl ThreadsArg {
    pub fn count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        self.threads.map_or_else(cores, usize::from)
    }
}
