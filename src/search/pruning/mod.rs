//! Selectivity: what is left out, searched less deeply, or searched deeper. Exact mode has none.

pub(super) mod extensions;
pub(super) mod move_pruning;
mod node_pruning;
pub(super) mod reductions;
