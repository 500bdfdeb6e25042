//! Counts the moves of games, to make a book of them.

use std::collections::{HashMap, HashSet};

use super::entry::SymmetricKey;
use super::{Book, BookMove, Results, file};
use crate::board::{Color, Move, Position};
use crate::record::{GameResult, Record};

/// A symmetric key, and a move as it is stored.
type Slot = (u64, Move);

fn slot(position: &Position, mv: Move) -> Slot {
    let symmetric = SymmetricKey::of(position);
    (symmetric.key, symmetric.turn(mv))
}

/// A book in the making.
#[derive(Clone, Default)]
pub(crate) struct Builder(HashMap<Slot, (Color, Results)>);

impl Builder {
    /// Counts the moves of `sides` in the first `plies` of every line of a game, each once.
    pub fn add_game(&mut self, record: &Record, plies: usize, sides: &[Color]) {
        let mut seen: HashMap<_, GameResult> = HashMap::new();
        let mut waiting = vec![record.root()];
        while let Some(at) = waiting.pop() {
            let mover = at.position().turn();
            for (mv, next) in record.children(at).filter(|(_, next)| next.ply() <= plies) {
                waiting.push(next);
                if !sides.contains(&mover) {
                    continue;
                }
                let counted = seen.entry((slot(at.position(), mv), mover)).or_default();
                // A variation has no share in the result.
                if next.nesting() == 0 {
                    *counted = record.result;
                }
            }
        }
        for ((slot, mover), result) in seen {
            self.results(slot, mover).add(result);
        }
    }

    /// Adds the move if it is new, with no games.
    pub(super) fn entry(&mut self, position: &Position, mv: Move) -> &mut Results {
        self.results(slot(position, mv), position.turn())
    }

    pub(super) fn remove(&mut self, position: &Position, mv: Move) {
        self.0.remove(&slot(position, mv));
    }

    /// Leaves out the moves that were played in fewer games than this.
    pub fn require_games(&mut self, least: u64) {
        self.0.retain(|_, (_, results)| results.games() >= least);
    }

    pub fn move_count(&self) -> usize {
        self.0.len()
    }

    /// The positions that have a move.
    pub fn position_count(&self) -> usize {
        self.0.keys().map(|&(key, _)| key).collect::<HashSet<_>>().len()
    }

    /// The book as a file. The same games give the same bytes, in whatever order they came.
    pub fn to_bytes(&self) -> Vec<u8> {
        let entry = |(&(key, mv), &(mover, results)): (&Slot, &(Color, Results))| {
            (key, BookMove { mv, weight: results.weight(mover), results })
        };
        file::write(self.0.iter().map(entry).collect())
    }

    pub(super) fn to_book(&self) -> Book {
        Book::from_bytes(self.to_bytes()).expect("a book reads as it was written")
    }

    fn results(&mut self, slot: Slot, mover: Color) -> &mut Results {
        &mut self.0.entry(slot).or_insert((mover, Results::default())).1
    }
}
