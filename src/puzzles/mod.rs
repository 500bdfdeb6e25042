//! Puzzles that are found in games.

mod mining;

pub(crate) use self::mining::{FilterCounts, Miner, Puzzle};
