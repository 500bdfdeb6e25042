//! Random endings with few attackers, in which Red tries to win and Black to hold.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::prelude::*;

use crate::board::{Color, Piece, PieceKind, Point, Position, Setup};
use crate::nnue::Network;

const ATTACKERS: [PieceKind; 4] =
    [PieceKind::Rook, PieceKind::Horse, PieceKind::Cannon, PieceKind::Pawn];
const GUARDS: [PieceKind; 2] = [PieceKind::Advisor, PieceKind::Elephant];

/// Numbers of pieces, each with its weight in a draw.
type Counts = [(usize, u32); 3];
const RED_ATTACKERS: Counts = [(1, 3), (2, 4), (3, 2)];
const BLACK_ATTACKERS: Counts = [(0, 2), (1, 4), (2, 1)];
/// Most fortresses rest on a pair.
const GUARDS_OF_A_KIND: Counts = [(0, 3), (1, 2), (2, 4)];
/// Black has two to this power tries to improve its set-up: anything from a rout to its best.
const LOG_TRIES: RangeInclusive<u32> = 2..=8;

/// Red moves first. That is no bias, as the net knows no colours.
pub fn random_ending(network: &Arc<Network>, rng: &mut impl Rng) -> Position {
    let scattered = scattered_ending(rng);
    let tries = 1 << rng.random_range(LOG_TRIES);
    fortify(scattered, tries, network, rng)
}

fn scattered_ending(rng: &mut impl Rng) -> Position {
    loop {
        let armies =
            [army(Color::Red, RED_ATTACKERS, rng), army(Color::Black, BLACK_ATTACKERS, rng)];
        let mut setup = Setup { turn: Color::Red, ..Setup::default() };
        for piece in armies.concat() {
            place(piece, &mut setup, rng);
        }
        // The gate also refuses a third rook, horse or cannon.
        if let Some(position) = without_check(&setup) {
            return position;
        }
    }
}

/// Puts Black's pieces elsewhere at random, and keeps the changes that the net likes.
///
/// Scattered pieces just get picked off. A set-up that the net trusts shows whether it is right to.
fn fortify(start: Position, tries: u32, network: &Arc<Network>, rng: &mut impl Rng) -> Position {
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
    if let Some(point) = piece.territory().filter(is_free).choose(rng) {
        setup.board[point.index()] = Some(piece);
    }
}

fn army(color: Color, attackers: Counts, rng: &mut impl Rng) -> Vec<Piece> {
    let mut kinds = vec![PieceKind::King];
    for guard in GUARDS {
        kinds.extend(std::iter::repeat_n(guard, draw_count(GUARDS_OF_A_KIND, rng)));
    }
    let attackers = draw_count(attackers, rng);
    kinds.extend((0..attackers).filter_map(|_| ATTACKERS.choose(rng)));
    kinds.into_iter().map(|kind| Piece::new(color, kind)).collect()
}

fn draw_count(counts: Counts, rng: &mut impl Rng) -> usize {
    counts.choose_weighted(rng, |&(_, weight)| weight).map_or(0, |&(count, _)| count)
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn fortifying_moves_only_black_pieces_and_lowers_the_lead() {
        const ENDINGS: usize = 100;
        let network = Network::embedded();
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut lowered = 0;
        for _ in 0..ENDINGS {
            let before = scattered_ending(&mut rng);
            let after = fortify(before, 50, &network, &mut rng);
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
