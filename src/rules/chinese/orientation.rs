//! One way to look at a move and its three twins, mirrored and with the colours swapped.
//!
//! A probe that runs out of nodes depends on the order of moves. Turning the board first makes
//! even that answer the same for all four.

use super::classify::Classifier;
use crate::board::{Color, Move, Point, Position};
use crate::rules::conduct::Threat;
use crate::rules::cycle::CyclePly;

/// A turning of the board. Applied twice, it gives the original.
#[derive(Clone, Copy)]
pub(super) struct Orientation {
    flip: bool,
    mirror: bool,
}

impl Orientation {
    /// Red moves, from the left half or, on the middle file, as the pieces decide.
    pub fn of(CyclePly { before, mv, .. }: CyclePly) -> Self {
        let flip = before.turn() == Color::Black;
        let files = |mv: Move| (mv.from().file(), mv.to().file());
        let key = |mirror| Self { flip, mirror }.position(before).key();
        let order = files(mv).cmp(&files(mv.mirrored())).then_with(|| key(false).cmp(&key(true)));
        Self { flip, mirror: order.is_gt() }
    }

    pub fn classifier(self, step: CyclePly) -> Classifier {
        Classifier::new(self.position(step.before), self.mv(step.mv))
    }

    fn position(self, position: &Position) -> Position {
        let position = if self.flip { position.flipped() } else { *position };
        if self.mirror { position.mirrored() } else { position }
    }

    pub fn mv(self, mv: Move) -> Move {
        Move::new(self.point(mv.from()), self.point(mv.to()))
    }

    pub fn threat(self, threat: Threat) -> Threat {
        let [attacker, victim] = [threat.attacker, threat.victim].map(|point| self.point(point));
        Threat { attacker, victim, first: self.mv(threat.first), ..threat }
    }

    fn point(self, point: Point) -> Point {
        let point = if self.flip { point.flipped() } else { point };
        if self.mirror { point.mirrored() } else { point }
    }
}
