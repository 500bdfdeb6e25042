//! What the solver is asked, and what it answers.

use super::length::{Length, Scope};
use super::line::length_of;
use crate::board::Move;
use crate::rules::Game;
use crate::search::Limits;
use crate::tables::TableResult;

/// The longest mate that is looked for.
pub const MAX_LENGTH: Length = 100;

/// Whether the side to move in a game can force mate. Start from [`new`](Self::new), and change
/// the fields.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Problem<'a> {
    /// The position, with the history and the rules that may end the game first.
    pub game: &'a Game,
    /// The moves that the attacker may use.
    pub scope: Scope,
    /// The most moves that the attacker may take. More than 100 count as 100.
    pub max_moves: u8,
    /// The first moves to choose among, if not all.
    pub(crate) only: Option<&'a [Move]>,
    /// Whether to look for every first move that mates as fast.
    pub wants_keys: bool,
    /// Only the nodes and the times count.
    pub limits: Limits,
    /// The nodes that may go into a shorter mate and the keys, once there is a mate.
    pub(crate) nodes_after_mate: u64,
}

impl<'a> Problem<'a> {
    /// Asks for the shortest mate of any kind, however long that takes.
    pub fn new(game: &'a Game) -> Self {
        Self {
            game,
            scope: Scope::All,
            max_moves: MAX_LENGTH,
            only: None,
            wants_keys: false,
            limits: Limits::default(),
            nodes_after_mate: u64::MAX,
        }
    }
}

/// The answer to a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// There is a mate against every defence.
    Mate,
    /// There is none in the problem's scope and length.
    NoMate,
    /// A limit or a signal came before either was proved.
    Unknown,
}

/// What has been proved about a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The best mate, against the longest defence that its proof knows; empty if there is none.
    pub line: Vec<Move>,
    /// The moves that its proof uses.
    pub(crate) scope: Scope,
    /// The lines of other first moves that mate as fast.
    pub(crate) other_keys: Vec<Vec<Move>>,
    /// The moves among which no further first move mates as fast, if that was asked and proved.
    pub keys_among: Option<Scope>,
    /// The moves that the searches made.
    pub nodes: u64,
    /// The result by the endgame tables, if they know it and the move limit cannot come first.
    pub table_result: Option<TableResult>,
    /// The problem's scope and length.
    pub(crate) asked_scope: Scope,
    pub(crate) asked_length: Length,
    /// By scope, the fewest moves that a mate could take.
    pub(super) least: [Length; 2],
}

impl Solution {
    pub(super) fn new(problem: &Problem) -> Self {
        Self {
            line: Vec::new(),
            scope: problem.scope,
            other_keys: Vec::new(),
            keys_among: None,
            nodes: 0,
            table_result: None,
            asked_scope: problem.scope,
            asked_length: problem.max_moves.min(MAX_LENGTH),
            least: [1; 2],
        }
    }

    /// Whether there is a mate.
    pub fn status(&self) -> Status {
        let (scope, max_moves) = (self.asked_scope, self.asked_length);
        match self.moves() {
            Some(_) => Status::Mate,
            None if self.no_mate_within(scope) >= max_moves => Status::NoMate,
            None => Status::Unknown,
        }
    }

    /// The length of the mate, in moves of the attacker.
    pub fn moves(&self) -> Option<u8> {
        (!self.line.is_empty()).then(|| length_of(&self.line))
    }

    /// The length up to which there is proved to be no mate in `scope`.
    pub fn no_mate_within(&self, scope: Scope) -> u8 {
        (self.least[scope.index()] - 1).min(self.asked_length)
    }

    /// The widest class of mates to which this one belongs, and in which none is shorter.
    pub fn shortest_among(&self) -> Option<Scope> {
        let moves = self.moves()?;
        [Scope::All, self.scope].into_iter().find(|scope| self.least[scope.index()] >= moves)
    }

    /// The line of each first move that is known to mate as fast, the main line first.
    pub fn lines(&self) -> impl Iterator<Item = &[Move]> {
        std::iter::once(&self.line)
            .filter(|line| !line.is_empty())
            .chain(&self.other_keys)
            .map(Vec::as_slice)
    }

    /// The first moves of those lines.
    pub fn keys(&self) -> Vec<Move> {
        self.lines().map(|line| line[0]).collect()
    }

    /// The longest mate in `scope` that would be better than this one. Of two that are as long,
    /// more can be said about the one by checks.
    pub(super) fn longest_wanted(&self, scope: Scope) -> Length {
        let wins_tie_by_checks = scope == Scope::Checks && self.scope == Scope::All;
        let wins_tie_by_checks = wins_tie_by_checks && self.shortest_among().is_none();
        self.moves().map_or(self.asked_length, |moves| moves - Length::from(!wins_tie_by_checks))
    }

    /// Whether a better mate may yet exist in `scope`.
    pub(super) fn is_open(&self, scope: Scope) -> bool {
        self.least[scope.index()] <= self.longest_wanted(scope)
    }
}
