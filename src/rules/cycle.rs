//! The moves between two occurrences of a position.

use super::game::Entry;
use crate::board::{Color, Move, Position};

/// A run of moves that ends in the position in which it began.
pub(super) struct Cycle<'a> {
    entries: &'a [Entry],
}

/// One move with the positions around it.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub before: &'a Position,
    pub mv: Move,
    pub after: &'a Position,
}

impl<'a> Cycle<'a> {
    pub fn new(entries: &'a [Entry]) -> Self {
        Self { entries }
    }

    pub fn steps(&self) -> impl Iterator<Item = Step<'a>> {
        self.entries.windows(2).filter_map(|pair| {
            Some(Step { before: &pair[0].position, mv: pair[1].arrival?, after: &pair[1].position })
        })
    }

    pub fn steps_of(&self, color: Color) -> impl Iterator<Item = Step<'a>> {
        self.steps().filter(move |step| step.before.turn() == color)
    }
}
