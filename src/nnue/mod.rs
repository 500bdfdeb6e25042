//! The neural net that evaluates positions, updated move by move.
//!
//! Each side sees the board as though it were Red. Its perspective feeds one hidden layer with a squared
//! clipped ReLU, through a bank of weights chosen by what the opponent has left. The two layers,
//! the mover's first, feed one output chosen by the material of both sides.
//!
//! A net may also have a policy, which rates moves.

mod evaluator;
pub(crate) mod features;
mod file;
mod kernels;
mod network;
pub(crate) mod policy;

pub(crate) use self::evaluator::Evaluator;
pub use self::file::NetError;
pub(crate) use self::kernels::{LANES, Simd};
pub use self::network::Network;
pub(crate) use self::network::{HIDDEN_ONE, OUTPUT_ONE, SCORE_SCALE, Shape, Weights};
