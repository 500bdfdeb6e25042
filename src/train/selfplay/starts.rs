//! Where self-play games begin.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::prelude::*;

use super::endings::random_ending;
use crate::board::{Move, Position};
use crate::nnue::Network;
use crate::search::Score;
use crate::train::game_file::SIMPLE_MAJOR_PIECES;

/// Of the games that are no endings, this share begins in a given game, if there are any.
const GIVEN_SHARE: f64 = 0.625;
/// Of the endings, this share does. The others are random, and teach the materials of the textbooks.
const GIVEN_ENDING_SHARE: f64 = 1.0 / 3.0;
const LEAST_GIVEN_PLIES: usize = 2;
const RANDOM_PLIES: RangeInclusive<usize> = 8..=11;
const RANDOM_PLIES_AFTER_GIVEN: RangeInclusive<usize> = 1..=2;
/// So many are kept of each material in a given game, which bounds the memory.
const POSITIONS_OF_A_MATERIAL: usize = 4;

#[derive(Clone)]
pub struct Starts {
    /// Games to take early positions from, each a start and its first moves.
    games: Vec<(Position, Vec<Move>)>,
    /// For each material that those games reach in their endings, the positions that have it.
    endings: Vec<Vec<Position>>,
    ending_share: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartKind {
    Opening,
    GivenEnding,
    RandomEnding,
}

impl StartKind {
    /// By the mover's score. A level random ending teaches little, and a hopeless start of any kind.
    pub fn is_worth_playing(self, score: Score) -> bool {
        let hundredths_of_horse = match self {
            Self::Opening => -200..=200,
            Self::GivenEnding => -300..=300,
            // With more, 49 of 50 are won.
            Self::RandomEnding => 30..=160,
        };
        hundredths_of_horse.contains(&score.scaled(100))
    }
}

impl Starts {
    /// `ending_share`, from 0 to 1, of the draws are endings.
    pub fn new(ending_share: f32) -> Self {
        let ending_share = ending_share.into();
        Self { games: Vec::new(), endings: Vec::new(), ending_share }
    }

    /// Offers the first `early_plies` of a game, and its ending. The moves must be legal.
    pub fn add(&mut self, start: Position, mut moves: Vec<Move>, early_plies: usize) {
        let positions = moves.iter().scan(start, |position, &mv| {
            position.play(mv);
            Some(*position)
        });
        let ending: Vec<_> =
            positions.filter(|it| it.major_pieces().len() <= SIMPLE_MAJOR_PIECES).collect();
        // Each material counts once, however long the players shuffled with it.
        for same_material in ending.chunk_by(|_, next| next.plies_since_capture() > 0) {
            let step = same_material.len().div_ceil(POSITIONS_OF_A_MATERIAL);
            self.endings.push(same_material.iter().step_by(step).copied().collect());
        }
        moves.truncate(early_plies);
        self.games.push((start, moves));
    }

    /// A game keeps its kind while starts are refused, as most random endings are.
    pub fn draw_kind(&self, rng: &mut impl Rng) -> StartKind {
        if !rng.random_bool(self.ending_share) {
            StartKind::Opening
        } else if rng.random_bool(GIVEN_ENDING_SHARE) && !self.endings.is_empty() {
            StartKind::GivenEnding
        } else {
            StartKind::RandomEnding
        }
    }

    pub fn draw(&self, kind: StartKind, network: &Arc<Network>, rng: &mut impl Rng) -> Position {
        match kind {
            StartKind::Opening => self.draw_opening(rng),
            StartKind::GivenEnding => {
                let given = self.endings.choose(rng).and_then(|it| it.choose(rng));
                let given = *given.expect("this kind is drawn only if there are endings");
                after_random_moves(given, RANDOM_PLIES_AFTER_GIVEN, rng)
            }
            StartKind::RandomEnding => random_ending(network, rng),
        }
    }

    fn draw_opening(&self, rng: &mut impl Rng) -> Position {
        match self.games.choose(rng) {
            Some((start, moves)) if rng.random_bool(GIVEN_SHARE) => {
                let plies = rng.random_range(moves.len().min(LEAST_GIVEN_PLIES)..=moves.len());
                let early = moves[..plies].iter().fold(*start, |position, &mv| position.after(mv));
                after_random_moves(early, RANDOM_PLIES_AFTER_GIVEN, rng)
            }
            _ => after_random_moves(Position::start(), RANDOM_PLIES, rng),
        }
    }
}

fn after_random_moves(
    mut position: Position,
    plies: RangeInclusive<usize>,
    rng: &mut impl Rng,
) -> Position {
    for _ in 0..rng.random_range(plies) {
        if let Some(&mv) = position.legal_moves().choose(rng) {
            position.play(mv);
        }
    }
    position
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn each_material_that_a_given_game_reaches_is_drawn_as_often() {
        let network = Network::embedded();
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let moves = "c0a2 d9d8 a2c0 d8d9 c0a2 d9d8 a2c0 d8d9 i0i5";
        let mut starts = Starts::new(1.0);
        let start = "3k5/9/9/9/8p/9/9/9/9/2B1K3R w".parse().unwrap();
        starts.add(start, moves.split(' ').map(|text| text.parse().unwrap()).collect(), 0);
        let drawn = (0..1000).map(|_| starts.draw(StartKind::GivenEnding, &network, &mut rng));
        let with_pawn = drawn.filter(|it| it.pieces().count() == 5).count();
        assert!((400..=550).contains(&with_pawn), "{with_pawn}");
    }
}
