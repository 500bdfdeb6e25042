//! Random endings with few attackers, in which Red tries to win and Black to hold.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::prelude::*;

use super::material::random_material;
use crate::board::{Color, Piece, Point, Position, Setup};
use crate::nnue::Network;

/// Black has two to this power tries to improve its set-up: anything from a rout to its best.
const LOG_TRIES: RangeInclusive<u32> = 2..=8;

/// Red moves first. That is no bias, as the net knows no colours.
pub fn random_ending(network: &Arc<Network>, rng: &mut impl Rng) -> Position {
    let scattered = random_placement(&random_material(rng), rng);
    let tries = 1 << rng.random_range(LOG_TRIES);
    improve_defence(scattered, tries, network, rng)
}

fn random_placement(pieces: &[Piece], rng: &mut impl Rng) -> Position {
    loop {
        let mut setup = Setup { turn: Color::Red, ..Setup::default() };
        for &piece in pieces {
            place(piece, &mut setup, rng);
        }
        if let Some(position) = without_check(&setup) {
            return position;
        }
    }
}

/// Puts Black's pieces elsewhere at random, and keeps the changes that the net likes.
///
/// Scattered pieces just get picked off. A set-up that the net trusts shows whether it is right to.
fn improve_defence(
    start: Position,
    tries: u32,
    network: &Arc<Network>,
    rng: &mut impl Rng,
) -> Position {
    let (mut best, mut least_lead) = (start, network.evaluate(&start));
    for _ in 0..tries {
        let Some(tried) = with_defender_moved(&best, rng) else { continue };
        let lead = network.evaluate(&tried);
        if lead < least_lead {
            (best, least_lead) = (tried, lead);
        }
    }
    best
}

fn with_defender_moved(position: &Position, rng: &mut impl Rng) -> Option<Position> {
    let mut setup = position.to_setup();
    let from = position.side(Color::Black).choose(rng)?;
    let piece = setup.board[from.index()].take()?;
    place(piece, &mut setup, rng);
    without_check(&setup)
}

/// The net cannot judge a position with a check.
fn without_check(setup: &Setup) -> Option<Position> {
    setup.to_position().ok().filter(|position| !position.in_check())
}

fn place(piece: Piece, setup: &mut Setup, rng: &mut impl Rng) {
    let is_free = |point: &Point| setup.board[point.index()].is_none();
    if let Some(point) = piece.reachable_points().filter(is_free).choose(rng) {
        setup.board[point.index()] = Some(piece);
    }
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::board::PieceKind;

    #[test]
    fn improving_the_defence_moves_only_black_pieces_and_lowers_the_lead() {
        const ENDINGS: usize = 100;
        let network = Network::embedded();
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut lowered = 0;
        for _ in 0..ENDINGS {
            let before = random_placement(&random_material(&mut rng), &mut rng);
            let after = improve_defence(before, 50, &network, &mut rng);
            for kind in PieceKind::ALL {
                assert_eq!(after.points_of(Color::Red, kind), before.points_of(Color::Red, kind));
                assert_eq!(after.kind(kind).len(), before.kind(kind).len());
            }
            assert!(!after.in_check(), "{after}");
            lowered += usize::from(network.evaluate(&after) < network.evaluate(&before));
        }
        assert!(lowered > ENDINGS * 3 / 4, "{lowered}");
    }
}
