//! What a composer asks of a problem: whether its own solution holds, and whether there are others.

use std::collections::HashMap;

use super::tree::{add_answers, defence_tree};
use super::{Problem, Solution, Solver, Status, TreeWords};
use crate::board::Move;
use crate::record::Record;
use crate::rules::Game;
use crate::search::{Limits, Signals};

/// What is proved of a line that is given as the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineVerdict {
    /// Each move of the attacker keeps a forced mate, and the last one gives it.
    Mates,
    /// The same, but the line stops before the mate.
    Unfinished,
    /// There is proved to be no mate after the move at this index.
    Refuted(usize),
    /// No mate was found after the move at this index.
    Unproved(usize),
}

/// Other moves that mate at least as fast as a line's move at `ply`.
pub struct Dual {
    pub ply: usize,
    pub moves: Vec<Move>,
}

pub struct Audit<'a> {
    pub solver: &'a mut Solver,
    pub problem: &'a Problem<'a>,
    pub signals: &'a Signals,
    /// The limits for one of so many questions.
    pub limits: &'a dyn Fn(usize) -> Limits,
}

impl Audit<'_> {
    pub fn verdict(&mut self, line: &[Move], solution: &Solution) -> LineVerdict {
        let (limits, mut game) = ((self.limits)(1), self.problem.game.clone());
        for (ply, &mv) in line.iter().enumerate() {
            let status = match solution.status() {
                Status::Mate if ply % 2 == 1 || solution.line.starts_with(&line[..=ply]) => {
                    Status::Mate
                }
                Status::Mate => self.after(&game, mv, limits).status(),
                other => other,
            };
            match status {
                Status::Mate => game.push(mv),
                Status::NoMate => return LineVerdict::Refuted(ply),
                Status::Unknown => return LineVerdict::Unproved(ply),
            }
        }
        let is_mate = line.len() % 2 == 1 && !game.position().has_legal_move();
        if is_mate { LineVerdict::Mates } else { LineVerdict::Unfinished }
    }

    /// Every defence along a `line` that keeps the mate at each move, with that line as the main one.
    pub fn tree(&mut self, line: &[Move], words: &TreeWords) -> Record {
        /// A shorter mate makes a smaller tree.
        const NODES_AFTER_MATE: u64 = 1_000_000;
        let (mut answers, mut game) = (HashMap::new(), self.problem.game.clone());
        for moves in line.chunks(2) {
            let problem = Problem {
                only: Some(&moves[..1]),
                limits: (self.limits)(1),
                nodes_after_mate: NODES_AFTER_MATE,
                ..Problem::new(&game)
            };
            let solution = self.solver.solve(&problem, self.signals);
            if solution.moves().is_some() {
                let tree = self.solver.tree(&problem, &solution, words, self.signals);
                add_answers(&tree, &mut answers);
            }
            moves.iter().for_each(|&mv| game.push(mv));
        }
        let start = self.problem.game.position();
        defence_tree(start, line, words, |_, at, _| Some((*answers.get(&at.key())?, 0)))
    }

    /// At each turn of the attacker, the first included. Also tells whether there are surely no more.
    pub fn duals(&mut self, line: &[Move]) -> (Vec<Dual>, bool) {
        let (mut duals, mut are_all, mut game) = (Vec::new(), true, self.problem.game.clone());
        for (ply, &mv) in line.iter().enumerate() {
            if ply % 2 == 0 {
                let limits = (self.limits)(line.len().div_ceil(2));
                let problem = Problem { game: &game, wants_keys: true, limits, ..*self.problem };
                let solution = self.solver.solve(&problem, self.signals);
                are_all &= solution.keys_among == Some(problem.scope);
                let moves: Vec<_> = solution.keys().into_iter().filter(|&key| key != mv).collect();
                duals.extend((!moves.is_empty()).then_some(Dual { ply, moves }));
            }
            game.push(mv);
        }
        (duals, are_all)
    }

    /// The mating lines of the first moves other than `known`, however slow, the fastest first.
    pub fn cooks(&mut self, known: &[Move]) -> Vec<Vec<Move>> {
        let game = self.problem.game;
        let mut moves = game.position().legal_moves();
        moves.retain(|mv| !known.contains(mv));
        let line = |&mv: &Move| {
            let limits = (self.limits)(moves.len());
            let problem = Problem { only: Some(&[mv]), wants_keys: false, limits, ..*self.problem };
            Some(self.solver.solve(&problem, self.signals).line).filter(|line| !line.is_empty())
        };
        let mut cooks: Vec<_> = moves.iter().filter_map(line).collect();
        cooks.sort_by_key(Vec::len);
        cooks
    }

    fn after(&mut self, game: &Game, mv: Move, limits: Limits) -> Solution {
        let problem =
            Problem { only: Some(&[mv]), limits, nodes_after_mate: 0, ..Problem::new(game) };
        self.solver.solve(&problem, self.signals)
    }
}
