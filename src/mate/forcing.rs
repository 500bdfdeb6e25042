//! The moves that can end a game: checks, and quiet moves that might stalemate.

use crate::board::{Bitboard, Move, MoveList, PieceKind, Point, Position, attacks};

/// The legal moves that give check.
#[inline]
pub fn checks(position: &Position) -> MoveList {
    let (us, occupied) = (position.turn(), position.occupied());
    let king = position.king(!us);
    let sight = attacks::sight(king, occupied);
    let cannons = position.points_of(us, PieceKind::Cannon);

    // Pieces that may check by leaving, and points on which any piece becomes a screen.
    let (mut unmaskers, mut screens) = (Bitboard::EMPTY, Bitboard::EMPTY);
    for slider in (cannons | position.points_of(us, PieceKind::Rook)) & attacks::cross(king) {
        let line = attacks::between(king, slider);
        unmaskers |= line;
        if cannons.contains(slider) {
            unmaskers |= Bitboard::of(slider);
            if !line.intersects(occupied) {
                screens |= line;
            }
        }
    }
    for horse in position.points_of(us, PieceKind::Horse) & attacks::horse_ring(king) {
        unmaskers |= Bitboard::of(attacks::horse_leg(horse, king));
    }

    let mut checks = MoveList::new();
    position.generate(&position.pins(), Bitboard::ALL, |piece, from, targets| {
        if unmaskers.contains(from) {
            let moves = targets.map(|to| Move::new(from, to));
            return checks.extend(moves.filter(|&mv| position.gives_check(mv)));
        }
        let posts = match piece.kind() {
            PieceKind::Rook => sight.direct,
            PieceKind::Cannon => sight.screened,
            PieceKind::Horse => attacks::horse_sources(king, occupied),
            PieceKind::Pawn => attacks::pawn_sources(us, king),
            _ => Bitboard::EMPTY,
        };
        (targets & (posts | screens)).for_each(|to| checks.push(Move::new(from, to)));
    });
    checks
}

/// The number of legal moves.
#[inline]
pub fn mobility(position: &Position) -> u32 {
    let mut count = 0;
    position.generate(&position.pins(), Bitboard::ALL, |_, _, targets| {
        targets.for_each(|_| count += 1);
    });
    count
}

/// Whether the side to move has lost. A step of the king is the likeliest way out.
#[inline]
pub fn is_mated(position: &Position) -> bool {
    let king = position.king(position.turn());
    let mut steps = attacks::king(king) & !position.side(position.turn());
    steps.all(|to| !position.checkers_after(Move::new(king, to)).is_empty())
        && !position.has_legal_move()
}

/// Whether `mv`, which may be any move, can be played and ends the game.
#[inline]
pub fn mates(position: &Position, mv: Move) -> bool {
    position.is_legal(mv) && is_mated(&position.after(mv))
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
            let mut expected = position.legal_moves();
            assert_eq!(mobility(&position) as usize, expected.len());
            assert_eq!(is_mated(&position), expected.is_empty());
            for &mv in &expected {
                let next = position.after(mv);
                if !next.in_check() && !next.has_legal_move() {
                    assert!(stalemating_points(&position).contains(mv.to()), "{mv} in {position}");
                    stalemates += 1;
                }
            }
            expected.retain(|mv| position.after(*mv).in_check());
            assert_eq!(checks(&position), expected, "{position}");
        }
        assert!(stalemates > 100, "{stalemates}");
    }
}
