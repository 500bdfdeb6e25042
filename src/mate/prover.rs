//! The prover: the table, and the searches that fill it.

use super::checker::{Claim, Flaw};
use super::length::{NEVER, Scope};
use super::proof_search::ProofSearch;
use super::scheduler::Scheduler;
use super::table::ProofTable;
use super::tree::defence_tree;
use super::{Guide, Problem, Solution, TreeWords, Win, checker};
use crate::record::Record;
use crate::rules::RuleSet;
use crate::search::{HashError, Limits, Signals};

/// Proves mates, within a fixed amount of memory.
pub struct Prover {
    table: ProofTable,
}

impl Prover {
    pub fn new(mebibytes: usize) -> Result<Self, HashError> {
        Ok(Self { table: ProofTable::new(mebibytes)? })
    }

    #[cfg(test)]
    pub(super) fn with_tiny_table() -> Self {
        Self { table: ProofTable::tiny() }
    }

    #[cfg(test)]
    pub(super) fn thin_out(&mut self) {
        self.table.thin_out();
    }

    /// The thousandths of the table that are in use.
    pub fn fullness(&self) -> u32 {
        self.table.fullness()
    }

    /// Works until nothing is left to prove, or a limit or a signal ends it. `listener` hears of
    /// the state after each round but the last.
    pub fn solve(
        &mut self,
        problem: &Problem,
        guide: Option<&mut dyn Guide>,
        signals: &Signals,
        mut listener: impl FnMut(&Solution),
    ) -> Solution {
        self.table.clear();
        if problem.game.outcome().is_some() {
            return Solution { least: [NEVER; 2], ..Solution::new(problem) };
        }
        let mut search = ProofSearch::new(&mut self.table, problem, signals);
        search.guide = guide.map(|guide| guide as &mut dyn Guide);
        let mut scheduler = Scheduler::new(search, problem);
        while scheduler.round() {
            listener(&scheduler.solution);
        }
        scheduler.solution
    }

    /// A win that may rest on the ban on perpetual check, which the lenient rules do not have in this form.
    pub fn prove_win(
        &mut self,
        problem: &Problem,
        guide: &mut dyn Guide,
        signals: &Signals,
    ) -> Option<Win> {
        self.table.clear();
        let is_open =
            problem.game.outcome().is_none() && problem.game.rules().set != RuleSet::Lenient;
        let mut search = ProofSearch::new(&mut self.table, problem, signals);
        search.guide = Some(guide);
        is_open.then(|| search.prove_win())?
    }

    /// The latest `solution`, which must be a mate, against every defence.
    pub fn tree(
        &mut self,
        problem: &Problem,
        solution: &Solution,
        words: &TreeWords,
        signals: &Signals,
    ) -> Record {
        let problem = &Problem { limits: Limits::default(), ..*problem };
        let mut search = ProofSearch::new(&mut self.table, problem, signals);
        search.budget.grant(u64::MAX);
        search.scope = solution.scope;
        let root = search.root_for(solution.moves().unwrap_or_default());
        defence_tree(problem.game.position(), &solution.line, words, |path, _, left| {
            let node = search.walk(&root, path).ok()?;
            search.mating_move(&node, left).ok()?
        })
    }

    /// Has the checker replay the mates of the latest `solution`, and returns how many moves it
    /// played. The limits of `problem` do not apply.
    pub fn verify(
        &mut self,
        problem: &Problem,
        solution: &Solution,
        signals: &Signals,
    ) -> Result<u64, Flaw> {
        let problem = &Problem { limits: Limits::default(), ..*problem };
        let mut search = ProofSearch::new(&mut self.table, problem, signals);
        search.budget.grant(u64::MAX);
        let Some(moves) = solution.moves() else { return Ok(0) };
        let mut played = 0;
        for line in solution.lines() {
            // A rival key may need quiet moves where the main line does not.
            let is_main = line[0] == solution.line[0];
            search.scope = if is_main { solution.scope } else { problem.scope };
            let claim = Claim { key: line[0], moves, checks_only: search.scope == Scope::Checks };
            let root = search.root_for(moves);
            // What is proved after each of the attacker's moves on the path. The checker allows
            // more, and within that a lost part of the proof could be replaced by a way back.
            let mut bounds = vec![moves - 1];
            played += checker::check(problem.game, claim, |path, _| {
                bounds.truncate(path.len() / 2);
                let node = search.walk(&root, path).ok()?;
                let (mv, below) = search.mating_move(&node, *bounds.last()?).ok()??;
                bounds.push(below);
                Some(mv)
            })?;
        }
        Ok(played)
    }
}
