//! Shares the time among the searches, in rounds that grow longer, until one of them settles it.

use super::budget::Paused;
use super::keys::KeySearch;
use super::length::{Length, MateBound, Scope};
use super::proof_search::{Node, ProofSearch};
use super::{Problem, Solution};
use crate::board::Move;

/// The nodes of one share. Longer rounds would gain nothing, and delay the news.
const FIRST_SLICE: u64 = 1_000;
const LAST_SLICE: u64 = 5_000_000;

/// The shares of a round in which the attacker may make any move.
struct Shares {
    deepening: u64,
    dfpn: u64,
    guide: u64,
}

/// While the lengths that are ruled out are far from the longest that is wanted, and once they are
/// within so many moves of it.
const FAR: Shares = Shares { deepening: 1, dfpn: 8, guide: 4 };
const NEAR: Shares = Shares { deepening: 10, dfpn: 2, guide: 1 };
const NEAR_MOVES: Length = 3;
const CHECKS_SHARE: u64 = 4;
const KEYS_SHARE: u64 = 8;
/// Following advice and reading a line seldom use theirs up.
const ADVICE_SHARE: u64 = 16;
const LINE_SHARE: u64 = 32;

/// A proof-number search that fails twice is hardly misled by repetitions.
const MOST_FAILURES: u8 = 2;

pub struct Scheduler<'a> {
    pub solution: Solution,
    problem: &'a Problem<'a>,
    search: ProofSearch<'a>,
    /// The root from which the solution's mate was proved.
    root: Node,
    keys: KeySearch,
    /// The scope in which both sides' moves in the line are known to be the best.
    exact_in: Option<Scope>,
    /// By scope, the proof-number searches that have failed since the latest mate.
    failures: [u8; 2],
    slice: u64,
}

impl<'a> Scheduler<'a> {
    pub fn new(search: ProofSearch<'a>, problem: &'a Problem) -> Self {
        Self {
            solution: Solution::new(problem),
            problem,
            root: search.free_root(),
            search,
            keys: KeySearch::default(),
            exact_in: None,
            failures: [0; 2],
            slice: FIRST_SLICE,
        }
    }

    /// Returns whether another round is called for.
    pub fn round(&mut self) -> bool {
        self.turn(Scope::Checks, CHECKS_SHARE, Self::deepen);
        self.turn(Scope::Checks, CHECKS_SHARE, Self::dfpn);
        if self.problem.scope == Scope::All {
            let ruled_out = self.solution.no_mate_within(Scope::All);
            let is_near = self.solution.longest_wanted(Scope::All) <= ruled_out + NEAR_MOVES
                || self.failures[Scope::All.index()] == MOST_FAILURES;
            let shares = if is_near { NEAR } else { FAR };
            self.turn(Scope::All, shares.deepening, Self::deepen);
            self.turn(Scope::All, shares.guide, Self::run_guide);
            self.turn(Scope::All, shares.dfpn, Self::dfpn);
        }
        let _ = self.make_line_exact();
        if self.problem.wants_keys {
            self.find_keys();
        }
        self.solution.nodes = self.search.budget.nodes;
        self.slice = (self.slice + self.slice / 2).min(LAST_SLICE);
        !self.is_done() && !self.search.budget.is_exhausted()
    }

    fn is_done(&self) -> bool {
        let lacks_keys = self.problem.wants_keys
            && self.solution.moves().is_some()
            && self.solution.keys_among != Some(self.problem.scope);
        !self.solution.is_open(self.problem.scope)
            && self.exact_in == self.solution.shortest_among()
            && !lacks_keys
    }

    fn grant(&mut self, share: u64) {
        self.search.budget.grant(self.slice * share);
    }

    fn turn(&mut self, scope: Scope, share: u64, step: fn(&mut Self) -> Result<(), Paused>) {
        if self.solution.is_open(scope) && !self.search.budget.is_exhausted() {
            self.search.scope = scope;
            self.grant(share);
            // A search that pauses goes on from the table in the next round.
            let _ = step(self);
        }
    }

    fn find_keys(&mut self) {
        let nodes = self.slice * KEYS_SHARE;
        if let Some(shorter) = self.keys.advance(&mut self.search, &mut self.solution, nodes) {
            self.root = self.search.root_for(self.solution.moves().unwrap_or_default());
            self.adopt(shorter);
        }
    }

    /// Rules out one length after another, so that the first mate it meets is the shortest.
    fn deepen(&mut self) -> Result<(), Paused> {
        let scope = self.search.scope;
        while self.solution.is_open(scope) {
            let length = self.solution.least[scope.index()];
            let mut root = self.search.free_root();
            let mut bound = self.search.attack(&root, length)?;
            if bound.is_mate() && self.search.needs_referee(length) {
                root = self.search.root_for(length);
                bound = self.search.attack(&root, length)?;
            }
            match bound {
                MateBound::Mate(length) => self.record(root, length)?,
                MateBound::AtLeast(least) => {
                    for implied in [scope, Scope::Checks] {
                        let known = &mut self.solution.least[implied.index()];
                        *known = least.max(*known);
                    }
                }
            }
        }
        Ok(())
    }

    /// Looks for any mate, and then for ever shorter ones.
    fn dfpn(&mut self) -> Result<(), Paused> {
        let scope = self.search.scope;
        while self.solution.is_open(scope) && self.failures[scope.index()] < MOST_FAILURES {
            if !self.improve(ProofSearch::dfpn)? {
                self.failures[scope.index()] += 1;
            }
        }
        Ok(())
    }

    /// Lets the guide search, and proves the mate that it sees.
    fn run_guide(&mut self) -> Result<(), Paused> {
        let ProofSearch { guide: Some(guide), budget, .. } = &mut self.search else {
            return Ok(());
        };
        budget.nodes += guide.explore(budget.granted());
        if self.search.advised_mate(&self.root, self.solution.longest_wanted(Scope::All)).is_some()
        {
            self.grant(ADVICE_SHARE);
            self.improve(ProofSearch::follow)?;
        }
        Ok(())
    }

    /// Whether `search` finds a better mate.
    fn improve(
        &mut self,
        find: impl Fn(&mut ProofSearch<'a>, &Node, Length) -> Result<Option<Length>, Paused>,
    ) -> Result<bool, Paused> {
        let longest_wanted = self.solution.longest_wanted(self.search.scope);
        let mut root = self.search.free_root();
        let mut found = find(&mut self.search, &root, longest_wanted)?;
        if found.is_some_and(|length| self.search.needs_referee(length)) {
            root = self.search.root_for(longest_wanted);
            found = find(&mut self.search, &root, longest_wanted)?;
        }
        let Some(length) = found else { return Ok(false) };
        self.record(root, length)?;
        Ok(true)
    }

    fn record(&mut self, root: Node, length: Length) -> Result<(), Paused> {
        self.grant(LINE_SHARE);
        let line = self.search.line(&root, length, false)?;
        self.grant(CHECKS_SHARE);
        self.root = root;
        self.adopt(line);
        Ok(())
    }

    /// Takes a line that was proved in the prover's present scope.
    fn adopt(&mut self, line: Vec<Move>) {
        if self.solution.moves().is_none() {
            self.search.budget.end_within(self.problem.nodes_after_mate);
        }
        self.solution.line = line;
        self.solution.scope = self.search.scope;
        self.solution.other_keys.clear();
        self.solution.keys_among = None;
        (self.keys, self.exact_in, self.failures) = Default::default();
    }

    /// Makes the line of a shortest mate the best play of both sides. It keeps its first move.
    fn make_line_exact(&mut self) -> Result<(), Paused> {
        let (Some(scope), Some(moves)) = (self.solution.shortest_among(), self.solution.moves())
        else {
            return Ok(());
        };
        if self.exact_in != Some(scope) {
            self.search.scope = scope;
            self.grant(LINE_SHARE);
            self.solution.line =
                self.search.line_after(&self.root, self.solution.line[0], moves - 1, true)?;
            self.exact_in = Some(scope);
        }
        Ok(())
    }
}
