//! The search that plays: iterative deepening of a principal variation search, on any number of
//! threads that share a hash table.
//!
//! With one thread and a limit by depth or nodes, a search is the same on every run and CPU.

pub(crate) mod bench;
mod correction_history;
mod dead_draw;
mod evaluation;
mod forfeits;
mod iterative_deepening;
mod learning;
mod limits;
mod mate_finder;
mod node;
mod ordering;
mod params;
mod pruning;
mod pvs;
mod quiescence;
mod report;
mod root_moves;
mod score;
mod searcher;
mod skill;
mod stack;
mod tables;
#[cfg(test)]
mod tests;
mod tt;
#[cfg(feature = "tune")]
pub(crate) mod tunables;
mod voting;
mod wdl;
mod worker;

pub(crate) use self::limits::TimeBudget;
pub use self::limits::{Clock, Limits, Signals};
pub use self::report::{Bound, Line, Report};
pub(crate) use self::report::{Progress, ProgressListener};
pub(crate) use self::score::{MAX_EVAL, is_decisive, is_table_win};
pub use self::score::{Score, ScoreKind};
pub use self::searcher::{Request, Searcher};
pub use self::skill::{Skill, UnknownSkill};
pub use self::tt::HashError;
pub(crate) use self::tt::{Probed, TtView};
pub(crate) use self::wdl::{Phase, Wdl, WdlModel};
pub use crate::nnue::{NetError, Network};

/// The longest line that is searched, quiescence included.
const MAX_PLY: usize = 128;
