//! Finds what is worth saying about an idle move: the attack that it is forgiven, and the block.

use std::cmp::Reverse;

use super::chase;
use super::conduct::{Excuse, Exemption};
use super::cycle::{CyclePly, traced_back};
use crate::board::{Bitboard, Move, PieceKind, Point, Position, attacks};

/// An enemy piece that loses fewer points than this, and no capture or check, is hardly blocked.
const BLOCKED_POINTS: usize = 3;

/// `excuse` is the rule set's reason why a capture is no chase.
pub(super) fn exemptions(
    step: CyclePly,
    excuse: impl Fn(CyclePly, Move) -> Excuse,
) -> Vec<Exemption> {
    let forgiven = |capture: Move| Exemption {
        excuse: excuse(step, capture),
        piece: capture.from(),
        enemy: capture.to(),
    };
    let attack = attacks_made(step).map(forgiven).min_by_key(|exemption| {
        (
            exemption.excuse != Excuse::ExchangeOffer,
            Reverse(importance(step.after, exemption.enemy)),
        )
    });
    let block =
        blocked(step).map(|enemy| Exemption { excuse: Excuse::Block, piece: step.mv.to(), enemy });
    // Whatever attacks a piece along a line is in its way too, which goes without saying.
    let block = block.filter(|block| attack.is_none_or(|attack| attack.enemy != block.enemy));
    block.into_iter().chain(attack).collect()
}

/// The legal captures that the moved piece has, and those that the move opens for other pieces.
fn attacks_made(CyclePly { before, mv, after }: CyclePly) -> impl Iterator<Item = Move> {
    chase::captures(after, after.side(before.turn())).filter(move |&capture| {
        let origin = traced_back(capture.from(), mv);
        let was_open = origin == capture.from() && reach(before, origin).contains(capture.to());
        !was_open && chase::exposes_nothing_new(after, capture)
    })
}

/// The enemy piece that the move hinders most.
fn blocked(CyclePly { before, mv, after }: CyclePly) -> Option<Point> {
    let enemies = after.major_pieces() & after.side(after.turn());
    let own = after.side(before.turn());
    let mut passed = *before;
    passed.pass();
    let lost = |enemy| reach(before, enemy) & !reach(after, enemy) & !Bitboard::of(mv.to());
    let hindered = enemies.filter(|&enemy| {
        let is_horse = after.kind(PieceKind::Horse).contains(enemy);
        let lost = lost(enemy) & !Bitboard::of(mv.from());
        let is_in_the_way = if is_horse {
            attacks::horse(enemy, before.occupied()).intersects(lost)
        } else {
            lost.into_iter().any(|point| attacks::between(enemy, point).contains(mv.to()))
        };
        let loses_check =
            || lost.into_iter().any(|point| passed.gives_check(Move::new(enemy, point)));
        is_in_the_way
            && (is_horse || lost.intersects(own) || lost.len() >= BLOCKED_POINTS || loses_check())
    });
    hindered.max_by_key(|&enemy| (before.checkers().contains(enemy), lost(enemy).len()))
}

fn reach(position: &Position, point: Point) -> Bitboard {
    position.piece_at(point).map_or(Bitboard::EMPTY, |piece| {
        attacks::destinations(piece, point, position.occupied()) & !position.side(piece.color())
    })
}

/// Orders a rook above a horse or cannon, those above a guard, and a pawn last.
fn importance(position: &Position, point: Point) -> (bool, bool, bool) {
    let is = |kind| position.kind(kind).contains(point);
    (is(PieceKind::Rook), position.major_pieces().contains(point), !is(PieceKind::Pawn))
}
