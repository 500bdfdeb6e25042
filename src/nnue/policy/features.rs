//! What the policy is told of a position and of each quiet move, as rows of its weights.

use arrayvec::ArrayVec;

use super::cover::{Attacks, threatening_points};
use crate::board::{Bitboard, Color, MAX_MOVES, Move, Piece, PieceKind, Pins, Point, Position};
use crate::nnue::features::{INPUTS, input};

/// A piece is out of reach, attacked, or in danger: attacked by a cheaper piece or unprotected.
const EXPOSURES: usize = 3;
/// A move checks or not, and threatens to win a piece or not.
const EFFECTS: usize = 4;

/// The mover's pieces are half of a perspective's inputs. So a piece where it leaves is numbered by its own
/// side's perspective, and where it arrives by the other's.
const FIRST_POST: usize = EXPOSURES * INPUTS;
const FIRST_MANNER: usize = FIRST_POST + INPUTS;
pub const ROWS: usize = FIRST_MANNER + PieceKind::COUNT * EXPOSURES * EXPOSURES * EFFECTS;

const PIECES_OF_SIDE: usize = 16;

/// At most two for each piece.
pub type Inputs = ArrayVec<u16, { 4 * PIECES_OF_SIDE }>;

/// The rows that one position calls for.
#[derive(Default)]
pub struct Features {
    /// Their sum is the hidden layer.
    pub inputs: Inputs,
    pub moves: ArrayVec<QuietMove, MAX_MOVES>,
}

#[derive(Clone, Copy)]
pub struct QuietMove {
    pub piece: Piece,
    pub mv: Move,
    /// A guess, as by [`Position::checking_points`].
    pub checks: bool,
    /// For the piece where it leaves, for the piece where it arrives, and for the manner of the
    /// move, which is its risks and its effects.
    pub rows: [u16; 3],
}

impl Features {
    /// Adds those of `position` to empty lists.
    #[inline(always)]
    pub fn fill(&mut self, position: &Position, pins: &Pins) {
        let position_features = PositionFeatures::new(position);
        position_features.list_inputs(&mut self.inputs);
        position_features.for_each_move(
            pins,
            #[inline(always)]
            |quiet| self.moves.push(quiet),
        );
    }
}

/// A position as the side to move sees it, with who attacks what.
pub struct PositionFeatures<'a> {
    position: &'a Position,
    covers: [Attacks; Color::ALL.len()],
    /// For each kind of the mover's pieces, the points from which it would check.
    checks: [Bitboard; PieceKind::COUNT],
    /// And those from which it would threaten to win a piece.
    threats: [Bitboard; PieceKind::COUNT],
}

impl<'a> PositionFeatures<'a> {
    #[inline(always)]
    pub fn new(position: &'a Position) -> Self {
        let covers = [Attacks::of(position, Color::Red), Attacks::of(position, Color::Black)];
        let protected = covers[(!position.turn()).index()].once;
        let threats = threatening_points(position, protected);
        Self { position, covers, checks: position.checking_points(), threats }
    }

    /// The rows whose sum is the hidden layer: one for each piece, and a second if it is attacked.
    #[inline(always)]
    pub fn list_inputs(&self, inputs: &mut Inputs) {
        let (position, viewer) = (self.position, self.position.turn());
        position.pieces().for_each(
            #[inline(always)]
            |(point, piece)| inputs.push(input(viewer, piece, point) as u16),
        );
        let attacked = |side: Color| position.side(side) & self.cover(!side).once;
        for point in attacked(Color::Red) | attacked(Color::Black) {
            if let Some(piece) = position.piece_at(point) {
                let first = self.exposure(piece, point) * INPUTS;
                inputs.push((first + input(viewer, piece, point)) as u16);
            }
        }
    }

    #[inline(always)]
    pub fn for_each_move(&self, pins: &Pins, mut visit: impl FnMut(QuietMove)) {
        // Listing the pieces first leaves one copy of the loop below, and not one for each kind.
        let mut movers = ArrayVec::<_, PIECES_OF_SIDE>::new();
        let empty = !self.position.occupied();
        self.position.generate(
            pins,
            empty,
            #[inline(always)]
            |piece, from, targets| movers.push((piece, from, targets)),
        );
        for &(piece, from, targets) in &movers {
            self.departure(piece, from).for_each_arrival(targets, &mut visit);
        }
    }

    /// What the quiet moves of the mover's `piece` on `from` have in common.
    #[inline(always)]
    fn departure(&self, piece: Piece, from: Point) -> Departure {
        let (kind, own, other) =
            (piece.kind(), self.cover(piece.color()), self.cover(!piece.color()));
        // Any piece but a cannon covers the points that it moves to, and cannot protect itself.
        let protected = if kind == PieceKind::Cannon { own.once } else { own.twice };
        let manner = kind.index() * EXPOSURES + self.exposure(piece, from);
        Departure {
            piece,
            from,
            row: FIRST_POST + input(piece.color(), piece, from),
            first_manner: FIRST_MANNER + manner * EXPOSURES * EFFECTS,
            attacked: other.once,
            endangered: other.danger_to(kind, protected),
            checks: self.checks[kind.index()],
            threats: self.threats[kind.index()],
        }
    }

    #[inline(always)]
    fn cover(&self, side: Color) -> &Attacks {
        &self.covers[side.index()]
    }

    #[inline(always)]
    fn exposure(&self, piece: Piece, point: Point) -> usize {
        let (own, other) = (self.cover(piece.color()), self.cover(!piece.color()));
        let endangered = other.danger_to(piece.kind(), own.once);
        usize::from(other.once.contains(point)) + usize::from(endangered.contains(point))
    }
}

/// A piece that is about to move.
struct Departure {
    piece: Piece,
    from: Point,
    row: usize,
    first_manner: usize,
    attacked: Bitboard,
    endangered: Bitboard,
    checks: Bitboard,
    threats: Bitboard,
}

impl Departure {
    #[inline(always)]
    fn for_each_arrival(&self, targets: Bitboard, visit: &mut impl FnMut(QuietMove)) {
        let piece = self.piece;
        for half in 0..2 {
            let mut left = targets.halves()[half];
            while left != 0 {
                let bit = left.trailing_zeros() as usize;
                left &= left - 1;
                let to = Point::from_index(half * u64::BITS as usize + bit);
                let has = |points: Bitboard| (points.halves()[half] >> bit) as usize & 1;
                let exposure = has(self.attacked) + has(self.endangered);
                let manner = exposure * EFFECTS + 2 * has(self.checks) + has(self.threats);
                let arrival = FIRST_POST + input(!piece.color(), piece, to);
                let rows = [self.row as u16, arrival as u16, (self.first_manner + manner) as u16];
                let checks = has(self.checks) != 0;
                visit(QuietMove { piece, mv: Move::new(self.from, to), checks, rows });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How exposed the piece is before and after the move, whether it checks, and whether it threatens.
    fn manner(fen: &str, mv: &str) -> [usize; 4] {
        let (position, mv): (Position, Move) = (fen.parse().unwrap(), mv.parse().unwrap());
        let mut features = Features::default();
        features.fill(&position, &position.pins());
        let quiet = features.moves.iter().find(|quiet| quiet.mv == mv).unwrap();
        let manner = usize::from(quiet.rows[2]) - FIRST_MANNER;
        let exposures = manner / EFFECTS;
        [exposures / EXPOSURES % EXPOSURES, exposures % EXPOSURES, manner / 2 % 2, manner % 2]
    }

    #[test]
    fn a_piece_is_in_danger_from_a_cheaper_one_or_without_protection() {
        assert_eq!(manner("4k4/9/9/1n7/9/R8/9/9/9/R2K5 w", "a4c4"), [2, 2, 0, 0]);
        assert_eq!(manner("4k4/9/9/8r/9/R8/9/9/9/3K5 w", "a4a6"), [0, 2, 0, 1]);
        assert_eq!(manner("4k4/9/9/8r/9/R8/9/9/9/R2K5 w", "a4a1"), [0, 0, 0, 0]);
        assert_eq!(manner("4k4/9/9/8r/1N7/9/9/9/9/R2K5 w", "a0a6"), [0, 2, 0, 1]);
        assert_eq!(manner("4k4/9/9/8r/9/1N7/9/9/9/R2K5 w", "a0a6"), [0, 1, 0, 1]);
    }

    #[test]
    fn a_cannon_checks_and_threatens_only_over_a_screen() {
        let fen = "4k3r/4a4/9/8p/9/9/9/C8/9/3K5 w";
        assert_eq!(manner(fen, "a2e2"), [0, 0, 1, 0]);
        assert_eq!(manner(fen, "a2i2"), [0, 0, 0, 1]);
        assert_eq!(manner(fen, "a2b2"), [0, 0, 0, 0]);
    }
}
