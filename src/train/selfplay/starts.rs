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
const HORSE_IN_LEADS: u16 = 100;
/// What the mover may lead by at the start. A level ending, or a hopeless one, teaches little.
const OPENING_LEAD: RangeInclusive<i32> = -2 * HORSE_IN_LEADS as i32..=2 * HORSE_IN_LEADS as i32;
const GIVEN_ENDING_LEAD: RangeInclusive<i32> =
    -3 * HORSE_IN_LEADS as i32..=3 * HORSE_IN_LEADS as i32;
const ENDING_LEAD: RangeInclusive<i32> = HORSE_IN_LEADS as i32 / 4..=4 * HORSE_IN_LEADS as i32;

#[derive(Clone)]
pub struct Starts {
    /// Games to take early positions from, each a start and its first moves.
    games: Vec<(Position, Vec<Move>)>,
    /// For each material that those games reach in their endings, the positions that have it.
    endings: Vec<Vec<Position>>,
    ending_share: f64,
}

/// A position that a game may begin in, if a search finds it worth playing.
pub struct Start {
    pub position: Position,
    leads: RangeInclusive<i32>,
}

impl Start {
    pub fn is_worth_playing(&self, score: Score) -> bool {
        self.leads.contains(&score.scaled(HORSE_IN_LEADS))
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

    pub fn draw(&self, network: &Arc<Network>, rng: &mut impl Rng) -> Start {
        if rng.random_bool(self.ending_share) {
            return self.draw_ending(network, rng);
        }
        let position = match self.games.choose(rng) {
            Some((start, moves)) if rng.random_bool(GIVEN_SHARE) => {
                let plies = rng.random_range(moves.len().min(LEAST_GIVEN_PLIES)..=moves.len());
                let early = moves[..plies].iter().fold(*start, |position, &mv| position.after(mv));
                after_random_moves(early, RANDOM_PLIES_AFTER_GIVEN, rng)
            }
            _ => after_random_moves(Position::start(), RANDOM_PLIES, rng),
        };
        Start { position, leads: OPENING_LEAD }
    }

    fn draw_ending(&self, network: &Arc<Network>, rng: &mut impl Rng) -> Start {
        if rng.random_bool(GIVEN_ENDING_SHARE)
            && let Some(&given) = self.endings.choose(rng).and_then(|it| it.choose(rng))
        {
            let position = after_random_moves(given, RANDOM_PLIES_AFTER_GIVEN, rng);
            return Start { position, leads: GIVEN_ENDING_LEAD };
        }
        Start { position: random_ending(network, rng), leads: ENDING_LEAD }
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
        let drawn = std::iter::repeat_with(|| starts.draw(&network, &mut rng));
        let given = drawn.filter(|start| start.leads == GIVEN_ENDING_LEAD).take(1000);
        let with_pawn = given.filter(|it| it.position.pieces().count() == 5).count();
        assert!((400..=550).contains(&with_pawn), "{with_pawn}");
    }

    #[test]
    fn endings_have_the_share_that_is_asked_for() {
        let network = Network::embedded();
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for (share, expected) in [(0.0, 0..=0), (0.25, 200..=300), (1.0, 1000..=1000)] {
            let starts = Starts::new(share);
            let positions = (0..1000).map(|_| starts.draw(&network, &mut rng).position);
            let endings = positions.filter(|it| it.attacking_pieces().len() <= 6).count();
            assert!(expected.contains(&endings), "{endings} at {share}");
        }
    }
}
