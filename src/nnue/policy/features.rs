//! What the policy is told of a position and of each quiet move, as rows of its weights.

use arrayvec::ArrayVec;

use super::cover::{Attacks, threatening_points};
use crate::board::{
    Bitboard, Color, MAX_MOVES, Move, Movers, PIECES_OF_SIDE, Piece, PieceKind, Point, Position,
};
use crate::nnue::features::{INPUTS, input};
use crate::nnue::{Simd, compiled_once};

/// A piece is out of reach, attacked, or in danger: attacked by a cheaper piece or unprotected.
const EXPOSURES: usize = 3;
/// A move checks or not, and threatens to win a piece or not.
const EFFECTS: usize = 4;
const CHECKS: usize = 2;

/// The mover's pieces are half of a perspective's inputs. So a piece where it leaves is numbered by its own
/// side's perspective, and where it arrives by the other's.
const FIRST_POST: usize = EXPOSURES * INPUTS;
const FIRST_MANNER: usize = FIRST_POST + INPUTS;
pub const ROWS: usize = FIRST_MANNER + PieceKind::COUNT * EXPOSURES * EXPOSURES * EFFECTS;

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
    /// For the piece where it leaves, for the piece where it arrives, and for the manner of the
    /// move, which is its risks and its effects.
    pub rows: [u16; 3],
}

impl Features {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let (mut features, mut movers) = (Self::default(), Movers::new());
        position.list_movers(&position.pins(), !position.occupied(), &mut movers);
        features.fill(Simd::detect(), position, &movers);
        features
    }

    /// Adds those of `position`, in which `movers` have the quiet moves, to empty lists.
    #[inline(always)]
    pub fn fill(&mut self, simd: Simd, position: &Position, movers: &Movers) {
        let cover = |side| compiled_once!(simd, |_| Attacks::of(position, side));
        let covers = [cover(Color::Red), cover(Color::Black)];
        let exposed = ExposedPieces::of(position, &covers);
        self.list_inputs(position, &exposed);
        self.list_moves(movers, &exposed, &Arrivals::by_kind(position, &covers));
    }

    /// One for each piece, and a second if it is attacked.
    #[inline(always)]
    fn list_inputs(&mut self, position: &Position, exposed: &ExposedPieces) {
        let viewer = position.turn();
        position.pieces().for_each(
            #[inline(always)]
            |(point, piece)| self.inputs.push(input(viewer, piece, point) as u16),
        );
        for point in exposed.attacked {
            if let Some(piece) = position.piece_at(point) {
                let first = exposed.exposure(point) * INPUTS;
                self.inputs.push((first + input(viewer, piece, point)) as u16);
            }
        }
    }

    #[inline(always)]
    fn list_moves(
        &mut self,
        movers: &Movers,
        exposed: &ExposedPieces,
        arrivals: &[Arrivals; PieceKind::COUNT],
    ) {
        for &(piece, from, targets) in movers {
            let kind = piece.kind().index();
            let departure = (FIRST_POST + input(piece.color(), piece, from)) as u16;
            let first_manner =
                FIRST_MANNER + (kind * EXPOSURES + exposed.exposure(from)) * EXPOSURES * EFFECTS;
            for to in targets {
                let arrival = (FIRST_POST + input(!piece.color(), piece, to)) as u16;
                let manner = arrivals[kind].manner(to);
                let rows = [departure, arrival, (first_manner + manner) as u16];
                self.moves.push(QuietMove { piece, mv: Move::new(from, to), rows });
            }
        }
    }
}

impl QuietMove {
    /// A guess, as by [`Position::checking_points`].
    #[inline(always)]
    pub fn checks(&self) -> bool {
        usize::from(self.rows[2]).wrapping_sub(FIRST_MANNER) & CHECKS != 0
    }
}

/// The pieces of both sides that are attacked, and those of them that are in danger.
struct ExposedPieces {
    attacked: Bitboard,
    endangered: Bitboard,
}

impl ExposedPieces {
    #[inline(always)]
    fn of(position: &Position, covers: &[Attacks; Color::ALL.len()]) -> Self {
        let (mut attacked, mut endangered) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for side in Color::ALL {
            let (own, other) = (&covers[side.index()], &covers[(!side).index()]);
            attacked |= position.side(side) & other.once;
            endangered |= position.side(side) & other.endangered_pieces(position, own.once);
        }
        Self { attacked, endangered }
    }

    #[inline(always)]
    fn exposure(&self, point: Point) -> usize {
        usize::from(self.attacked.contains(point)) + usize::from(self.endangered.contains(point))
    }
}

/// For one kind of the mover's pieces, and each half of a bitboard: the points from which it would
/// threaten to win a piece, or check, and those where it would be attacked, or in danger.
#[derive(Clone, Copy)]
struct Arrivals([[u64; 4]; 2]);

impl Arrivals {
    #[inline(always)]
    fn by_kind(
        position: &Position,
        covers: &[Attacks; Color::ALL.len()],
    ) -> [Self; PieceKind::COUNT] {
        let (own, other) = (&covers[position.turn().index()], &covers[(!position.turn()).index()]);
        let (threats, checks) =
            (threatening_points(position, other.once), position.checking_points());
        let mut arrivals = [Self([[0; _]; _]); _];
        for kind in PieceKind::ALL {
            // Any piece but a cannon covers the points that it moves to, and cannot protect itself.
            let protected = if kind == PieceKind::Cannon { own.once } else { own.twice };
            let (index, endangered) = (kind.index(), other.danger_to(kind, protected));
            for (place, points) in
                [threats[index], checks[index], other.once, endangered].into_iter().enumerate()
            {
                [arrivals[index].0[0][place], arrivals[index].0[1][place]] = points.halves();
            }
        }
        arrivals
    }

    /// The exposure at `to`, and the effects of arriving there.
    #[inline(always)]
    fn manner(&self, to: Point) -> usize {
        let (half, bit) = (to.index() / u64::BITS as usize, to.index() % u64::BITS as usize);
        let has = |place: usize| (self.0[half][place] >> bit) as usize & 1;
        has(0) + CHECKS * has(1) + EFFECTS * (has(2) + has(3))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How exposed the piece is before and after the move, whether it checks, and whether it threatens.
    fn manner(fen: &str, mv: &str) -> [usize; 4] {
        let (position, mv): (Position, Move) = (fen.parse().unwrap(), mv.parse().unwrap());
        let features = Features::of(&position);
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
