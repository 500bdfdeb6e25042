//! A game: its history, and the rules that judge it.

use thiserror::Error;

use super::chinese::Cache;
use super::cycle::Cycle;
use super::history::{History, HistoryEntry, LenientState};
use super::lenient::LenientLimit;
use super::{RuleSet, Rules};
use crate::board::{IllegalMove, Move, Position};

/// A starting position, the moves played from it, and the rules that judge them.
///
/// Play may go on past an [`outcome`](Self::outcome), as it does when a GUI has other rules.
///
/// ```
/// use chuhe::board::Position;
/// use chuhe::rules::{Game, Reason, Rules};
///
/// let mut game = Game::new(Position::start(), Rules::default());
/// for text in "h0g2 h9g7 g2h0 g7h9 h0g2 h9g7 g2h0 g7h9".split(' ') {
///     game.play(text.parse()?)?;
/// }
/// assert_eq!(game.outcome().unwrap().reason, Reason::Repetition);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    history: History,
    pub(super) cache: Cache,
}

/// Why a game did not take a move.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// The move breaks a law of movement.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The game already has [`Game::MAX_PLIES`] plies.
    #[error("a game may have at most {} plies", Game::MAX_PLIES)]
    TooLong,
}

impl Game {
    /// The longest game that is accepted, which bounds memory.
    pub const MAX_PLIES: usize = 20_000;

    /// A game in which no move has been played yet.
    pub fn new(start: Position, rules: Rules) -> Self {
        Self { rules, history: History::new(start), cache: Cache::default() }
    }

    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Judges the same moves by other rules from now on.
    pub fn set_rules(&mut self, rules: Rules) {
        if rules != self.rules {
            let mut replay = Self::new(*self.position_at(0), rules);
            self.moves().for_each(|mv| replay.push(mv));
            *self = replay;
        }
    }

    /// The current position.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.last().position
    }

    /// The position after `ply` plies.
    ///
    /// # Panics
    ///
    /// If `ply` exceeds [`plies`](Self::plies).
    #[inline]
    pub fn position_at(&self, ply: usize) -> &Position {
        &self.history.entries[ply].position
    }

    /// The number of plies played.
    #[inline]
    pub fn plies(&self) -> usize {
        self.history.plies()
    }

    /// The moves played, in order.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> {
        self.history.entries.iter().filter_map(|entry| entry.arrival)
    }

    /// The plies that count towards the move limit so far.
    #[inline]
    pub fn counted_plies(&self) -> u16 {
        self.last().count.plies
    }

    /// Whether the current position has stood before.
    #[inline]
    pub(crate) fn is_repeated(&self) -> bool {
        self.last().repeats != 0
    }

    /// Whether any position since the last capture has stood before.
    pub(crate) fn has_repeated(&self) -> bool {
        let since_capture = usize::from(self.position().plies_since_capture());
        self.history.entries.iter().rev().take(since_capture).any(|entry| entry.repeats != 0)
    }

    /// The move that would go on round a cycle to a position that has stood twice already.
    #[inline]
    pub(crate) fn closing_move(&self) -> Option<Move> {
        let next = &self.history.entries[self.previous_occurrence(self.plies())? + 1];
        next.arrival.filter(|_| next.repeats != 0)
    }

    /// Plays `mv`, or leaves the game as it is and says why not.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.position().check_move(mv)?;
        if self.plies() >= Self::MAX_PLIES {
            return Err(MoveError::TooLong);
        }
        self.push(mv);
        Ok(())
    }

    /// Takes back the last move, if there is one, and returns it.
    #[inline]
    pub fn undo(&mut self) -> Option<Move> {
        self.history.pop()
    }

    /// Plays `mv`, which must be legal.
    #[inline(always)]
    pub(crate) fn push(&mut self, mv: Move) {
        debug_assert!(self.position().is_legal(mv));
        let set = self.rules.set;
        let entry = self.history.repeat_last();
        entry.position.play(mv);
        entry.count.advance(&entry.position, set);
        entry.arrival = Some(mv);
        self.history.link_last();
        if set == RuleSet::Lenient {
            LenientLimit::of(self.rules).judge_last(&mut self.history.entries);
        }
    }

    /// The search's null move. It leaves the count alone, and no repetition reaches across it.
    pub(crate) fn pass(&mut self) {
        let horizon = self.history.entries.len() as u32;
        let entry = self.history.repeat_last();
        entry.position.pass();
        entry.arrival = None;
        entry.lenient = LenientState::default();
        entry.horizon = horizon;
        self.history.link_last();
    }

    /// The ply at which the position of `ply` last stood before.
    #[inline]
    pub(super) fn previous_occurrence(&self, ply: usize) -> Option<usize> {
        (self.history.entries[ply].repeats as usize).checked_sub(1)
    }

    /// The moves from `ply` to the present.
    pub(super) fn cycle_since(&self, ply: usize) -> Cycle<'_> {
        Cycle::new(&self.history.entries[ply..])
    }

    pub(super) fn entries(&self) -> &[HistoryEntry] {
        &self.history.entries
    }

    #[inline]
    pub(super) fn last(&self) -> &HistoryEntry {
        self.history.entries.last().expect("a game keeps its start")
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::start(), Rules::default())
    }
}
