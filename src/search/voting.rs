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
    let is_loss = |found: &RootMove| score::is_loss(found.value) && found.bound != Bound::Lower;
    let is_win = |found: &RootMove| found.value > MAX_EVAL && found.bound != Bound::Upper;
    let value = |found: &RootMove| found.value.clamp(-MAX_EVAL, MAX_EVAL);
    let lowest = findings.iter().map(value).min().unwrap_or(0);
    let weight = |found: &RootMove| i64::from((value(found) - lowest + VOTE_BASE) * found.depth);

    // A win or a loss that one thread has found is a fact, whatever the others think of the move.
    let rank = |found: &&RootMove| {
        let alike = findings.iter().filter(|other| other.line[0] == found.line[0]);
        let loss = alike.clone().filter(|other| is_loss(other)).map(|other| other.value).min();
        let fact = if is_win(found) { found.value } else { loss.unwrap_or(0) };
        (fact, alike.map(weight).sum::<i64>(), Some(found.value) == loss, found.depth)
    };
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

    #[test]
    fn a_move_that_one_thread_has_refuted_is_played_only_as_the_longest_defence() {
        assert_eq!(elected(&[(0, 50, 12), (0, 8 - MATE, 12), (1, -100, 12)]), (1, -100));
        assert_eq!(elected(&[(0, 4 - MATE, 20), (1, -900, 9), (1, 8 - MATE, 8)]), (1, 8 - MATE));
    }
}
