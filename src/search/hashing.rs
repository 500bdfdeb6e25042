//! What a node takes from the hash table and what it may put there.
//!
//! The table holds facts about positions, but a ruling can be a fact about the path. So a
//! position that has stood before has a key of its own, and a draw or a win by rule that rests on
//! moves above a node is not stored as that node's score.

use super::Bound;
use super::params::HASH_LIMIT_GUARD;
use super::score::{self, DRAW, MATE, Value};
use super::table::Entry;
use super::worker::Worker;
use crate::rules::Game;

/// Any number with many bits set would do.
const REPEATED: u64 = 0xA5C3_96E1_5B7D_2F49;

#[inline]
pub fn key_of(game: &Game) -> u64 {
    game.position().key() ^ if game.is_repeated() { REPEATED } else { 0 }
}

impl Worker<'_> {
    /// The entry of the current position, its score measured from the root.
    #[inline]
    pub(super) fn probe(&self) -> Entry {
        let Some(mut entry) = self.table.probe(key_of(&self.game)) else { return Entry::default() };
        let plies_left = self.game.plies_to_move_limit();
        let outlasts_limit =
            score::is_mate(entry.value) && MATE.abs_diff(entry.value.abs()) > plies_left;
        if outlasts_limit || plies_left <= HASH_LIMIT_GUARD as u32 {
            entry.bound = None;
        }
        entry.value = score::shifted(entry.value, -(self.ply as i32));
        entry
    }

    /// Stores what the search of the current position found, its score measured from the root.
    #[inline]
    pub(super) fn store(&self, mut entry: Entry) {
        let is_ruled =
            entry.value == DRAW || score::is_decisive(entry.value) && !score::is_mate(entry.value);
        if is_ruled && self.frame().rests_on < self.game.plies() {
            entry.bound = None;
        }
        entry.value = score::shifted(entry.value, self.ply as i32);
        self.table.store(key_of(&self.game), entry);
    }
}

impl Bound {
    /// What a search with the window from `alpha` to `beta` has shown by returning `value`.
    #[inline]
    pub(super) fn of(value: Value, alpha: Value, beta: Value) -> Self {
        if value >= beta {
            Self::Lower
        } else if value > alpha {
            Self::Exact
        } else {
            Self::Upper
        }
    }
}
