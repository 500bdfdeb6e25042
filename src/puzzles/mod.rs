//! Puzzles: finding them in games, the built-in ones, and judging answers.

mod chapters;
mod coach;
mod endings;
mod mates;
mod mining;
mod puzzle;
pub(crate) mod sheet;
mod tactics;

pub(crate) use self::chapters::BUILT_IN;
pub use self::chapters::Chapter;
pub use self::coach::{Attempt, Coach, Verdict};
pub(crate) use self::mining::{FilterCounts, Found, Miner, Wanted};
pub use self::puzzle::{Goal, Puzzle};
