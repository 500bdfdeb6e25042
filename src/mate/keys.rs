//! Finds every first move that mates as fast as the solution's.

use super::Solution;
use super::budget::Paused;
use super::length::{Length, MateBound, Scope};
use super::line::length_of;
use super::proof_search::ProofSearch;
use crate::board::Move;

/// A line is read back with this many times the nodes that its proof was given.
const LINE_GRANTS: u64 = 4;

/// The first moves that have yet to be decided, with the scope of each question.
#[derive(Default)]
pub struct KeySearch(Option<Vec<(Scope, Move)>>);

impl KeySearch {
    /// Spends about `nodes`, shared so that one hard move does not hide an easy key. Returns a mate
    /// that is shorter than the solution's, if it meets one, and leaves the prover in its scope.
    pub fn advance(
        &mut self,
        search: &mut ProofSearch,
        solution: &mut Solution,
        nodes: u64,
    ) -> Option<Vec<Move>> {
        let moves = solution.moves()?;
        let questions = self.0.take().unwrap_or_else(|| questions(search, solution.asked_scope));
        let share = nodes / questions.len().max(1) as u64;
        let mut open = Vec::new();
        for (scope, mv) in questions {
            if solution.keys().contains(&mv) {
                continue;
            }
            search.scope = scope;
            match answer(search, mv, moves, share) {
                Ok(Some(line)) if length_of(&line) < moves => return Some(line),
                Ok(line) => solution.other_keys.extend(line),
                Err(Paused) => open.push((scope, mv)),
            }
        }
        open.retain(|(_, mv)| !solution.keys().contains(mv));
        let has_all_checks = open.iter().all(|&(scope, _)| scope == Scope::All);
        solution.keys_among = if open.is_empty() {
            Some(solution.asked_scope)
        } else {
            has_all_checks.then_some(Scope::Checks)
        };
        self.0 = Some(open);
        None
    }
}

/// A check is first asked to mate by checks alone, which is quickly settled.
fn questions(search: &mut ProofSearch, scope: Scope) -> Vec<(Scope, Move)> {
    let root = search.free_root();
    let checks = search.checks(&root);
    let mut questions: Vec<_> = checks.iter().map(|&mv| (Scope::Checks, mv)).collect();
    if scope == Scope::All {
        let quiet = search.within(scope, |search| search.quiet_moves(&root));
        questions.extend(checks.into_iter().chain(quiet).map(|mv| (scope, mv)));
    }
    questions
}

/// The line with which `mv` mates within `moves`, if it does.
fn answer(
    search: &mut ProofSearch,
    mv: Move,
    moves: Length,
    nodes: u64,
) -> Result<Option<Vec<Move>>, Paused> {
    search.budget.grant(nodes);
    let mut left = moves - 1;
    // The free search refutes much faster, and asking it twice costs nothing.
    for root in [search.free_root(), search.root_for(moves)] {
        let child = search.child(&root, mv)?;
        for length in 0..moves {
            match search.defend(&child, length)? {
                MateBound::Mate(most) => {
                    left = most;
                    break;
                }
                MateBound::AtLeast(least) if least >= moves => return Ok(None),
                MateBound::AtLeast(_) => {}
            }
        }
    }
    search.budget.grant(nodes.saturating_mul(LINE_GRANTS));
    search.line_after(&search.root_for(moves), mv, left, true).map(Some)
}
