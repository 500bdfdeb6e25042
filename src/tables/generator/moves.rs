//! Moves and unmoves on a placement, which has too few pieces to be worth a whole position.

use crate::board::{Bitboard, Color, PieceKind, Point, attacks};
use crate::tables::index::{Index, Placement};

impl Index {
    #[inline]
    pub(super) fn slots_of(&self, color: Color) -> impl Iterator<Item = usize> {
        self.sides[color.index()].iter().copied()
    }

    /// Whether the king of `color` is attacked, or faces the other. The piece in `captured` is gone.
    #[inline]
    pub(super) fn is_in_check(
        &self,
        placement: &Placement,
        color: Color,
        captured: Option<usize>,
    ) -> bool {
        let Placement { points, occupied, .. } = placement;
        let (king, other) =
            (points[self.kings[color.index()]], points[self.kings[(!color).index()]]);
        let gives_check = |slot: usize| {
            let piece = self.pieces[slot];
            piece.color() != color
                && Some(slot) != captured
                && attacks::captures(piece, points[slot], *occupied).contains(king)
        };
        (king.file() == other.file() && !attacks::between(king, other).intersects(*occupied))
            || self.attacker_slots().any(gives_check)
    }

    /// The empty points that the piece in `slot` can reach, whether or not that exposes its king.
    #[inline(always)]
    pub(super) fn quiet_targets(&self, placement: &Placement, slot: usize) -> Bitboard {
        attacks::destinations(self.pieces[slot], placement.points[slot], placement.occupied)
            & !placement.occupied
    }

    /// The empty points from which the piece in `slot` can have come without a capture.
    #[inline]
    pub(super) fn origins(&self, placement: &Placement, slot: usize) -> Bitboard {
        let (piece, point) = (self.pieces[slot], placement.points[slot]);
        match piece.kind() {
            PieceKind::Horse => {
                attacks::horse_sources(point, placement.occupied) & !placement.occupied
            }
            PieceKind::Pawn => {
                attacks::pawn_sources(piece.color(), point)
                    & piece.reachable_points()
                    & !placement.occupied
            }
            _ => self.quiet_targets(placement, slot),
        }
    }

    /// Hands `visit` each legal capture by `color`, as the slot of the victim and the placement after it,
    /// until it returns true.
    #[inline]
    pub(super) fn find_capture(
        &self,
        placement: &Placement,
        color: Color,
        mut visit: impl FnMut(usize, &Placement) -> bool,
    ) {
        let enemies: Bitboard = self.slots_of(!color).map(|slot| placement.points[slot]).collect();
        for slot in self
            .slots_of(color)
            .filter(|&slot| self.pieces[slot].reachable_points().intersects(enemies))
        {
            for to in
                attacks::captures(self.pieces[slot], placement.points[slot], placement.occupied)
                    & enemies
            {
                let Some(victim) = self.slots_of(!color).find(|&slot| placement.points[slot] == to)
                else {
                    continue;
                };
                let after = moved(placement, slot, to);
                if !self.is_in_check(&after, color, Some(victim)) && visit(victim, &after) {
                    return;
                }
            }
        }
    }
}

/// Only its points are brought up to date, and not its entry.
#[inline]
pub(super) fn moved(placement: &Placement, slot: usize, to: Point) -> Placement {
    let mut after = *placement;
    after.occupied = after.occupied & !Bitboard::of(after.points[slot]) | Bitboard::of(to);
    after.points[slot] = to;
    after
}
