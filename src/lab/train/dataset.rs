//! The positions of training games that are worth learning from, with their targets.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};

use super::results::Results;
use crate::board::{Color, Move, Position};
use crate::lab::game_file::{self, Origin, TrainingGame};
use crate::lab::lineup::Lineup;
use crate::memory::{MEBIBYTE, Room};
use crate::nnue::SCORE_SCALE;
use crate::nnue::features::Dangers;
use crate::search::is_decisive;

/// One game in this many is held out. Whole games are, as their positions are much alike.
pub const HELD_OUT_PERIOD: u32 = 32;
/// After this long without a capture a game is shuffling, and its positions add little.
const MAX_PLIES_SINCE_CAPTURE: u16 = 60;
/// A position with no more rooks, horses and cannons than this is an ending.
const ENDING_MAJOR_PIECES: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The board as the side to move sees it: as though it were Red.
    pub lineup: Lineup,
    /// The expected result for the side to move, with `u16::MAX` for a win.
    target: u16,
    pub major_pieces: u8,
    /// In the mover's view and in the other.
    pub dangers: [Dangers; 2],
}

impl Sample {
    pub fn new(position: &Position, target: f32) -> Self {
        let viewer = position.turn();
        let as_seen = position.pieces().map(|(point, piece)| {
            (
                point.relative_to(viewer),
                if viewer == Color::Red { piece } else { piece.recolored() },
            )
        });
        Self {
            lineup: Lineup::new(as_seen),
            target: (target * f32::from(u16::MAX)).round() as u16,
            major_pieces: position.major_pieces().len() as u8,
            dangers: [viewer, !viewer].map(|side| Dangers::of(position, side)),
        }
    }

    pub fn target(&self) -> f32 {
        f32::from(self.target) / f32::from(u16::MAX)
    }
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Whether the net, which sees no tactics, could know the score of this position.
fn is_learnable(position: &Position, best: Move, score: i16) -> bool {
    !position.in_check()
        && !position.is_capture(best)
        && !is_decisive(score.into())
        && position.plies_since_capture() <= MAX_PLIES_SINCE_CAPTURE
}

#[derive(Default)]
pub struct Dataset {
    pub training: Vec<Sample>,
    pub held_out: Vec<Sample>,
    pub results: Results,
    blend: Blend,
    games: HashSet<Origin>,
}

impl Dataset {
    pub fn new(blend: Blend) -> Self {
        Self { blend, ..Self::default() }
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// Adds the games of a file that are not in yet. Returns the bytes that belong to no game.
    pub fn add_file(&mut self, path: &Path) -> Result<usize> {
        game_file::read(path, |game| {
            if self.games.insert(game.origin) { self.add_game(&game) } else { Ok(()) }
        })
    }

    fn add_game(&mut self, game: &TrainingGame) -> Result<()> {
        self.results.add(game);
        let is_held_out = game.origin.number % HELD_OUT_PERIOD == HELD_OUT_PERIOD - 1;
        let samples = if is_held_out { &mut self.held_out } else { &mut self.training };
        make_room(samples, game.plies.len()).context("the positions do not fit in memory")?;
        let targets = self.blend.targets(game);
        samples.extend(
            game.learnable_positions().map(|(ply, position)| Sample::new(&position, targets[ply])),
        );
        Ok(())
    }
}

/// Grows by an eighth, since doubling would refuse data that fits.
fn make_room(samples: &mut Vec<Sample>, more: usize) -> Result<()> {
    if samples.capacity() - samples.len() < more {
        let growth = more.max(samples.len() / 8);
        Room::now().check((growth * size_of::<Sample>()).div_ceil(MEBIBYTE))?;
        samples.try_reserve_exact(growth)?;
    }
    Ok(())
}

/// What a position's target is made of, besides its own score.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blend {
    /// The share that comes from the next ply's target, as in TD(λ). The later searches saw
    /// further, and they are far less noisy than the result.
    pub lookahead: f32,
    /// The same in an ending, where it shows only many plies later whether a defence holds.
    pub ending_lookahead: f32,
    /// The share that comes from the game's result.
    pub result_weight: f32,
}

impl Blend {
    /// The expected result for the mover at each ply. An abandoned game's last score is its result.
    fn targets(self, game: &TrainingGame) -> Vec<f32> {
        let expectation =
            |&(_, score): &(Move, i16)| sigmoid(f32::from(score) / SCORE_SCALE as f32);
        let mut targets: Vec<_> = game.plies.iter().map(expectation).collect();
        let Some(&last) = targets.last() else { return targets };
        let last_mover =
            if targets.len().is_multiple_of(2) { !game.start.turn() } else { game.start.turn() };
        let mut result = game.finish.points_of(last_mover).unwrap_or(last);
        let mut later = result;
        let is_ending = |position: &Position| position.major_pieces().len() <= ENDING_MAJOR_PIECES;
        let plies_before_ending = game.positions().take_while(|it| !is_ending(it)).count();
        for (ply, target) in targets.iter_mut().enumerate().rev() {
            let lookahead =
                if ply < plies_before_ending { self.lookahead } else { self.ending_lookahead };
            let expected = *target + lookahead * (later - *target);
            *target = expected + self.result_weight * (result - expected);
            (later, result) = (1.0 - expected, 1.0 - result);
        }
        targets
    }
}

impl TrainingGame {
    /// The position before each ply.
    fn positions(&self) -> impl Iterator<Item = Position> {
        self.plies.iter().scan(self.start, |position, &(mv, _)| {
            Some(std::mem::replace(position, position.after(mv)))
        })
    }

    /// The positions that training keeps, each after its ply.
    pub fn learnable_positions(&self) -> impl Iterator<Item = (usize, Position)> {
        self.positions().enumerate().filter(|(ply, position)| {
            let (mv, score) = self.plies[*ply];
            is_learnable(position, mv, score)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::game_file::Finish;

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
            Blend { lookahead, ending_lookahead: 1.0, result_weight }.targets(&game)
        };
        assert_eq!(targets(0.0, 0.5), [0.75, 0.25, 0.75]);
        assert_eq!(targets(0.5, 0.0), [0.5625, 0.375, 0.75]);
    }

    #[test]
    fn an_abandoned_game_is_not_taken_for_a_draw() {
        let game = game(Finish::Abandoned, [0, 0, i16::MAX]);
        let blend = Blend { result_weight: 0.5, ..Blend::default() };
        assert_eq!(blend.targets(&game), [0.75, 0.25, 1.0]);
    }

    #[test]
    fn an_ending_has_its_own_lookahead_from_the_capture_that_begins_it() {
        let game = TrainingGame {
            start: "n2k4r/9/9/9/9/9/9/9/9/R3K3C w".parse().unwrap(),
            plies: ["a0a9", "d9d8", "a9i9"].map(|text| (text.parse().unwrap(), 0)).to_vec(),
            ..game(Finish::LostBy(Color::Black), [0; 3])
        };
        let blend = Blend { lookahead: 0.5, ending_lookahead: 1.0, result_weight: 0.0 };
        assert_eq!(blend.targets(&game), [0.75, 0.0, 1.0]);
    }
}
