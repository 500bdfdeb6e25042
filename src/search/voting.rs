//! The choice among the best moves of several threads.

use super::Bound;
use super::params::VOTE_BASE;
use super::root_moves::{RootMove, RootMoves};
use super::score::{self, MAX_EVAL};

/// Puts first in `root_moves` the move that the threads support most, each by its depth and score.
pub fn elect(root_moves: &mut RootMoves, mut findings: Vec<RootMove>) {
    let Some(own) = root_moves.ranked().first().filter(|_| !findings.is_empty()) else { return };
    // Of equals, the last is chosen.
    findings.push(own.clone());
    let lowest = findings.iter().map(|found| found.value.max(-MAX_EVAL)).min().unwrap_or(0);
    let weight = |found: &RootMove| (found.value.max(-MAX_EVAL) - lowest + VOTE_BASE) * found.depth;
    let votes = |found: &RootMove| -> i64 {
        let alike = findings.iter().filter(|other| other.line[0] == found.line[0]);
        alike.map(|other| i64::from(weight(other))).sum()
    };
    // A win is a fact, and so is a loss once a thread has found no better move.
    let proof = |found: &RootMove| match (score::is_decisive(found.value), found.bound) {
        (true, Bound::Exact | Bound::Lower) if found.value > 0 => found.value,
        (true, Bound::Exact) => 1,
        _ => 0,
    };
    let rank = |found: &&RootMove| (proof(found), votes(found), found.depth);
    if let Some(elected) = findings.iter().max_by_key(rank) {
        root_moves.put_first(elected.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;
    use crate::search::score::MATE;

    /// Each thread, the main one first, has a move by its number, a score and a depth.
    fn elected(threads: &[(usize, i32, i32)]) -> (usize, i32) {
        let mut root_moves = RootMoves::new(&Position::start(), None);
        let moves = root_moves.ranked().to_vec();
        let mut findings = threads.iter().map(|&(number, value, depth)| {
            let mut found = moves[number].clone();
            (found.value, found.depth) = (value, depth);
            found
        });
        root_moves.put_first(findings.next().unwrap());
        elect(&mut root_moves, findings.collect());
        let best = &root_moves.ranked()[0];
        assert_eq!(root_moves.ranked().len(), moves.len());
        (moves.iter().position(|it| it.line == best.line).unwrap(), best.value)
    }

    #[test]
    fn depth_score_and_numbers_count_and_a_mate_beats_them_all() {
        assert_eq!(elected(&[(0, 20, 12), (1, 20, 12)]), (0, 20));
        assert_eq!(elected(&[(0, 20, 12), (1, 20, 13)]), (1, 20));
        assert_eq!(elected(&[(0, 20, 12), (1, 60, 11)]), (1, 60));
        assert_eq!(elected(&[(0, 21, 12), (1, 20, 11), (1, 20, 12)]), (1, 20));
        assert_eq!(elected(&[(0, MATE - 9, 30), (0, 900, 30), (1, MATE - 7, 8)]), (1, MATE - 7));
    }
}
