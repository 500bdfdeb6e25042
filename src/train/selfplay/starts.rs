//! Where self-play games begin.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::prelude::*;

use super::Material;
use super::endings::random_ending;
use crate::board::{Move, Position};
use crate::nnue::Network;
use crate::search::Score;
use crate::train::game_file::SIMPLE_MAJOR_PIECES;

/// Of the games that are no endings, this share begins in a given game, if there are any.
const GIVEN_SHARE: f64 = 0.625;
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
const ENDING_LEAD: RangeInclusive<i32> = HORSE_IN_LEADS as i32 / 2..=4 * HORSE_IN_LEADS as i32;
/// Named endings are played for their fortresses, which have to be tested once the net trusts them.
const NAMED_ENDING_LEAD: RangeInclusive<i32> = 0..=*ENDING_LEAD.end();

#[derive(Clone)]
pub struct Starts {
    /// Games to take early positions from, each a start and its first moves.
    games: Vec<(Position, Vec<Move>)>,
    /// For each material that those games reach in their endings, the positions that have it.
    endings: Vec<Vec<Position>>,
    ending_share: f64,
    /// What endings are played with. With none, they are played with any.
    materials: Vec<Material>,
}

/// A position that a game may begin in, if a search finds it worth playing.
pub struct Start {
    pub position: Position,
    pub is_random_ending: bool,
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
        Self { games: Vec::new(), endings: Vec::new(), ending_share, materials: Vec::new() }
    }

    pub fn with_materials(self, materials: Vec<Material>) -> Self {
        Self { materials, ..self }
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
        Start { position, is_random_ending: false, leads: OPENING_LEAD }
    }

    fn draw_ending(&self, network: &Arc<Network>, rng: &mut impl Rng) -> Start {
        if self.materials.is_empty()
            && let Some(&given) = self.endings.choose(rng).and_then(|it| it.choose(rng))
        {
            let position = after_random_moves(given, RANDOM_PLIES_AFTER_GIVEN, rng);
            return Start { position, is_random_ending: false, leads: GIVEN_ENDING_LEAD };
        }
        let position = random_ending(&self.materials, network, rng);
        let leads = if self.materials.is_empty() { ENDING_LEAD } else { NAMED_ENDING_LEAD };
        Start { position, is_random_ending: true, leads }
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
    fn only_a_named_ending_is_played_when_it_looks_level() {
        let network = Network::embedded();
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut plays_level = |materials| {
            let start = Starts::new(1.0).with_materials(materials).draw(&network, &mut rng);
            start.leads.contains(&0)
        };
        assert!(plays_level(vec!["Rnbb".parse().unwrap()]));
        assert!(!plays_level(Vec::new()));
    }

    #[test]
    fn each_material_that_a_given_game_reaches_is_drawn_as_often() {
        let network = Network::embedded();
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let moves = "c0a2 d9d8 a2c0 d8d9 c0a2 d9d8 a2c0 d8d9 i0i5";
        let mut starts = Starts::new(1.0);
        let start = "3k5/9/9/9/8p/9/9/9/9/2B1K3R w".parse().unwrap();
        starts.add(start, moves.split(' ').map(|text| text.parse().unwrap()).collect(), 0);
        let positions = (0..1000).map(|_| starts.draw(&network, &mut rng).position);
        let with_pawn = positions.filter(|it| it.pieces().count() == 5).count();
        assert!((400..=550).contains(&with_pawn), "{with_pawn}");
    }

    #[test]
    fn endings_have_the_share_that_is_asked_for() {
        let network = Network::embedded();
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for (share, expected) in [(0.0, 0..=0), (0.25, 200..=300), (1.0, 1000..=1000)] {
            let starts = Starts::new(share);
            let positions = (0..1000).map(|_| starts.draw(&network, &mut rng).position);
            let endings = positions.filter(|it| it.attacking_pieces().len() <= 5).count();
            assert!(expected.contains(&endings), "{endings} at {share}");
        }
    }
}
