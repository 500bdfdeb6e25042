//! Shares the time among the searches, in rounds that grow longer, until one of them settles it.

use super::budget::Paused;
use super::keys::KeySearch;
use super::length::{Length, Scope, Verdict};
use super::prover::{Node, Prover};
use super::{Problem, Solution};
use crate::board::Move;

/// The nodes of one share. Longer rounds would gain nothing, and delay the news.
const FIRST_SLICE: u64 = 1_000;
const LAST_SLICE: u64 = 5_000_000;

/// The shares of a round in which the attacker may make any move.
struct Shares {
    deepening: u64,
    hunting: u64,
    scouting: u64,
}

/// While the lengths that are ruled out are far from the longest that is wanted, and once they are
/// within so many moves of it.
const FAR: Shares = Shares { deepening: 1, hunting: 8, scouting: 4 };
const NEAR: Shares = Shares { deepening: 10, hunting: 2, scouting: 1 };
const NEAR_MOVES: Length = 3;
const CHECKS_SHARE: u64 = 4;
const KEYS_SHARE: u64 = 8;
/// Following advice and reading a line seldom use theirs up.
const ADVICE_SHARE: u64 = 16;
const LINE_SHARE: u64 = 32;

/// A proof-number search that fails twice is hardly misled by repetitions.
const MOST_FAILURES: u8 = 2;

pub struct Effort<'a> {
    pub solution: Solution,
    problem: &'a Problem<'a>,
    prover: Prover<'a>,
    /// The root from which the solution's mate was proved.
    root: Node,
    keys: KeySearch,
    /// The scope in which both sides' moves in the line are known to be the best.
    exact_in: Option<Scope>,
    /// By scope, the proof-number searches that have failed since the latest mate.
    failures: [u8; 2],
    slice: u64,
}

impl<'a> Effort<'a> {
    pub fn new(prover: Prover<'a>, problem: &'a Problem) -> Self {
        Self {
            solution: Solution::new(problem),
            problem,
            root: prover.free_root(),
            prover,
            keys: KeySearch::default(),
            exact_in: None,
            failures: [0; 2],
            slice: FIRST_SLICE,
        }
    }

    /// Returns whether another round is called for.
    pub fn round(&mut self) -> bool {
        self.turn(Scope::Checks, CHECKS_SHARE, Self::deepen);
        self.turn(Scope::Checks, CHECKS_SHARE, Self::hunt);
        if self.problem.scope == Scope::All {
            let ruled_out = self.solution.no_mate_within(Scope::All);
            let is_near = self.solution.ceiling(Scope::All) <= ruled_out + NEAR_MOVES
                || self.failures[Scope::All.index()] == MOST_FAILURES;
            let shares = if is_near { NEAR } else { FAR };
            self.turn(Scope::All, shares.deepening, Self::deepen);
            self.turn(Scope::All, shares.scouting, Self::consult);
            self.turn(Scope::All, shares.hunting, Self::hunt);
        }
        let _ = self.polish();
        if self.problem.wants_keys {
            self.seek_keys();
        }
        self.solution.nodes = self.prover.budget.nodes;
        self.slice = (self.slice + self.slice / 2).min(LAST_SLICE);
        !self.is_done() && !self.prover.budget.is_exhausted()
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
        self.prover.budget.grant(self.slice * share);
    }

    fn turn(&mut self, scope: Scope, share: u64, search: fn(&mut Self) -> Result<(), Paused>) {
        if self.solution.is_open(scope) && !self.prover.budget.is_exhausted() {
            self.prover.scope = scope;
            self.grant(share);
            // A search that pauses goes on from the table in the next round.
            let _ = search(self);
        }
    }

    fn seek_keys(&mut self) {
        let nodes = self.slice * KEYS_SHARE;
        if let Some(shorter) = self.keys.advance(&mut self.prover, &mut self.solution, nodes) {
            self.root = self.prover.root_for(self.solution.moves().unwrap_or_default());
            self.adopt(shorter);
        }
    }

    /// Rules out one length after another, so that the first mate it meets is the shortest.
    fn deepen(&mut self) -> Result<(), Paused> {
        let scope = self.prover.scope;
        while self.solution.is_open(scope) {
            let length = self.solution.least[scope.index()];
            let mut root = self.prover.free_root();
            let mut verdict = self.prover.attack(&root, length)?;
            if verdict.is_mate() && self.prover.needs_referee(length) {
                root = self.prover.root_for(length);
                verdict = self.prover.attack(&root, length)?;
            }
            match verdict {
                Verdict::Mate(length) => self.record(root, length)?,
                Verdict::AtLeast(least) => {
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
    fn hunt(&mut self) -> Result<(), Paused> {
        let scope = self.prover.scope;
        while self.solution.is_open(scope) && self.failures[scope.index()] < MOST_FAILURES {
            if !self.improve(Prover::hunt)? {
                self.failures[scope.index()] += 1;
            }
        }
        Ok(())
    }

    /// Lets the scout search, and proves the mate that it sees.
    fn consult(&mut self) -> Result<(), Paused> {
        let Prover { scout: Some(scout), budget, .. } = &mut self.prover else { return Ok(()) };
        budget.nodes += scout.explore(budget.granted());
        if self.prover.advised_mate(&self.root, self.solution.ceiling(Scope::All)).is_some() {
            self.grant(ADVICE_SHARE);
            self.improve(Prover::follow)?;
        }
        Ok(())
    }

    /// Whether `search` finds a better mate.
    fn improve(
        &mut self,
        search: impl Fn(&mut Prover<'a>, &Node, Length) -> Result<Option<Length>, Paused>,
    ) -> Result<bool, Paused> {
        let ceiling = self.solution.ceiling(self.prover.scope);
        let mut root = self.prover.free_root();
        let mut found = search(&mut self.prover, &root, ceiling)?;
        if found.is_some_and(|length| self.prover.needs_referee(length)) {
            root = self.prover.root_for(ceiling);
            found = search(&mut self.prover, &root, ceiling)?;
        }
        let Some(length) = found else { return Ok(false) };
        self.record(root, length)?;
        Ok(true)
    }

    fn record(&mut self, root: Node, length: Length) -> Result<(), Paused> {
        self.grant(LINE_SHARE);
        let line = self.prover.line(&root, length, false)?;
        self.grant(CHECKS_SHARE);
        self.root = root;
        self.adopt(line);
        Ok(())
    }

    /// Takes a line that was proved in the prover's present scope.
    fn adopt(&mut self, line: Vec<Move>) {
        if self.solution.moves().is_none() {
            self.prover.budget.end_within(self.problem.afterthought);
        }
        self.solution.line = line;
        self.solution.scope = self.prover.scope;
        self.solution.rivals.clear();
        self.solution.keys_among = None;
        (self.keys, self.exact_in, self.failures) = Default::default();
    }

    /// Makes the line of a shortest mate the best play of both sides. It keeps its first move.
    fn polish(&mut self) -> Result<(), Paused> {
        let (Some(scope), Some(moves)) = (self.solution.shortest_among(), self.solution.moves())
        else {
            return Ok(());
        };
        if self.exact_in != Some(scope) {
            self.prover.scope = scope;
            self.grant(LINE_SHARE);
            self.solution.line =
                self.prover.line_after(&self.root, self.solution.line[0], moves - 1, true)?;
            self.exact_in = Some(scope);
        }
        Ok(())
    }
}
