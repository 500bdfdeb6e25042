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
/// Most fortresses rest on a pair.
const GUARDS_OF_A_KIND: Counts = &[(0, 3), (1, 2), (2, 4)];

/// Kings and guards come first, so that no other piece takes their few points.
pub fn random_material(rng: &mut impl Rng) -> Vec<Piece> {
    loop {
        let mut pieces = Vec::new();
        for (color, counts) in [(Color::Red, RED_ATTACKERS), (Color::Black, BLACK_ATTACKERS)] {
            let mut kinds = vec![PieceKind::King];
            for kind in GUARDS {
                kinds.extend(std::iter::repeat_n(kind, draw_count(GUARDS_OF_A_KIND, rng)));
            }
            kinds.extend((0..draw_count(counts, rng)).filter_map(|_| ATTACKERS.choose(rng)));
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
