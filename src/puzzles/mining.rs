//! Goes through a game for the puzzles that are wanted.

use std::ops::{AddAssign, RangeInclusive};
use std::sync::Arc;

use super::mates::Mates;
use super::tactics::Tactics;
use super::{Goal, Puzzle, endings};
use crate::board::Color;
use crate::mate::{Length, Prover};
use crate::nnue::Network;
use crate::record::Record;
use crate::rules::{Game, Rules};
use crate::search::{HashError, Searcher, Signals};
use crate::tables::Tables;

const SEARCH_MEBIBYTES: usize = 1;
const DEEP_SEARCH_MEBIBYTES: usize = 8;
const PROVER_MEBIBYTES: usize = 16;

#[derive(Clone)]
pub struct Wanted {
    pub goals: Vec<Goal>,
    pub mate_lengths: RangeInclusive<Length>,
    /// Whether to keep only the puzzles that the player did not solve.
    pub only_missed: bool,
    pub rules: Rules,
}

pub struct Found {
    pub puzzle: Puzzle,
    /// The plies of its game that were played before it.
    pub ply: usize,
}

/// How many positions went in, and how many passed each filter for mates.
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
    deep_searcher: Searcher,
    prover: Prover,
    wanted: &'a Wanted,
    signals: &'a Signals,
}

impl<'a> Miner<'a> {
    /// The size of its hash tables.
    pub const MEBIBYTES: usize = SEARCH_MEBIBYTES + DEEP_SEARCH_MEBIBYTES + PROVER_MEBIBYTES;

    pub fn new(
        wanted: &'a Wanted,
        tables: &Arc<Tables>,
        signals: &'a Signals,
    ) -> Result<Self, HashError> {
        let searcher = Searcher::new(Network::embedded(), SEARCH_MEBIBYTES)?;
        let mut deep_searcher = Searcher::new(Network::embedded(), DEEP_SEARCH_MEBIBYTES)?;
        deep_searcher.set_tables(Arc::clone(tables));
        Ok(Self {
            searcher,
            deep_searcher,
            prover: Prover::new(PROVER_MEBIBYTES)?,
            wanted,
            signals,
        })
    }

    /// The puzzles for `sides` in a game's main line. Each stands by itself, without the moves that led
    /// to it, and none lies within the solution of an earlier one.
    pub fn mine(&mut self, record: &Record, sides: &[Color]) -> (Vec<Found>, FilterCounts) {
        let Self { searcher, deep_searcher, prover, wanted, signals } = self;
        let wants = |goals: &[Goal]| goals.iter().any(|goal| wanted.goals.contains(goal));
        let later = record.main_line().map(|(_, at)| *at.position());
        let positions: Vec<_> = std::iter::once(*record.start()).chain(later).collect();
        let played: Vec<_> = record.moves().collect();
        let mut mates = Mates {
            searcher,
            prover,
            lengths: wanted.mate_lengths.clone(),
            rules: wanted.rules,
            signals,
        };
        let candidates =
            if wants(&[Goal::Mate]) { mates.candidates(&positions) } else { Vec::new() };
        deep_searcher.forget();

        let mut passed =
            FilterCounts { positions: positions.len() as u64, ..FilterCounts::default() };
        let (mut found, mut covered) = (Vec::new(), Vec::new());
        for (ply, &position) in positions.iter().enumerate() {
            if covered.contains(&position.key()) || !sides.contains(&position.turn()) {
                continue;
            }
            let was_missed = |mv| played.get(ply).is_some_and(|&played| played != mv);
            let mate =
                candidates.contains(&ply).then(|| mates.puzzle(position, &mut passed)).flatten();
            let other = || {
                let game = Game::new(position, wanted.rules);
                game.outcome().is_none().then_some(())?;
                if deep_searcher.tables().probe(&game).is_some() {
                    return endings::only_move(&game, deep_searcher.tables());
                }
                let mut tactics = Tactics { searcher: deep_searcher, signals };
                wants(&[Goal::Material, Goal::Win, Goal::Save])
                    .then(|| tactics.only_move(&game, was_missed))?
            };
            let puzzle = if wanted.goals == [Goal::Mate] { mate } else { mate.or_else(other) };
            let is_wanted =
                |it: &Puzzle| wants(&[it.goal]) && (!wanted.only_missed || was_missed(it.line[0]));
            if let Some(puzzle) = puzzle.filter(is_wanted) {
                covered.extend(puzzle.line.iter().scan(position, |at, &mv| {
                    at.play(mv);
                    Some(at.key())
                }));
                found.push(Found { puzzle, ply });
            }
        }
        (found, passed)
    }
}
