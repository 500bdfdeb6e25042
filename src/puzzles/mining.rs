//! Finds puzzles in games, through three filters of which the cheapest comes first.

use std::ops::{AddAssign, RangeInclusive};

use crate::board::{Move, Position};
use crate::mate::{Length, Problem, Prover, Scope, Solution, winning_moves};
use crate::nnue::Network;
use crate::record::Record;
use crate::rules::{Game, Rules};
use crate::search::{HashError, Limits, Searcher, Signals};

/// The nodes of the first filter. A mate is likelier at a game's end, and before another mate.
const SHORT_SEARCH: u64 = 400;
const LONG_SEARCH: u64 = 12_000;
/// The plies at a game's end that get the longer search.
const LAST_PLIES: usize = 2;
/// A brief search may see a mate this many moves longer than the shortest.
const EXTRA_MOVES: u32 = 2;
/// The nodes for one question to the solver.
const PROOF_NODES: u64 = 400_000;
const SEARCH_MEBIBYTES: usize = 1;
const PROVER_MEBIBYTES: usize = 16;

/// A position with a mate that is the shortest of all, and has one best move at every turn.
pub struct Puzzle {
    pub position: Position,
    /// The plies of its game that were played before it.
    pub ply: usize,
    pub moves: Length,
    pub line: Vec<Move>,
}

impl Puzzle {
    /// The same for a position, its mirror image, and both with the colours exchanged.
    pub fn identity(&self) -> u64 {
        let sides = [self.position, self.position.flipped()];
        sides.iter().flat_map(|it| [it.key(), it.mirrored().key()]).fold(u64::MAX, u64::min)
    }
}

/// How many positions went into the filters, and how many passed each.
#[derive(Clone, Copy, Default)]
pub struct FilterCounts {
    pub positions: u64,
    pub suspected: u64,
    pub proved: u64,
    pub unique: u64,
}

impl AddAssign for FilterCounts {
    fn add_assign(&mut self, other: Self) {
        self.positions += other.positions;
        self.suspected += other.suspected;
        self.proved += other.proved;
        self.unique += other.unique;
    }
}

pub struct Miner<'a> {
    searcher: Searcher,
    prover: Prover,
    lengths: RangeInclusive<Length>,
    rules: Rules,
    signals: &'a Signals,
}

impl<'a> Miner<'a> {
    /// The size of its tables.
    pub const MEBIBYTES: usize = SEARCH_MEBIBYTES + PROVER_MEBIBYTES;

    pub fn new(
        lengths: RangeInclusive<Length>,
        rules: Rules,
        signals: &'a Signals,
    ) -> Result<Self, HashError> {
        let searcher = Searcher::new(Network::embedded(), SEARCH_MEBIBYTES)?;
        Ok(Self { searcher, prover: Prover::new(PROVER_MEBIBYTES)?, lengths, rules, signals })
    }

    /// The puzzles of a game's main line. Each stands by itself, without the moves that led to it,
    /// and none lies within the solution of an earlier one.
    pub fn mine(&mut self, record: &Record) -> (Vec<Puzzle>, FilterCounts) {
        let later = record.main_line().map(|(_, at)| *at.position());
        let positions: Vec<_> = std::iter::once(*record.start()).chain(later).collect();
        let mut passed =
            FilterCounts { positions: positions.len() as u64, ..FilterCounts::default() };
        let (mut puzzles, mut covered) = (Vec::new(), Vec::new());
        for ply in self.candidates(&positions) {
            let position = positions[ply];
            if covered.contains(&position.key()) {
                continue;
            }
            passed.suspected += 1;
            let Some(Solution { line, .. }) = self.shortest_mate(position) else { continue };
            passed.proved += 1;
            if self.is_unique(position, &line) {
                passed.unique += 1;
                covered.extend(line.iter().scan(position, |at, &mv| {
                    at.play(mv);
                    Some(at.key())
                }));
                puzzles.push(Puzzle {
                    position,
                    ply,
                    moves: line.len().div_ceil(2) as Length,
                    line,
                });
            }
        }
        (puzzles, passed)
    }

    /// The plies at which a brief search sees a mate. It goes backwards, so that its table knows
    /// what comes next.
    fn candidates(&mut self, positions: &[Position]) -> Vec<usize> {
        self.searcher.forget();
        let wanted =
            u32::from(*self.lengths.start())..=u32::from(*self.lengths.end()) + EXTRA_MOVES;
        let mut candidates = Vec::new();
        let mut mates_next = [false; 2];
        for (ply, position) in positions.iter().enumerate().rev() {
            let mates_next = &mut mates_next[position.turn().index()];
            let is_likely = *mates_next || ply + LAST_PLIES >= positions.len();
            let nodes = Some(if is_likely { LONG_SEARCH } else { SHORT_SEARCH });
            let request = Limits { nodes, ..Limits::default() }.into();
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
