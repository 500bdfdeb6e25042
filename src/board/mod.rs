//! Points, pieces, moves and positions: the laws of movement, with no notion of score or history.
//!
//! A [`Position`] comes only through the gate, [`Setup::to_position`], or from a legal move in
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
mod point;
mod position;
mod post;
#[cfg(test)]
pub(crate) mod reference;
mod setup;
mod zobrist;

pub(crate) use bitboard::Bitboard;
pub use fen::{FenError, START_FEN};
pub use illegal::IllegalMove;
pub(crate) use legality::Pins;
pub(crate) use move_list::MAX_MOVES;
pub use move_list::{MoveList, MoveListIter};
pub(crate) use moves::Ranks;
pub use moves::{Move, MoveTextError};
pub use perft::perft;
pub(crate) use perft::{MAX_PERFT_DEPTH, divide};
pub use piece::{Color, Piece, PieceKind};
pub use point::Point;
pub use position::Position;
pub(crate) use post::Post;
pub use setup::{Setup, SetupError};
