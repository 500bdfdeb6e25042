//! Tools for measuring and improving the engine.

pub(crate) mod game_file;
mod packed_board;
pub(crate) mod selfplay;
pub(crate) mod trainer;
#[cfg(feature = "tune")]
pub(crate) mod tune;
