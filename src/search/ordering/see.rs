//! Static exchange evaluation: what a series of captures on one point comes to.

use multiversion::multiversion;

use crate::board::{Bitboard, Color, Move, Piece, PieceKind, Point, Position, attacks};
use crate::search::params::*;
use crate::search::score::{MATE, Value};

/// The worth of `piece` when it is taken on `point`.
#[inline]
pub fn worth(piece: Piece, point: Point) -> Value {
    const BY_KIND: [Value; PieceKind::COUNT] =
        [MATE, GUARD_VALUE, GUARD_VALUE, HORSE_VALUE, ROOK_VALUE, CANNON_VALUE, PAWN_VALUE];
    let crossed_pawn = (piece.kind() == PieceKind::Pawn) & !point.is_home_of(piece.color());
    if crossed_pawn { CROSSED_PAWN_VALUE } else { BY_KIND[piece.kind().index()] }
}

/// The worth of what `mv` captures.
#[inline]
pub fn gain(position: &Position, mv: Move) -> Value {
    position.piece_at(mv.to()).map_or(0, |victim| worth(victim, mv.to()))
}

/// Whether the legal move `mv` nets at least `threshold` when each side recaptures with its
/// cheapest piece or stops. Pins are ignored.
///
/// The attackers are found anew after every capture: a piece that leaves may have been a cannon's
/// screen or a horse's leg, so they do not only grow as they do in western chess.
#[inline(always)]
pub fn at_least(position: &Position, mv: Move, threshold: Value) -> bool {
    let mover = position.mover(mv);
    let (balance, at_stake) = (gain(position, mv) - threshold, worth(mover, mv.to()));
    balance >= 0
        && (balance >= at_stake
            || mover.kind() == PieceKind::King
            || survives_recaptures(position, mv, balance, at_stake))
}

/// The side that is behind has to capture, until it cannot or would gain too little.
#[multiversion(targets("x86_64+bmi1+bmi2"))]
fn survives_recaptures(position: &Position, mv: Move, balance: Value, at_stake: Value) -> bool {
    let (target, mut balance, mut at_stake) = (mv.to(), balance, at_stake);
    let mut occupied = position.occupied_after(mv);
    let mut behind = !position.turn();
    while balance < at_stake {
        let Some((kind, from)) = cheapest_attacker(position, behind, target, occupied) else {
            break;
        };
        occupied ^= Bitboard::of(from);
        if kind == PieceKind::King && is_guarded(position, !behind, target, occupied) {
            break;
        }
        balance = at_stake - balance - 1;
        at_stake =
            if kind == PieceKind::King { 0 } else { worth(Piece::new(behind, kind), target) };
        behind = !behind;
    }
    behind != position.turn()
}

#[inline(always)]
fn cheapest_attacker(
    position: &Position,
    side: Color,
    target: Point,
    occupied: Bitboard,
) -> Option<(PieceKind, Point)> {
    let own = position.side(side) & occupied & !Bitboard::of(target);
    let find =
        |kind, sources: Bitboard| Some((kind, (sources & own & position.kind(kind)).first()?));
    let is_near = |kind| Piece::new(side, kind).reachable_points().contains(target);
    let in_palace = is_near(PieceKind::King);

    find(PieceKind::Pawn, attacks::pawn_sources(side, target))
        .or_else(|| in_palace.then(|| find(PieceKind::Advisor, attacks::advisor(target)))?)
        .or_else(|| {
            is_near(PieceKind::Elephant)
                .then(|| find(PieceKind::Elephant, attacks::elephant(target, occupied)))?
        })
        .or_else(|| {
            find(PieceKind::Horse, attacks::horse_ring(target))?;
            find(PieceKind::Horse, attacks::horse_sources(target, occupied))
        })
        .or_else(|| {
            let sight = attacks::sight(target, occupied);
            find(PieceKind::Cannon, sight.screened).or_else(|| find(PieceKind::Rook, sight.direct))
        })
        .or_else(|| in_palace.then(|| find(PieceKind::King, attacks::king(target)))?)
}

/// Whether `side` keeps the other king from `target`, by a piece or by facing it with its own king.
#[cold]
fn is_guarded(position: &Position, side: Color, target: Point, occupied: Bitboard) -> bool {
    position.king_attackers(!side, target, occupied).intersects(occupied)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_see(fen: &str, mv: &str, expected: Value) {
        let (position, mv) = (fen.parse().unwrap(), mv.parse().unwrap());
        assert!(at_least(&position, mv, expected), "{fen} nets less");
        assert!(!at_least(&position, mv, expected + 1), "{fen} nets more");
    }

    #[test]
    fn a_cannon_recaptures_only_over_one_screen() {
        assert_see("c3k4/9/9/n8/9/9/9/9/9/R2K5 w", "a0a6", HORSE_VALUE);
        assert_see("c3k4/9/b8/n8/9/9/9/9/9/R2K5 w", "a0a6", HORSE_VALUE - ROOK_VALUE);
    }

    #[test]
    fn a_screen_that_captures_disarms_its_cannon() {
        assert_see("4k4/r8/9/p8/9/R8/9/9/9/C2K5 w", "a4a6", PAWN_VALUE - ROOK_VALUE);
    }

    #[test]
    fn a_piece_that_leaves_can_arm_a_cannon() {
        assert_see("4k4/r8/9/p8/9/R8/P8/9/9/3K5 w", "a4a6", PAWN_VALUE - ROOK_VALUE);
        assert_see("4k4/r8/9/p8/9/R8/P8/9/9/C2K5 w", "a4a6", PAWN_VALUE);
    }

    #[test]
    fn a_king_does_not_recapture_into_the_other_kings_file() {
        assert_see("3k5/R2n5/9/9/9/9/9/9/9/4K4 w", "a8d8", HORSE_VALUE - ROOK_VALUE);
        assert_see("9/R2nk4/9/9/9/9/9/9/9/3K5 w", "a8d8", HORSE_VALUE);
    }
}
