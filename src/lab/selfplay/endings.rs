//! Random endings with few attackers, in which one side tries to win and the other to hold.

use rand::prelude::*;

use crate::board::{Color, Piece, PieceKind, Position, Setup};

const ATTACKERS: [PieceKind; 4] =
    [PieceKind::Rook, PieceKind::Horse, PieceKind::Cannon, PieceKind::Pawn];
const GUARDS: [PieceKind; 2] = [PieceKind::Advisor, PieceKind::Elephant];
const MOST_ATTACKERS: usize = 3;
const MOST_DEFENDING_ATTACKERS: usize = 2;
/// A side's guards all have one chance to be left, so that full sets and bare kings are both common.
const GUARD_SURVIVAL: std::ops::RangeInclusive<f64> = 0.2..=1.0;

/// Black never has more attackers than Red. That is no bias, as the net knows no colours.
pub fn random_ending(rng: &mut impl Rng) -> Position {
    loop {
        let attackers = rng.random_range(1..=MOST_ATTACKERS);
        let defenders = rng.random_range(0..=attackers.min(MOST_DEFENDING_ATTACKERS));
        let pieces = [army(Color::Red, attackers, rng), army(Color::Black, defenders, rng)];
        let mut setup = Setup {
            turn: if rng.random() { Color::Red } else { Color::Black },
            ..Setup::default()
        };
        for piece in pieces.concat() {
            let free = piece.territory().filter(|point| setup.board[point.index()].is_none());
            if let Some(point) = free.choose(rng) {
                setup.board[point.index()] = Some(piece);
            }
        }
        // The gate also refuses a third rook, horse or cannon.
        if let Ok(position) = setup.to_position() {
            return position;
        }
    }
}

fn army(color: Color, attackers: usize, rng: &mut impl Rng) -> Vec<Piece> {
    let mut kinds = vec![PieceKind::King];
    let survival = rng.random_range(GUARD_SURVIVAL);
    for guard in GUARDS {
        kinds.extend((0..guard.full_count()).filter(|_| rng.random_bool(survival)).map(|_| guard));
    }
    kinds.extend((0..attackers).filter_map(|_| ATTACKERS.choose(rng)));
    kinds.into_iter().map(|kind| Piece::new(color, kind)).collect()
}
