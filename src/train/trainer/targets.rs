//! What the net is taught to say of each position of a game.

use crate::board::{Move, Position};
use crate::nnue::SCORE_SCALE;
use crate::nnue::features::ENDING_MAJOR_PIECES;
use crate::train::game_file::{SIMPLE_MAJOR_PIECES, TrainingGame};

/// The expected result of a draw.
const LEVEL: f32 = 0.5;

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// What a position's target is made of, besides its own score.
#[derive(Clone, Copy, Debug, Default)]
pub struct TargetSettings {
    /// The share that comes from the next ply's target, as in TD(λ). The later searches saw
    /// further, and they are far less noisy than the result.
    pub lookahead: f32,
    /// The same in an ending, where it shows only many plies later whether a defence holds.
    pub ending_lookahead: f32,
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
    /// The expected result for the mover at each ply. An abandoned game's last score is its result.
    pub(super) fn targets(self, game: &TrainingGame) -> Vec<f32> {
        let expectation =
            |&(_, score): &(Move, i16)| sigmoid(f32::from(score) / SCORE_SCALE as f32);
        let mut targets: Vec<_> = game.plies.iter().map(expectation).collect();
        let Some(&last) = targets.last() else { return targets };
        let last_mover =
            if targets.len().is_multiple_of(2) { !game.start.turn() } else { game.start.turn() };
        let mut result = game.finish.points_of(last_mover).unwrap_or(last);
        let mut later = result;
        let shares: Vec<_> = game.positions().map(|it| ending_share(&it)).collect();
        for (target, share) in targets.iter_mut().zip(shares).rev() {
            let tapered = |middlegame: f32, ending: f32| middlegame + share * (ending - middlegame);
            later += tapered(0.0, self.ending_discount) * (LEVEL - later);
            let lookahead = tapered(self.lookahead, self.ending_lookahead);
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
    use crate::train::game_file::{Finish, Origin};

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
