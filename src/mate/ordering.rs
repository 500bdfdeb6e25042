//! Guesses at which move mates and which holds out. They change the effort, never the answer.

use super::MAX_LENGTH;
use crate::board::{Move, Piece, PieceKind, Point, Position, attacks};

const MAX_PLIES: usize = 2 * MAX_LENGTH as usize + 2;
/// A defence's record moves this share of the way to its limit with each success or failure.
const HISTORY_STEP: i32 = 16;
const HISTORY_LIMIT: i32 = 1024;
/// What adds to that record. A counter-check leaves the attacker few moves to refute.
const CHECK_BONUS: i32 = 2000;
const KILLER_BONUS: i32 = 500;
const CAPTURE_BONUS: i32 = 300;

type ByDestination<T> = [[T; Point::COUNT]; Piece::COUNT];

pub struct MoveOrdering {
    /// By ply, the latest move that mated or held out.
    pub killers: [Option<Move>; MAX_PLIES],
    /// How well a defence has done of late.
    defence_history: ByDestination<i16>,
    /// How often a quiet move has led to mate.
    mates: ByDestination<u16>,
}

impl Default for MoveOrdering {
    fn default() -> Self {
        Self {
            killers: [None; MAX_PLIES],
            defence_history: [[0; Point::COUNT]; Piece::COUNT],
            mates: [[0; Point::COUNT]; Piece::COUNT],
        }
    }
}

impl MoveOrdering {
    /// Higher for a likelier defence.
    #[inline]
    pub fn defence(&self, position: &Position, ply: usize, mv: Move) -> i32 {
        i32::from(self.defence_history[position.mover(mv).index()][mv.to().index()])
            + CHECK_BONUS * i32::from(position.gives_check(mv))
            + KILLER_BONUS * i32::from(self.killers[ply] == Some(mv))
            + CAPTURE_BONUS * capture_value(position, mv)
    }

    #[inline]
    pub fn note_defence(&mut self, position: &Position, mv: Move, has_held: bool) {
        let record = &mut self.defence_history[position.mover(mv).index()][mv.to().index()];
        let limit = if has_held { HISTORY_LIMIT } else { -HISTORY_LIMIT };
        *record += ((limit - i32::from(*record)) / HISTORY_STEP) as i16;
    }

    /// Points for a quiet move: for what it takes, for not being a guard's, for landing where it
    /// bears on the king, and one for each fourfold rise in its mates.
    pub fn quiet_score(&self, position: &Position, mv: Move) -> i32 {
        let piece = position.mover(mv);
        let is_guard = matches!(piece.kind(), PieceKind::Advisor | PieceKind::Elephant);
        let is_near = attacks::check_zone(position.king(!piece.color())).contains(mv.to());
        let past_mates = (u32::from(self.mates[piece.index()][mv.to().index()]) + 1).ilog2() / 2;
        capture_value(position, mv) + i32::from(!is_guard) + i32::from(is_near) + past_mates as i32
    }

    pub fn note_attack(&mut self, position: &Position, mv: Move) {
        if !position.gives_check(mv) {
            let count = &mut self.mates[position.mover(mv).index()][mv.to().index()];
            *count = count.saturating_add(1);
        }
    }
}

/// The worth of what a move takes.
#[inline]
fn capture_value(position: &Position, mv: Move) -> i32 {
    position.piece_at(mv.to()).map_or(0, |victim| match victim.kind() {
        PieceKind::Rook => 9,
        PieceKind::Horse | PieceKind::Cannon => 5,
        PieceKind::Pawn => 3,
        _ => 2,
    })
}
