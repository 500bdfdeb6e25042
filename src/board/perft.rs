//! Leaf counts, which prove the move generator. No hash table; the last ply is counted in bulk.

use super::{Bitboard, Move, Position};

/// The number of move sequences of `depth` plies from `position`.
pub fn perft(position: &Position, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => {
            let mut leaves = 0;
            position
                .generate(&position.pins(), Bitboard::ALL, |_, _, targets| leaves += targets.len());
            leaves as u64
        }
        _ => position.legal_moves().iter().map(|&mv| perft(&position.after(mv), depth - 1)).sum(),
    }
}

/// The count of [`perft`] under each first move. There is none at depth 0.
pub fn divide(position: &Position, depth: u8) -> impl Iterator<Item = (Move, u64)> {
    let moves = position.legal_moves().into_iter().filter(move |_| depth > 0);
    moves.map(move |mv| (mv, perft(&position.after(mv), depth - 1)))
}
