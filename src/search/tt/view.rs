//! A look into the hash table from outside the search.

use std::sync::Arc;

use super::{TranspositionTable, key_of};
use crate::board::{Move, Position};
use crate::rules::Game;
use crate::search::{Bound, Score};

/// Reads a searcher's hash table.
#[derive(Clone)]
pub struct TtView(pub(in crate::search) Arc<TranspositionTable>);

/// What the hash table holds about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probed {
    /// The best move found, which is legal.
    pub best: Option<Move>,
    /// The score, if one was stored.
    pub score: Option<(Score, Bound)>,
    /// The depth of the search that stored it.
    pub depth: u32,
}

impl TtView {
    /// What is stored about the current position of `game`.
    pub fn probe(&self, game: &Game) -> Option<Probed> {
        self.stored(key_of(game), game.position())
    }

    /// What is stored about `position` where it stands for the first time.
    pub fn probe_fresh(&self, position: &Position) -> Option<Probed> {
        self.stored(position.key(), position)
    }

    fn stored(&self, key: u64, position: &Position) -> Option<Probed> {
        let entry =
            self.0.access().probe(key).filter(|it| it.best.is_some() || it.bound.is_some())?;
        Some(Probed {
            best: entry.best.filter(|&mv| position.is_legal(mv)),
            score: entry.bound.map(|bound| (Score(entry.value), bound)),
            depth: entry.depth as u32,
        })
    }
}
