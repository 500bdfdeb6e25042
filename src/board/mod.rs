//! Points, pieces, moves and positions: the laws of movement, with no notion of score or history.
//!
//! A [`Position`] comes only through validation, [`Setup::to_position`], or from a legal move in
//! another position, so no other code ever meets an impossible one.

pub(crate) mod attacks;
mod bitboard;
mod checks;
mod fen;
mod illegal;
mod legality;
mod move_list;
mod movegen;
mod moves;
mod perft;
mod piece;
mod piece_square;
mod point;
mod position;
#[cfg(test)]
pub(crate) mod reference;
mod setup;
pub(crate) mod zobrist;

pub(crate) use self::bitboard::Bitboard;
pub use self::fen::{FenError, START_FEN};
pub use self::illegal::IllegalMove;
pub(crate) use self::legality::Pins;
pub(crate) use self::move_list::MAX_MOVES;
pub use self::move_list::{MoveList, MoveListIter};
pub(crate) use self::movegen::{Movers, PIECES_OF_SIDE};
pub(crate) use self::moves::Ranks;
pub use self::moves::{Move, MoveTextError};
pub use self::perft::perft;
pub(crate) use self::perft::{MAX_PERFT_DEPTH, divide};
pub use self::piece::{Color, Piece, PieceKind};
pub(crate) use self::piece_square::PieceSquare;
pub use self::point::Point;
pub use self::position::Position;
pub use self::setup::{Setup, SetupError};
