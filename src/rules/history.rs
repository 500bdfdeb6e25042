//! Every position of a game in order, indexed so that a repetition is found at once.

use super::Reason;
use super::move_limit::LimitCount;
use crate::board::{Move, Position};

/// Positions are chained by the low bits of their keys, so a long game costs no more to look
/// through than a short one.
const CHAINS: usize = 1 << 12;

/// A ply plus one, so that zero can stand for none.
type Link = u32;

/// A position with what the referee knows about how it arose.
#[derive(Clone, Copy, Debug)]
pub(super) struct HistoryEntry {
    pub position: Position,
    /// The move that led here; none at the start and after a pass.
    pub arrival: Option<Move>,
    pub count: LimitCount,
    pub lenient: LenientState,
    /// The latest earlier entry in the same chain.
    chained: Link,
    /// The latest earlier occurrence of the same position.
    pub repeats: Link,
    /// The ply of the latest pass, before which nothing can be repeated.
    pub horizon: u32,
}

/// What the lenient rules know about the move that led to a position.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LenientState {
    /// Whether it chased; worked out only when a count could depend on it.
    pub chases: Option<bool>,
    /// The rule by which the mover has lost with it.
    pub forfeit: Option<Reason>,
}

#[derive(Clone, Debug)]
pub(super) struct History {
    /// The start comes first, and is never removed.
    pub entries: Vec<HistoryEntry>,
    chains: Box<[Link; CHAINS]>,
}

impl History {
    pub fn new(start: Position) -> Self {
        let entry = HistoryEntry {
            position: start,
            arrival: None,
            count: LimitCount::starting_at(&start),
            lenient: LenientState::default(),
            chained: 0,
            repeats: 0,
            horizon: 0,
        };
        let mut history = Self { entries: vec![entry], chains: Box::new([0; CHAINS]) };
        history.link_last();
        history
    }

    #[inline]
    pub fn plies(&self) -> usize {
        self.entries.len() - 1
    }

    /// Removes the last entry, and returns the move that led to it.
    #[inline]
    pub fn pop(&mut self) -> Option<Move> {
        let [_, .., last] = self.entries.as_slice() else { return None };
        let arrival = last.arrival;
        self.chains[last.position.key() as usize % CHAINS] = last.chained;
        self.entries.truncate(self.plies());
        arrival
    }

    /// Appends a copy of the last entry, to be changed in place.
    #[inline]
    pub fn repeat_last(&mut self) -> &mut HistoryEntry {
        let last = self.plies();
        self.entries.extend_from_within(last..last + 1);
        &mut self.entries[last + 1]
    }

    /// Finds where the last position stood before.
    #[inline]
    pub fn link_last(&mut self) {
        let ply = self.plies();
        let last = &self.entries[ply];
        let key = last.position.key();
        let chained = std::mem::replace(&mut self.chains[key as usize % CHAINS], ply as Link + 1);

        let last_capture = (ply as u32).saturating_sub(last.position.plies_since_capture().into());
        let oldest = last.horizon.max(last_capture);
        let mut link = chained;
        while link > oldest && self.entries[link as usize - 1].position.key() != key {
            link = self.entries[link as usize - 1].chained;
        }
        let last = &mut self.entries[ply];
        last.chained = chained;
        last.repeats = if link > oldest { link } else { 0 };
    }
}
