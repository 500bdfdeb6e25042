//! The engine's plain options, and their defaults.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use crate::rules::Rules;
use crate::search::Skill;

/// In mebibytes.
pub const DEFAULT_HASH: usize = 16;
pub const MAX_THREADS: u16 = 1024;
/// What a search thread takes for its histories and accumulators, rounded up.
pub const THREAD_MEBIBYTES: usize = 3;
const DEFAULT_MOVE_OVERHEAD: Duration = Duration::from_millis(10);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    pub multi_pv: usize,
    /// The time that each move loses on its way to the GUI's clock.
    pub move_overhead: Duration,
    pub rules: Rules,
    pub exact: bool,
    pub uses_tables: bool,
    pub skill: Skill,
    /// Makes the choices by chance repeatable.
    pub seed: Option<u64>,
    pub accepts_draws: bool,
    pub resigns: bool,
}

impl Options {
    /// The seed for one choice: the fixed one, or else a new one.
    pub(super) fn next_seed(&self) -> u64 {
        // In WebAssembly the hasher has no random keys, and only the time differs.
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(crate::sys::Instant::now()))
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            multi_pv: 1,
            move_overhead: DEFAULT_MOVE_OVERHEAD,
            rules: Rules::default(),
            exact: false,
            uses_tables: true,
            skill: Skill::FULL,
            seed: None,
            accepts_draws: false,
            resigns: false,
        }
    }
}
