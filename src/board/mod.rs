//! Points, pieces, moves and positions: the laws of movement, with no notion of score or history.
//!
//! A [`Position`] comes only from a [`Setup`] that passed the gate, or from a legal move in
//! another position, so the rest of the crate never meets an impossible one.

pub(crate) mod attacks;
mod bitboard;
mod fen;
mod illegal;
mod legality;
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

pub use bitboard::Bitboard;
pub use fen::{FenError, START_FEN};
pub use illegal::IllegalMove;
pub(crate) use legality::Pins;
pub use moves::{MAX_MOVES, Move, MoveList, MoveTextError, Ranks};
pub use perft::{divide, perft};
pub use piece::{Color, Piece, PieceKind};
pub use point::Point;
pub use position::Position;
pub(crate) use post::Post;
pub use setup::{Setup, SetupError};
