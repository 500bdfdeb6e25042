//! The search that plays: iterative deepening of a principal variation search, on any number of
//! threads that share a hash table.
//!
//! With one thread and a limit by depth or nodes, a search is the same on every run and CPU.

mod chances;
mod correction;
mod dead_draw;
mod deepening;
mod exchange;
mod hash_view;
mod hashing;
mod history;
#[cfg(feature = "tune")]
pub(crate) mod knobs;
mod leaf;
mod mate_watch;
mod move_loop;
mod move_pruning;
mod node;
mod node_pruning;
mod pace;
mod params;
mod picker;
mod pool;
mod quiescence;
mod reduction;
mod report;
mod root;
mod sampling;
mod score;
mod searcher;
mod singular;
mod skill;
mod table;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use chances::{Chances, Odds};
pub(crate) use hash_view::{HashView, Stored};
pub use report::{Bound, Line, Report};
pub(crate) use score::is_decisive;
pub use score::{Score, ScoreKind};
pub use searcher::{Request, Searcher};
pub use skill::{Skill, UnknownSkill};
pub use table::HashError;

pub use crate::limits::{Clock, Limits, Signals};
pub use crate::nnue::{NetError, Network};

/// The longest line that is searched, quiescence included.
const MAX_PLY: usize = 128;
