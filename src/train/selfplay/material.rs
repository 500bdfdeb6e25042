//! The pieces that a random ending is played with. Red is the side that tries to win.

use rand::prelude::*;

use crate::board::{Color, Piece, PieceKind};

const ATTACKERS: [PieceKind; 4] =
    [PieceKind::Rook, PieceKind::Horse, PieceKind::Cannon, PieceKind::Pawn];
const GUARDS: [PieceKind; 2] = [PieceKind::Advisor, PieceKind::Elephant];

/// Numbers of pieces, each with its weight in a draw.
type Counts = &'static [(usize, u32)];
const RED_ATTACKERS: Counts = &[(1, 3), (2, 4), (3, 3)];
const BLACK_ATTACKERS: Counts = &[(0, 2), (1, 5), (2, 3), (3, 1)];
/// Of each kind. Red's matter less, and without them a capture more often leads into a table.
const RED_GUARDS: Counts = &[(0, 3), (1, 1), (2, 1)];
/// Most fortresses rest on a pair.
const BLACK_GUARDS: Counts = &[(0, 3), (1, 2), (2, 4)];

/// Kings and guards come first, so that no other piece takes their few points.
pub fn random_material(rng: &mut impl Rng) -> Vec<Piece> {
    loop {
        let mut pieces = Vec::new();
        for (color, attackers, guards) in
            [(Color::Red, RED_ATTACKERS, RED_GUARDS), (Color::Black, BLACK_ATTACKERS, BLACK_GUARDS)]
        {
            let mut kinds = vec![PieceKind::King];
            for kind in GUARDS {
                kinds.extend(std::iter::repeat_n(kind, draw_count(guards, rng)));
            }
            kinds.extend((0..draw_count(attackers, rng)).filter_map(|_| ATTACKERS.choose(rng)));
            pieces.extend(kinds.into_iter().map(|kind| Piece::new(color, kind)));
        }
        pieces.sort_by_key(|piece| piece.index());
        if pieces.chunk_by(Piece::eq).all(|alike| alike.len() <= alike[0].kind().full_count()) {
            return pieces;
        }
    }
}

fn draw_count(counts: Counts, rng: &mut impl Rng) -> usize {
    counts.choose_weighted(rng, |&(_, weight)| weight).map_or(0, |&(count, _)| count)
}
