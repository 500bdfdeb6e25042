//! The search that plays: iterative deepening of a principal variation search, on any number of
//! threads that share a hash table.
//!
//! With one thread and a limit by depth or nodes, a search is the same on every run and CPU.

mod correction;
mod deepening;
mod exchange;
mod hashing;
mod history;
mod memory;
mod move_loop;
mod node;
mod pace;
mod params;
mod picker;
mod pruning;
mod quiescence;
mod report;
mod root;
mod score;
mod searcher;
mod table;
#[cfg(test)]
mod tests;
mod worker;

pub use report::{Bound, Line, Report};
pub use score::{Score, ScoreKind};
pub use searcher::{HashView, Request, Searcher, Stored};
pub use table::HashError;

/// The longest line that is searched, quiescence included.
const MAX_PLY: usize = 128;
