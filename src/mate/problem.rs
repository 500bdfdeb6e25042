//! What the solver is asked, and what it answers.

use super::length::{Length, Scope};
use super::line::length_of;
use crate::board::Move;
use crate::limits::Limits;
use crate::rules::Game;

/// The longest mate that is looked for.
pub const MAX_LENGTH: Length = 100;

/// Whether the side to move in a game can force mate.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub game: &'a Game,
    pub scope: Scope,
    /// No more than [`MAX_LENGTH`].
    pub max_moves: Length,
    /// The first moves to choose among, if not all.
    pub only: Option<&'a [Move]>,
    /// Whether to look for every first move that mates as fast.
    pub wants_keys: bool,
    /// Only the nodes and the times count.
    pub limits: Limits,
    /// The nodes that may go into a shorter mate and the keys, once there is a mate.
    pub afterthought: u64,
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
            afterthought: u64::MAX,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Mate,
    /// There is none in the problem's scope and length.
    NoMate,
    Unknown,
}

/// What has been proved about a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The best mate, against the longest defence that its proof knows; empty if there is none.
    pub line: Vec<Move>,
    /// The moves that its proof uses.
    pub scope: Scope,
    /// The lines of other first moves that mate as fast.
    pub rivals: Vec<Vec<Move>>,
    /// The moves among which no further key exists.
    pub keys_among: Option<Scope>,
    pub nodes: u64,
    /// The problem's scope and length.
    pub asked_scope: Scope,
    pub asked_length: Length,
    /// By scope, the fewest moves that a mate could take.
    pub(super) least: [Length; 2],
}

impl Solution {
    pub(super) fn new(problem: &Problem) -> Self {
        Self {
            line: Vec::new(),
            scope: problem.scope,
            rivals: Vec::new(),
            keys_among: None,
            nodes: 0,
            asked_scope: problem.scope,
            asked_length: problem.max_moves.min(MAX_LENGTH),
            least: [1; 2],
        }
    }

    pub fn status(&self) -> Status {
        let (scope, max_moves) = (self.asked_scope, self.asked_length);
        match self.moves() {
            Some(_) => Status::Mate,
            None if self.no_mate_within(scope) >= max_moves => Status::NoMate,
            None => Status::Unknown,
        }
    }

    /// The length of the mate.
    pub fn moves(&self) -> Option<Length> {
        (!self.line.is_empty()).then(|| length_of(&self.line))
    }

    /// The length up to which there is proved to be no mate in `scope`.
    pub fn no_mate_within(&self, scope: Scope) -> Length {
        (self.least[scope.index()] - 1).min(self.asked_length)
    }

    /// The widest class of mates to which this one belongs, and in which none is shorter.
    pub fn shortest_among(&self) -> Option<Scope> {
        let moves = self.moves()?;
        [Scope::All, self.scope].into_iter().find(|scope| self.least[scope.index()] >= moves)
    }

    /// The line of each first move that is known to mate as fast, the main line first.
    pub fn lines(&self) -> impl Iterator<Item = &Vec<Move>> {
        std::iter::once(&self.line).filter(|line| !line.is_empty()).chain(&self.rivals)
    }

    pub fn keys(&self) -> Vec<Move> {
        self.lines().map(|line| line[0]).collect()
    }

    /// The longest mate in `scope` that would be better than this one. Of two that are as long,
    /// more can be said about the one by checks.
    pub(super) fn ceiling(&self, scope: Scope) -> Length {
        let is_purer = scope == Scope::Checks && self.scope == Scope::All;
        let is_purer = is_purer && self.shortest_among().is_none();
        self.moves().map_or(self.asked_length, |moves| moves - Length::from(!is_purer))
    }

    /// Whether a better mate may yet exist in `scope`.
    pub(super) fn is_open(&self, scope: Scope) -> bool {
        self.least[scope.index()] <= self.ceiling(scope)
    }
}
