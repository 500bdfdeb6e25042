//! How well moves have done in earlier nodes, for ordering, pruning and reducing.

use bytemuck::Zeroable;

use super::params::*;
use crate::board::{Color, Move, Piece, PieceKind, Point, Position, Post};

/// A running score that a bonus pulls towards a limit, the less the nearer it is.
#[derive(Clone, Copy, Zeroable)]
pub struct Tally<const LIMIT: i32>(i16);

impl<const LIMIT: i32> Tally<LIMIT> {
    #[inline]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    #[inline]
    pub fn add(&mut self, bonus: i32) {
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

type Merit = Tally<HISTORY_LIMIT>;

/// The moves one and two plies back, as rows of the continuation history.
#[derive(Clone, Copy)]
pub struct Context(pub [usize; 2]);

impl Context {
    /// The row for a pass, or for a move before the root.
    pub const NO_MOVE: usize = Post::COUNT;
}

#[derive(Zeroable)]
pub struct History {
    by_points: [[[Merit; Point::COUNT]; Point::COUNT]; Color::ALL.len()],
    /// By an earlier move and this one. The colours keep the two distances apart.
    continuations: [[[Merit; Point::COUNT]; Piece::COUNT]; Post::COUNT + 1],
    captures: [[Merit; PieceKind::COUNT]; Post::COUNT],
}

/// The reward for a move that ended a search of `depth`.
pub fn bonus(depth: i32) -> i32 {
    (history_bonus_slope() * depth - history_bonus_offset()).min(history_bonus_max())
}

/// The fine for the moves that were tried before it.
pub fn fine(depth: i32) -> i32 {
    bonus(depth) * history_fine_percent() / 100
}

impl History {
    /// The merit of any quiet move in `context`.
    #[inline]
    pub fn quiets(&self, context: Context) -> impl Fn(Piece, Move) -> i32 {
        let [reply, follow_up] = context.0.map(|row| &self.continuations[row]);
        move |piece, mv| {
            let to = mv.to().index();
            let by_points = self.by_points[piece.color().index()][mv.from().index()][to].get();
            by_points * history_by_points_sixteenths() / 16
                + reply[piece.index()][to].get()
                + follow_up[piece.index()][to].get()
        }
    }

    #[inline]
    pub fn capture(&self, position: &Position, mv: Move) -> i32 {
        let (post, victim) = capture_index(position, mv);
        self.captures[post][victim].get()
    }

    #[inline]
    pub fn reward(&mut self, position: &Position, context: Context, mv: Move, bonus: i32) {
        if position.is_capture(mv) {
            let (post, victim) = capture_index(position, mv);
            self.captures[post][victim].add(bonus);
            return;
        }
        self.by_points[position.turn().index()][mv.from().index()][mv.to().index()].add(bonus);
        let piece = position.mover(mv);
        for row in context.0.into_iter().filter(|&row| row != Context::NO_MOVE) {
            self.continuations[row][piece.index()][mv.to().index()].add(bonus);
        }
    }
}

#[inline]
fn capture_index(position: &Position, mv: Move) -> (usize, usize) {
    let victim = position.piece_at(mv.to()).map_or(0, |victim| victim.kind().index());
    (Post::new(position.mover(mv), mv.to()).index(), victim)
}
