//! How near a side is to having no move, and the quiet moves that might stalemate it.

use crate::board::{Bitboard, Move, PieceKind, Point, Position, attacks};

/// The number of legal moves.
#[inline]
pub fn mobility(position: &Position) -> u32 {
    let mut count = 0;
    position.generate(&position.pins(), Bitboard::ALL, |_, _, targets| {
        targets.for_each(|_| count += 1);
    });
    count
}

/// Whether `mv`, which may be any move, can be played and ends the game.
#[inline]
pub fn mates(position: &Position, mv: Move) -> bool {
    position.is_legal(mv) && position.after(mv).is_mated()
}

/// The points on which a move must land if it is to stalemate; usually there is none.
///
/// A waiting piece that cannot be pinned, with a move that cannot screen a cannon, keeps that move
/// unless it is taken or something lands in its way.
#[inline]
pub fn stalemating_points(position: &Position) -> Bitboard {
    let (them, occupied) = (!position.turn(), position.occupied());
    let king = position.king(them);
    let mut points = Bitboard::ALL;
    for from in position.side(them) & !attacks::cross(king) {
        let is_horse_leg =
            from.file().abs_diff(king.file()) == 1 && from.rank().abs_diff(king.rank()) == 1;
        let Some(piece) = position.piece_at(from).filter(|_| !is_horse_leg) else { continue };
        for to in attacks::destinations(piece, from, occupied) & !occupied & !attacks::cross(king) {
            points &= Bitboard::of(from) | obstacles(piece.kind(), from, to);
            if (points & !Bitboard::of(from)).is_empty() {
                break;
            }
        }
        if points.is_empty() {
            break;
        }
    }
    points
}

/// The points on which an enemy piece prevents a move.
#[inline]
fn obstacles(kind: PieceKind, from: Point, to: Point) -> Bitboard {
    match kind {
        PieceKind::Horse | PieceKind::Elephant => Bitboard::of(attacks::horse_leg(from, to)),
        PieceKind::Rook => attacks::between(from, to),
        PieceKind::Cannon => attacks::between(from, to) | Bitboard::of(to),
        _ => Bitboard::EMPTY,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::reference::random_positions;
    use crate::mate::tests::endings;

    #[test]
    fn the_short_cuts_agree_with_making_every_move() {
        let mut stalemates = 0;
        for position in random_positions(21, 10_000).into_iter().chain(endings(22, 20_000)) {
            let expected = position.legal_moves();
            assert_eq!(mobility(&position) as usize, expected.len());
            for &mv in &expected {
                let next = position.after(mv);
                if !next.in_check() && !next.has_legal_move() {
                    assert!(stalemating_points(&position).contains(mv.to()), "{mv} in {position}");
                    stalemates += 1;
                }
            }
        }
        assert!(stalemates > 100, "{stalemates}");
    }
}
