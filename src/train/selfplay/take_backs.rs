//! Which moves of self-play are taken back and searched for longer.
//!
//! In short searches a few blunders make most of the noise in the targets, and they make fortresses
//! look lost. The next scores show where they were, so more nodes are spent just there.

use crate::board::Move;
use crate::train::trainer::expectation;

/// A move is a mistake if its side then expects this much less of a point.
const MISTAKE: f32 = 0.06;
/// Each take-back at a ply multiplies its nodes by this.
const NODES_FACTOR: u64 = 3;
/// After so many at one ply, the position is taken to be as bad as it turned out.
const MOST_AT_A_PLY: u32 = 2;

/// For each ply of a game, how often a move has been taken back there.
#[derive(Default)]
pub struct TakeBacks(Vec<u32>);

impl TakeBacks {
    /// The move at this `ply` gets so many times the usual nodes.
    pub fn nodes_factor(&self, ply: usize) -> u64 {
        NODES_FACTOR.pow(self.count(ply))
    }

    /// The ply to go back to, if the `score` that follows `plies` shows a mistake in the last two.
    pub fn find(&mut self, plies: &[(Move, i16)], score: i16) -> Option<usize> {
        let mut last_two = plies.iter().enumerate().rev().zip([-score, score]);
        let ((ply, _), _) = last_two.find(|&((ply, &(_, then)), now)| {
            expectation(then.into()) - expectation(now.into()) > MISTAKE
                && self.count(ply) < MOST_AT_A_PLY
        })?;
        self.0.resize(self.0.len().max(ply + 1), 0);
        self.0[ply] += 1;
        Some(ply)
    }

    fn count(&self, ply: usize) -> u32 {
        self.0.get(ply).copied().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plies<const N: usize>(scores: [i16; N]) -> [(Move, i16); N] {
        scores.map(|score| ("a0a1".parse().unwrap(), score))
    }

    #[test]
    fn the_move_of_the_side_whose_score_fell_is_taken_back() {
        let find = |scores, score| TakeBacks::default().find(&plies(scores), score);
        assert_eq!(find([0, 0, 0], 50), None);
        assert_eq!(find([0, 0, 0], 300), Some(2));
        assert_eq!(find([0, 0, 0], -300), Some(1));
        // A game that is lost anyway has no mistakes left.
        assert_eq!(find([-1500, 1500, -1500], 29_990), None);
    }

    #[test]
    fn a_ply_gets_more_nodes_each_time_until_its_move_stands() {
        let mut take_backs = TakeBacks::default();
        let tries =
            [(); 3].map(|()| (take_backs.find(&plies([0, 0]), 300), take_backs.nodes_factor(1)));
        assert_eq!(tries, [(Some(1), 3), (Some(1), 9), (None, 9)]);
        assert_eq!(take_backs.nodes_factor(0), 1);
    }
}
