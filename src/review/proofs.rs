//! The prover's part in a review. A search prunes, so it may miss a mate, or a reason why a defence fails.

use crate::board::Move;
use crate::mate::{Problem, Scope, Solver};
use crate::rules::Game;
use crate::search::{HashError, Limits, Line, Score, Signals};

const MEBIBYTES: usize = 8;
/// Any position is tried for a mate by checks, with this share of the unit. Most have no check to try.
const GLANCE_DIVISOR: u64 = 4;
/// Where there is a sign of a mate, any move is tried, with so many units.
const THOROUGH_UNITS: u64 = 6;

#[derive(Clone, Copy)]
pub(super) enum Depth {
    Glance,
    Thorough,
}

pub(super) struct Proofs<'a> {
    solver: Solver,
    unit: u64,
    signals: &'a Signals,
}

impl<'a> Proofs<'a> {
    pub fn new(unit: u64, signals: &'a Signals) -> Result<Self, HashError> {
        Ok(Self { solver: Solver::new(MEBIBYTES)?, unit, signals })
    }

    /// The line with which the side to move mates, beginning with `first` if that is given.
    pub fn mate(&mut self, game: &Game, first: Option<Move>, depth: Depth) -> Option<Vec<Move>> {
        let (scope, nodes) = match depth {
            Depth::Glance => (Scope::Checks, self.unit / GLANCE_DIVISOR),
            Depth::Thorough => (Scope::All, self.unit.saturating_mul(THOROUGH_UNITS)),
        };
        let problem = Problem {
            scope,
            only: first.as_ref().map(std::slice::from_ref),
            limits: Limits::nodes(nodes),
            nodes_after_mate: self.unit,
            ..Problem::new(game)
        };
        Some(self.solver.solve(&problem, self.signals).line).filter(|line| !line.is_empty())
    }

    /// The line, from `mv` on, in which the side to move is mated after it.
    pub fn refutation(&mut self, game: &Game, mv: Move, depth: Depth) -> Option<Vec<Move>> {
        let mut after = game.clone();
        after.push(mv);
        Some([mv].into_iter().chain(self.mate(&after, None, depth)?).collect())
    }
}

/// A line that ends in mate, in the place of one that a search gave. A faster mate of the search stays.
pub(super) fn proved(moves: Vec<Move>, searched: &Line) -> Line {
    let (mating, wins) = (Score::mating(moves.len() as u32), moves.len() % 2 == 1);
    if mating <= if wins { searched.score } else { -searched.score } {
        return searched.clone();
    }
    let score = if wins { mating } else { -mating };
    Line::new(moves, score, searched.depth)
}
