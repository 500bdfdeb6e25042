//! Finds mate puzzles in games, through three filters of which the cheapest comes first.

use std::ops::RangeInclusive;

use super::{FilterCounts, Goal, Puzzle};
use crate::board::{Move, Position};
use crate::mate::{Length, Problem, Prover, Scope, Solution, winning_moves};
use crate::rules::{Game, Rules};
use crate::search::{Limits, Request, Searcher, Signals};

/// The nodes of the first filter. A mate is likelier at a game's end, and before another mate.
const SHORT_SEARCH: u64 = 400;
const LONG_SEARCH: u64 = 12_000;
/// The plies at a game's end that get the longer search.
const LAST_PLIES: usize = 2;
/// A brief search may see a mate this many moves longer than the shortest.
const EXTRA_MOVES: u32 = 2;
/// The nodes for one question to the solver.
const PROOF_NODES: u64 = 400_000;

pub(super) struct Mates<'a> {
    pub searcher: &'a mut Searcher,
    pub prover: &'a mut Prover,
    pub lengths: RangeInclusive<Length>,
    pub rules: Rules,
    pub signals: &'a Signals,
}

impl Mates<'_> {
    /// The mate that is the shortest of all, if it has one best move at every turn.
    pub fn puzzle(&mut self, position: Position, passed: &mut FilterCounts) -> Option<Puzzle> {
        passed.suspected += 1;
        let Solution { line, .. } = self.shortest_mate(position)?;
        passed.proved += 1;
        self.is_unique(position, &line).then_some(())?;
        passed.unique += 1;
        Some(Puzzle { position, goal: Goal::Mate, line })
    }

    /// The plies at which a brief search sees a mate. It goes backwards, so that its table knows
    /// what comes next.
    pub fn candidates(&mut self, positions: &[Position]) -> Vec<usize> {
        self.searcher.forget();
        let wanted =
            u32::from(*self.lengths.start())..=u32::from(*self.lengths.end()) + EXTRA_MOVES;
        let mut candidates = Vec::new();
        let mut mates_next = [false; 2];
        for (ply, position) in positions.iter().enumerate().rev() {
            let mates_next = &mut mates_next[position.turn().index()];
            let is_likely = *mates_next || ply + LAST_PLIES >= positions.len();
            let nodes = Some(if is_likely { LONG_SEARCH } else { SHORT_SEARCH });
            let request =
                Request { ignores_tables: true, ..Limits { nodes, ..Limits::default() }.into() };
            let report =
                self.searcher.search(&Game::new(*position, self.rules), &request, self.signals);
            let moves = report.lines.first().and_then(|line| winning_moves(line.score));
            *mates_next = moves.is_some();
            if moves.is_some_and(|moves| wanted.contains(&moves)) {
                candidates.push(ply);
            }
        }
        candidates.reverse();
        candidates
    }

    fn shortest_mate(&mut self, position: Position) -> Option<Solution> {
        let solution = self.solve(&Game::new(position, self.rules), *self.lengths.end(), false);
        let is_wanted = solution.moves().is_some_and(|moves| self.lengths.contains(&moves));
        (is_wanted && solution.shortest_among() == Some(Scope::All)).then_some(solution)
    }

    /// Whether no other move mates as fast at any turn of `line`. The last turns are the cheapest.
    fn is_unique(&mut self, position: Position, line: &[Move]) -> bool {
        (0..line.len()).step_by(2).rev().all(|ply| {
            let mut game = Game::new(position, self.rules);
            line[..ply].iter().for_each(|&mv| game.push(mv));
            let moves = (line.len() - ply).div_ceil(2) as Length;
            let solution = self.solve(&game, moves, true);
            solution.moves() == Some(moves)
                && solution.keys_among == Some(Scope::All)
                && solution.keys() == [line[ply]]
        })
    }

    fn solve(&mut self, game: &Game, max_moves: Length, wants_keys: bool) -> Solution {
        let limits = Limits { nodes: Some(PROOF_NODES), ..Limits::default() };
        let problem = Problem { max_moves, wants_keys, limits, ..Problem::new(game) };
        self.prover.solve(&problem, None, self.signals, |_| {})
    }
}
