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

/// The moves that a game has been counted for in its variations alone.
pub(crate) struct CountedVariations(Vec<Slot>);

/// The moves of `sides` in the first `plies` of every line, each with its mover and whether it is in the main line.
fn moves_of(record: &Record, plies: usize, sides: &[Color]) -> HashMap<(Slot, Color), bool> {
    let (mut moves, mut waiting) = (HashMap::<_, bool>::new(), vec![record.root()]);
    while let Some(at) = waiting.pop() {
        let mover = at.position().turn();
        for (mv, next) in record.children(at).filter(|(_, next)| next.ply() <= plies) {
            waiting.push(next);
            if sides.contains(&mover) {
                *moves.entry((slot(at.position(), mv), mover)).or_default() |= next.nesting() == 0;
            }
        }
    }
    moves
}

impl Builder {
    /// Counts the moves of `sides` in the first `plies` of every line of a game, each once.
    pub fn add_game(
        &mut self,
        record: &Record,
        plies: usize,
        sides: &[Color],
    ) -> CountedVariations {
        let mut variations = Vec::new();
        for ((slot, mover), is_played) in moves_of(record, plies, sides) {
            // A variation has no share in the result.
            self.results(slot, mover).add(if is_played {
                record.result
            } else {
                GameResult::Unknown
            });
            variations.extend((!is_played).then_some(slot));
        }
        CountedVariations(variations)
    }

    /// Of another copy of a game, counts only the variations that are new.
    pub fn add_copy(
        &mut self,
        record: &Record,
        plies: usize,
        sides: &[Color],
        counted: &mut CountedVariations,
    ) {
        let known: HashSet<_> = counted.0.iter().copied().collect();
        for ((slot, mover), is_played) in moves_of(record, plies, sides) {
            if !is_played && !known.contains(&slot) {
                self.results(slot, mover).add(GameResult::Unknown);
                counted.0.push(slot);
            }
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
