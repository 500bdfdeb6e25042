//! Tools for measuring and improving the engine.

pub(crate) mod append;
pub(crate) mod bench;
pub mod game_file;
mod lineup;
pub(crate) mod matches;
pub(crate) mod selfplay;
pub(crate) mod selftest;
pub(crate) mod train;
#[cfg(feature = "tune")]
pub(crate) mod tune;
