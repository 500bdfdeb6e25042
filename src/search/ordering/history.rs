//! How well moves have done in earlier nodes, for ordering, pruning and reducing.

use bytemuck::Zeroable;

use crate::board::{Color, Move, Piece, PieceKind, PieceSquare, Point, Position};
use crate::search::params::*;
use crate::sys;

/// A running score that a bonus pulls towards a limit, the less the nearer it is.
#[derive(Clone, Copy, Zeroable)]
pub struct Gravity<const LIMIT: i32>(i16);

impl<const LIMIT: i32> Gravity<LIMIT> {
    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    pub fn add(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT, LIMIT);
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

type MoveHistory = Gravity<HISTORY_LIMIT>;

/// The moves one, two and four plies back, as rows of the continuation history.
#[derive(Clone, Copy)]
pub struct ContinuationRows(pub [usize; 3]);

impl ContinuationRows {
    /// The row for a pass, or for a move before the root.
    pub const NO_MOVE: usize = PieceSquare::COUNT;
}

/// For each piece of one side on each point that it can reach. A node needs nearly all of it.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
struct ContinuationRow([MoveHistory; PieceSquare::COUNT / Color::ALL.len()]);

/// The place in a [`ContinuationRow`] of `piece` after `mv`.
#[inline(always)]
fn column(piece: Piece, mv: Move) -> usize {
    PieceSquare::index_in_side(piece, mv.to())
}

#[derive(Zeroable)]
pub struct History {
    butterfly: [[[MoveHistory; Point::COUNT]; Point::COUNT]; Color::ALL.len()],
    /// By an earlier move and this one. The colours keep replies and follow-ups apart.
    continuations: [[ContinuationRow; Color::ALL.len()]; PieceSquare::COUNT + 1],
    captures: [[MoveHistory; PieceKind::COUNT]; PieceSquare::COUNT],
}

/// The reward for a move that ended a search of `depth`.
pub fn bonus(depth: i32) -> i32 {
    (history_bonus_slope() * depth - history_bonus_offset()).min(history_bonus_max())
}

/// The malus for the moves that were tried before it.
pub fn malus(depth: i32) -> i32 {
    (history_malus_slope() * depth - history_bonus_offset()).min(history_malus_max())
}

impl History {
    #[inline(always)]
    pub fn prefetch(&self, mover: Color, context: ContinuationRows) {
        const IN_CACHE_LINE: usize = align_of::<ContinuationRow>() / size_of::<MoveHistory>();
        for row in context.0 {
            let row = &self.continuations[row][mover.index()].0;
            row.chunks(IN_CACHE_LINE).for_each(|line| sys::prefetch(&line[0]));
        }
    }

    /// The history score of any quiet move of `mover` in `context`.
    #[inline(always)]
    pub fn quiets(&self, mover: Color, context: ContinuationRows) -> impl Fn(Piece, Move) -> i32 {
        let [reply, follow_up, later_follow_up] =
            context.0.map(|row| &self.continuations[row][mover.index()].0);
        let butterfly = &self.butterfly[mover.index()];
        move |piece, mv| {
            let column = column(piece, mv);
            let sixteenths = butterfly[mv.from().index()][mv.to().index()].get()
                * history_butterfly_sixteenths()
                + later_follow_up[column].get() * history_four_back_sixteenths();
            (sixteenths >> 4) + reply[column].get() + follow_up[column].get()
        }
    }

    #[inline(always)]
    pub fn capture(&self, position: &Position, mv: Move) -> i32 {
        let (piece_square, victim) = capture_index(position, mv);
        self.captures[piece_square][victim].get()
    }

    #[inline(always)]
    pub fn update(&mut self, position: &Position, context: ContinuationRows, mv: Move, bonus: i32) {
        if position.is_capture(mv) {
            let (piece_square, victim) = capture_index(position, mv);
            self.captures[piece_square][victim].add(bonus);
            return;
        }
        self.update_butterfly(position.turn(), mv, bonus);
        self.update_continuations(context, position.mover(mv), mv, bonus);
    }

    #[inline(always)]
    pub fn update_butterfly(&mut self, mover: Color, mv: Move, bonus: i32) {
        self.butterfly[mover.index()][mv.from().index()][mv.to().index()].add(bonus);
    }

    #[inline(always)]
    pub fn update_continuations(
        &mut self,
        context: ContinuationRows,
        piece: Piece,
        mv: Move,
        bonus: i32,
    ) {
        let bonus = bonus * history_continuation_percent() / 100;
        for (row, bonus) in context.0.into_iter().zip([bonus, bonus, bonus / 2]) {
            if row != ContinuationRows::NO_MOVE {
                self.continuations[row][piece.color().index()].0[column(piece, mv)].add(bonus);
            }
        }
    }
}

#[inline(always)]
fn capture_index(position: &Position, mv: Move) -> (usize, usize) {
    let victim = position.piece_at(mv.to()).map_or(0, |victim| victim.kind().index());
    (PieceSquare::new(position.mover(mv), mv.to()).index(), victim)
}
