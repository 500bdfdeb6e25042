//! Which moves of self-play are taken back and searched for longer.
//!
//! In short searches a few blunders make fortresses look lost. The next scores show where they were,
//! so more nodes are spent just there. Before the ending they stand: the positions that they lead
//! to are those that the net misjudged, and has most to learn from.

use crate::board::Move;
use crate::nnue::features::is_ending;
use crate::rules::Game;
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

    /// The ply to go back to, if the `score` that follows the `plies` of `game` shows a mistake in
    /// the last two.
    pub fn find(&mut self, game: &Game, plies: &[(Move, i16)], score: i16) -> Option<usize> {
        let mut last_two = plies.iter().enumerate().rev().zip([-score, score]);
        let ((ply, _), _) = last_two.find(|&((ply, &(_, then)), now)| {
            expectation(then.into()) - expectation(now.into()) > MISTAKE
                && self.count(ply) < MOST_AT_A_PLY
                && is_ending(game.position_at(ply))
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
    use crate::rules::Rules;

    const ENDING: &str = "3k4r/9/9/9/9/9/9/9/9/R3K4 w";

    fn find(take_backs: &mut TakeBacks, fen: &str, scores: &[i16], score: i16) -> Option<usize> {
        let moves = ["a0a1", "i9i8", "a1a2"].map(|text| text.parse().unwrap());
        let plies: Vec<_> = moves.into_iter().zip(scores.iter().copied()).collect();
        let mut game = Game::new(fen.parse().unwrap(), Rules::default());
        plies.iter().for_each(|&(mv, _)| game.push(mv));
        take_backs.find(&game, &plies, score)
    }

    #[test]
    fn the_move_of_the_side_whose_score_fell_is_taken_back() {
        let find = |scores: [_; 3], score| find(&mut TakeBacks::default(), ENDING, &scores, score);
        assert_eq!(find([0, 0, 0], 50), None);
        assert_eq!(find([0, 0, 0], 300), Some(2));
        assert_eq!(find([0, 0, 0], -300), Some(1));
        // A game that is lost anyway has no mistakes left.
        assert_eq!(find([-1500, 1500, -1500], 29_990), None);
    }

    #[test]
    fn only_a_move_that_was_made_in_an_ending_is_taken_back() {
        let find = |fen, score| find(&mut TakeBacks::default(), fen, &[0; 3], score);
        assert_eq!(find("3k3nr/9/9/9/9/9/9/9/9/RN2K4 w", 300), None);
        let second_ply_takes_a_horse = "3k3nr/8N/9/9/9/9/9/9/9/R3K4 w";
        assert_eq!(find(second_ply_takes_a_horse, 300), Some(2));
        assert_eq!(find(second_ply_takes_a_horse, -300), None);
    }

    #[test]
    fn a_ply_gets_more_nodes_each_time_until_its_move_stands() {
        let mut take_backs = TakeBacks::default();
        let tries = [(); 3]
            .map(|()| (find(&mut take_backs, ENDING, &[0, 0], 300), take_backs.nodes_factor(1)));
        assert_eq!(tries, [(Some(1), 3), (Some(1), 9), (None, 9)]);
        assert_eq!(take_backs.nodes_factor(0), 1);
    }
}
