//! Where each piece strikes from a point, looked up in small tables built at compile time.

mod lines;
mod steps;
mod zones;

pub use self::lines::{
    between, blockers_on_file, blockers_on_rank, cross, file_of, rank_of, sight,
    sight_on_palace_file, sight_on_rank,
};
pub use self::steps::{
    advisor, elephant, horse, horse_leg, horse_ring, horse_sources, king, pawn, pawn_sources,
};
pub use self::zones::{check_zone, king_zone};
use super::{Bitboard, Piece, PieceKind, Point};

/// The points on which `piece`, standing on `from`, could capture.
#[inline(always)]
pub fn captures(piece: Piece, from: Point, occupied: Bitboard) -> Bitboard {
    match piece.kind() {
        PieceKind::King => king(from),
        PieceKind::Advisor => advisor(from),
        PieceKind::Elephant => elephant(from, occupied),
        PieceKind::Horse => horse(from, occupied),
        PieceKind::Rook => sight(from, occupied).direct,
        PieceKind::Cannon => sight(from, occupied).screened,
        PieceKind::Pawn => pawn(piece.color(), from),
    }
}

/// The points that `piece` could move to from `from`, those of its own side's pieces included.
#[inline]
pub fn destinations(piece: Piece, from: Point, occupied: Bitboard) -> Bitboard {
    match piece.kind() {
        PieceKind::Cannon => sight(from, occupied).cannon_destinations(occupied),
        _ => captures(piece, from, occupied),
    }
}
