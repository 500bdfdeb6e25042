//! Finds every first move that mates as fast as the solution's.

use super::Solution;
use super::budget::Paused;
use super::length::{Length, Scope, Verdict};
use super::line::length_of;
use super::prover::Prover;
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
        prover: &mut Prover,
        solution: &mut Solution,
        nodes: u64,
    ) -> Option<Vec<Move>> {
        let moves = solution.moves()?;
        let questions = self.0.take().unwrap_or_else(|| questions(prover, solution.asked_scope));
        let share = nodes / questions.len().max(1) as u64;
        let mut open = Vec::new();
        for (scope, mv) in questions {
            if solution.keys().contains(&mv) {
                continue;
            }
            prover.scope = scope;
            match answer(prover, mv, moves, share) {
                Ok(Some(line)) if length_of(&line) < moves => return Some(line),
                Ok(line) => solution.rivals.extend(line),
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
fn questions(prover: &mut Prover, scope: Scope) -> Vec<(Scope, Move)> {
    let root = prover.free_root();
    let checks = prover.checks(&root);
    let mut questions: Vec<_> = checks.iter().map(|&mv| (Scope::Checks, mv)).collect();
    if scope == Scope::All {
        let quiet = prover.within(scope, |prover| prover.quiet_moves(&root));
        questions.extend(checks.into_iter().chain(quiet).map(|mv| (scope, mv)));
    }
    questions
}

/// The line with which `mv` mates within `moves`, if it does.
fn answer(
    prover: &mut Prover,
    mv: Move,
    moves: Length,
    nodes: u64,
) -> Result<Option<Vec<Move>>, Paused> {
    prover.budget.grant(nodes);
    let mut left = moves - 1;
    // The free search refutes much faster, and asking it twice costs nothing.
    for root in [prover.free_root(), prover.root_for(moves)] {
        let child = prover.child(&root, mv)?;
        for length in 0..moves {
            match prover.defend(&child, length)? {
                Verdict::Mate(most) => {
                    left = most;
                    break;
                }
                Verdict::AtLeast(least) if least >= moves => return Ok(None),
                Verdict::AtLeast(_) => {}
            }
        }
    }
    prover.budget.grant(nodes.saturating_mul(LINE_GRANTS));
    prover.line_after(&prover.root_for(moves), mv, left, true).map(Some)
}
