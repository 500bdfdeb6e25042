//! Move ordering: the sooner a node tries its best move, the fewer others it has to search.

pub(super) mod history;
pub(super) mod move_picker;
mod scored_moves;
pub(super) mod see;
