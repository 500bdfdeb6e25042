//! What the net is taught to say of each position of a game.

use crate::board::Position;
use crate::nnue::SCORE_SCALE;
use crate::nnue::features::ENDING_MAJOR_PIECES;
use crate::search::is_table_win;
use crate::train::game_file::{Finish, SIMPLE_MAJOR_PIECES, TrainingGame};

/// The expected result of a draw.
pub const LEVEL: f32 = 0.5;

/// A game that a table ends is discounted as though the mate were still this far off.
const PLIES_OF_TABLE_WIN: i32 = 20;

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The expected result that a score in the net's units stands for.
pub fn expectation(score: i32) -> f32 {
    sigmoid(score as f32 / SCORE_SCALE as f32)
}

/// What a position's target is made of, besides its own score.
#[derive(Clone, Copy, Debug, Default)]
pub struct TargetSettings {
    /// The share that comes from the next ply's target, as in TD(λ). The later searches saw
    /// further, and they are far less noisy than the result.
    pub lookahead: f32,
    /// The same in an ending, where it shows only many plies later whether a defence holds.
    pub ending_lookahead: f32,
    /// The same after the last capture of an ending that was drawn. A search finds some position to
    /// like in every fortress, and a lead that rested on later scores would keep itself up.
    pub draw_lookahead: f32,
    /// The share of a lead that is lost for each ply of an ending. It makes a slow win worth less
    /// than a quick one, so that a defender learns to hold out before it ever holds.
    pub ending_discount: f32,
    /// The share that comes from the game's result.
    pub result_weight: f32,
    /// The same in an ending.
    pub ending_result_weight: f32,
}

/// From 0 in a middlegame to 1 in an ending.
fn ending_share(position: &Position) -> f32 {
    let missing = (SIMPLE_MAJOR_PIECES + 1).saturating_sub(position.major_pieces().len());
    (missing as f32 / (SIMPLE_MAJOR_PIECES + 1 - ENDING_MAJOR_PIECES) as f32).min(1.0)
}

impl TargetSettings {
    fn expectation(self, score: i16) -> f32 {
        let lead = expectation(score.into()) - LEVEL;
        let plies = if is_table_win(score.into()) { PLIES_OF_TABLE_WIN } else { 0 };
        LEVEL + lead * (1.0 - self.ending_discount).powi(plies)
    }

    /// The expected result for the mover at each ply. An abandoned game's last score is its result.
    pub(super) fn targets(self, game: &TrainingGame) -> Vec<f32> {
        let mut targets: Vec<_> =
            game.plies.iter().map(|&(_, score)| self.expectation(score)).collect();
        let Some(&last) = targets.last() else { return targets };
        let last_mover =
            if targets.len().is_multiple_of(2) { !game.start.turn() } else { game.start.turn() };
        let mut result = game.finish.points_of(last_mover).unwrap_or(last);
        let is_tables_win = game.plies.last().is_some_and(|&(_, score)| is_table_win(score.into()));
        let mut later = if is_tables_win && result != LEVEL { last } else { result };
        let shares: Vec<_> = game
            .positions()
            .zip(&game.plies)
            .map(|(it, &(mv, _))| (ending_share(&it), it.is_capture(mv)))
            .collect();
        let mut is_held = game.finish == Finish::Drawn;
        for (target, (share, is_capture)) in targets.iter_mut().zip(shares).rev() {
            is_held &= !is_capture;
            let ending_lookahead =
                if is_held { self.draw_lookahead } else { self.ending_lookahead };
            let tapered = |middlegame: f32, ending: f32| middlegame + share * (ending - middlegame);
            later += tapered(0.0, self.ending_discount) * (LEVEL - later);
            let lookahead = tapered(self.lookahead, ending_lookahead);
            let expected = *target + lookahead * (later - *target);
            let result_weight = tapered(self.result_weight, self.ending_result_weight);
            *target = expected + result_weight * (result - expected);
            (later, result) = (1.0 - expected, 1.0 - result);
        }
        targets
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Color;
    use crate::train::game_file::Origin;

    fn game(finish: Finish, scores: [i16; 3]) -> TrainingGame {
        let moves = ["h2e2", "h9g7", "h0g2"].map(|text| text.parse().unwrap());
        TrainingGame {
            origin: Origin { seed: 0, number: 0, net: 0, soft_nodes: 1, rule_set: b'A' },
            start: Position::start(),
            finish,
            plies: moves.into_iter().zip(scores).collect(),
        }
    }

    #[test]
    fn targets_blend_the_score_with_what_came_later_for_the_same_side() {
        let game = game(Finish::LostBy(Color::Black), [0; 3]);
        let targets = |lookahead, result_weight| {
            let ending = TargetSettings {
                ending_lookahead: 1.0,
                ending_discount: 0.5,
                ..TargetSettings::default()
            };
            TargetSettings { lookahead, result_weight, ending_result_weight: 1.0, ..ending }
                .targets(&game)
        };
        assert_eq!(targets(0.0, 0.5), [0.75, 0.25, 0.75]);
        assert_eq!(targets(0.5, 0.0), [0.5625, 0.375, 0.75]);
    }

    #[test]
    fn a_win_by_a_table_is_discounted_for_the_moves_that_were_not_played() {
        let settings =
            TargetSettings { lookahead: 0.5, ending_discount: 0.01, ..TargetSettings::default() };
        let last = |score| settings.targets(&game(Finish::LostBy(Color::Black), [0, 0, score]))[2];
        assert_eq!(last(29_999), 1.0);
        assert!((0.90..0.92).contains(&last(14_999)), "{}", last(14_999));
    }

    #[test]
    fn a_draw_counts_in_full_only_after_the_last_capture() {
        let moves = ["a0a5", "d9d8", "a5a4"].map(|text| text.parse().unwrap());
        let targets = |finish| {
            let game = TrainingGame {
                start: "3k5/9/9/9/p8/9/9/9/9/R3K4 w".parse().unwrap(),
                plies: moves.into_iter().zip([i16::MAX, -i16::MAX, i16::MAX]).collect(),
                ..game(finish, [0; 3])
            };
            TargetSettings { draw_lookahead: 1.0, ..TargetSettings::default() }.targets(&game)
        };
        assert_eq!(targets(Finish::Drawn), [1.0, 0.5, 0.5]);
        assert_eq!(targets(Finish::LostBy(Color::Red)), [1.0, 0.0, 1.0]);
    }

    #[test]
    fn an_abandoned_game_is_not_taken_for_a_draw() {
        let game = game(Finish::Abandoned, [0, 0, i16::MAX]);
        let target_settings = TargetSettings { result_weight: 0.5, ..TargetSettings::default() };
        assert_eq!(target_settings.targets(&game), [0.75, 0.25, 1.0]);
    }

    #[test]
    fn the_result_counts_the_more_the_fewer_pieces_are_left() {
        let target = |top_rank: &str, target_settings: TargetSettings| {
            let game = TrainingGame {
                start: format!("{top_rank}/9/9/9/9/9/9/9/9/R3K3C w").parse().unwrap(),
                plies: vec![("a0a1".parse().unwrap(), 0)],
                ..game(Finish::LostBy(Color::Black), [0; 3])
            };
            target_settings.targets(&game)[0]
        };
        let ranks = ["rnck2cn1", "rnck2c2", "rnck5", "rn1k5", "r2k5", "3k5"];
        let expected = [0.5, 0.625, 0.75, 0.875, 1.0, 1.0];
        let by_weight = TargetSettings { ending_result_weight: 1.0, ..TargetSettings::default() };
        let by_lookahead = TargetSettings { ending_lookahead: 1.0, ..TargetSettings::default() };
        assert_eq!(ranks.map(|rank| target(rank, by_weight)), expected);
        assert_eq!(ranks.map(|rank| target(rank, by_lookahead)), expected);
        assert_eq!(target("3k5", TargetSettings { ending_discount: 0.5, ..by_lookahead }), 0.75);
    }
}
