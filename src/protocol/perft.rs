//! `go perft`: a count of leaves that `stop` can end.

use super::state::{NO_POSITION, SessionState};
use crate::board::{Position, perft};
use crate::search::Signals;

/// A count this deep takes a few milliseconds, and is not interrupted.
const UNBROKEN_PERFT_DEPTH: u8 = 3;

/// Sends the count under each move, and returns the last line.
pub fn run(state: &mut SessionState, depth: u8, signals: &Signals) -> String {
    let total = |leaves: u64| format!("Nodes searched: {leaves}");
    let Some(position) = state.engine.game().map(|game| *game.position()) else {
        state.note(NO_POSITION);
        return total(0);
    };
    let Some(below) = depth.checked_sub(1) else { return total(1) };
    let mut leaves = 0;
    for mv in position.legal_moves() {
        let Some(count) = count_leaves(&position.after(mv), below, signals) else {
            state.note("stopped; only the moves above are counted");
            break;
        };
        state.output.send(&format!("{}: {count}", mv.to_text(state.style.ranks)));
        leaves += count;
    }
    total(leaves)
}

/// None if it is stopped.
fn count_leaves(position: &Position, depth: u8, signals: &Signals) -> Option<u64> {
    if depth <= UNBROKEN_PERFT_DEPTH {
        return Some(perft(position, depth));
    }
    if signals.is_stopped() {
        return None;
    }
    let moves = position.legal_moves().into_iter();
    moves.map(|mv| count_leaves(&position.after(mv), depth - 1, signals)).sum()
}
