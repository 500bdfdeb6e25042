//! Where self-play games begin.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::prelude::*;

use super::Armies;
use super::endings::random_ending;
use crate::board::{Move, Position};
use crate::nnue::Network;
use crate::search::Score;

/// The share of the other games than endings that begin in a given game, if there are any.
const GIVEN_SHARE: f64 = 0.625;
const LEAST_GIVEN_PLIES: usize = 2;
const RANDOM_PLIES: RangeInclusive<usize> = 8..=11;
const RANDOM_PLIES_AFTER_GIVEN: RangeInclusive<usize> = 1..=2;
const HORSE: u16 = 100;
/// What the mover may lead by at the start. A level ending, or a hopeless one, teaches little.
const OPENING_LEAD: RangeInclusive<i32> = -2 * HORSE as i32..=2 * HORSE as i32;
const ENDING_LEAD: RangeInclusive<i32> = HORSE as i32 / 2..=4 * HORSE as i32;
/// Named endings are played for their fortresses, which have to be tested once the net trusts them.
const NAMED_ENDING_LEAD: RangeInclusive<i32> = 0..=*ENDING_LEAD.end();

#[derive(Clone)]
pub struct Starts {
    /// Games to take early positions from, each a start and its first moves.
    games: Vec<(Position, Vec<Move>)>,
    ending_share: f64,
    /// What endings are played with. With none, they are played with any.
    armies: Vec<Armies>,
}

/// A position that a game may begin in, if a search finds it worth playing.
pub struct Start {
    pub position: Position,
    pub is_ending: bool,
    leads: RangeInclusive<i32>,
}

impl Start {
    pub fn is_worth_playing(&self, score: Score) -> bool {
        self.leads.contains(&score.scaled(HORSE))
    }
}

impl Starts {
    /// `ending_share`, from 0 to 1, of the draws are random endings.
    pub fn new(ending_share: f32) -> Self {
        Self { games: Vec::new(), ending_share: ending_share.into(), armies: Vec::new() }
    }

    pub fn with_armies(self, armies: Vec<Armies>) -> Self {
        Self { armies, ..self }
    }

    /// The moves must be legal.
    pub fn add(&mut self, start: Position, moves: Vec<Move>) {
        self.games.push((start, moves));
    }

    pub fn draw(&self, network: &Arc<Network>, rng: &mut impl Rng) -> Start {
        if rng.random_bool(self.ending_share) {
            let position = random_ending(&self.armies, network, rng);
            let leads = if self.armies.is_empty() { ENDING_LEAD } else { NAMED_ENDING_LEAD };
            return Start { position, is_ending: true, leads };
        }
        let (mut position, random_plies) = match self.games.choose(rng) {
            Some((start, moves)) if rng.random_bool(GIVEN_SHARE) => {
                let plies = rng.random_range(moves.len().min(LEAST_GIVEN_PLIES)..=moves.len());
                let early = moves[..plies].iter().fold(*start, |position, &mv| position.after(mv));
                (early, RANDOM_PLIES_AFTER_GIVEN)
            }
            _ => (Position::start(), RANDOM_PLIES),
        };
        for _ in 0..rng.random_range(random_plies) {
            if let Some(&mv) = position.legal_moves().choose(rng) {
                position.play(mv);
            }
        }
        Start { position, is_ending: false, leads: OPENING_LEAD }
    }
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn only_a_named_ending_is_played_when_it_looks_level() {
        let network = Network::embedded();
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut plays_level = |armies| {
            let start = Starts::new(1.0).with_armies(armies).draw(&network, &mut rng);
            start.leads.contains(&0)
        };
        assert!(plays_level(vec!["Rnbb".parse().unwrap()]));
        assert!(!plays_level(Vec::new()));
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
