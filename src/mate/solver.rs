//! The mate solver: the prover, with a search of its own as its guide.

use std::fmt;
use std::sync::Arc;

use super::search_guide::SearchGuide;
use super::{Flaw, MAX_LENGTH, Problem, Prover, Solution, TreeWords, Win};
use crate::nnue::Network;
use crate::record::Record;
use crate::search::{HashError, Searcher, Signals};
use crate::tables::{Probe, TableResult, Tables};

/// The guide's hash table gets one part in so many of the memory.
const GUIDE_PARTS: usize = 5;

/// Proves that the side to move mates, or that it does not within a number of moves.
///
/// ```
/// use chuhe::mate::{Problem, Scope, Solver, Status};
/// use chuhe::rules::{Game, Rules};
/// use chuhe::search::{Limits, Signals};
///
/// let game = Game::new("4k4/9/9/9/9/9/9/9/9/RR1K5 w".parse()?, Rules::default());
/// let mut problem = Problem::new(&game);
/// problem.limits = Limits::nodes(1_000_000);
///
/// let mut solver = Solver::new(16)?;
/// let solution = solver.solve(&problem, &Signals::new());
/// assert_eq!((solution.status(), solution.moves()), (Status::Mate, Some(2)));
/// assert_eq!(solution.shortest_among(), Some(Scope::All));
/// solver.verify(&problem, &solution, &Signals::new())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    prover: Prover,
    searcher: Searcher,
}

impl Solver {
    /// A solver whose tables take so many mebibytes together, and at least two.
    pub fn new(mebibytes: usize) -> Result<Self, HashError> {
        let for_guide = (mebibytes / GUIDE_PARTS).max(1);
        let prover = Prover::new(mebibytes.saturating_sub(for_guide))?;
        Ok(Self { prover, searcher: Searcher::new(Network::embedded(), for_guide)? })
    }

    /// Changes the endgame tables, which at first are the built-in ones. They prove that there is no mate.
    pub fn set_tables(&mut self, tables: impl Into<Arc<Tables>>) {
        self.searcher.set_tables(tables);
    }

    pub(crate) fn set_guide_threads(&mut self, threads: usize) {
        self.searcher.set_threads(threads);
    }

    /// Works until nothing is left to prove, or a limit or a signal ends it. Nothing is carried
    /// over from earlier problems, so their order changes no answer.
    pub fn solve(&mut self, problem: &Problem, signals: &Signals) -> Solution {
        self.solve_with(problem, signals, |_| {})
    }

    /// Like [`solve`](Self::solve), and tells `listener` now and then what is proved so far.
    pub fn solve_with(
        &mut self,
        problem: &Problem,
        signals: &Signals,
        listener: impl FnMut(&Solution),
    ) -> Solution {
        let probe = self.searcher.tables().probe(problem.game);
        let table_result = probe.as_ref().and_then(Probe::sure_result);
        if probe.is_some_and(|it| it.value.result != TableResult::Win) {
            return Solution { table_result, least: [MAX_LENGTH + 1; 2], ..Solution::new(problem) };
        }
        self.searcher.forget();
        let mut guide = SearchGuide::new(&mut self.searcher, problem, signals);
        Solution { table_result, ..self.prover.solve(problem, Some(&mut guide), signals, listener) }
    }

    /// See [`Prover::prove_win`]. It forgets the latest solution.
    pub(crate) fn prove_win(&mut self, problem: &Problem, signals: &Signals) -> Option<Win> {
        self.searcher.forget();
        let mut guide = SearchGuide::new(&mut self.searcher, problem, signals);
        self.prover.prove_win(problem, &mut guide, signals)
    }

    /// See [`Prover::tree`].
    pub(crate) fn tree(
        &mut self,
        problem: &Problem,
        solution: &Solution,
        words: &TreeWords,
        signals: &Signals,
    ) -> Record {
        self.prover.tree(problem, solution, words, signals)
    }

    /// Replays the mates of the latest `solution` against every defence, with code that is
    /// separate from the searches. Returns the number of moves played.
    pub fn verify(
        &mut self,
        problem: &Problem,
        solution: &Solution,
        signals: &Signals,
    ) -> Result<u64, Flaw> {
        self.prover.verify(problem, solution, signals)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
