//! The neural net that evaluates positions, updated move by move.
//!
//! Each side sees the board as though it were Red. Its pieces feed one hidden layer with a squared
//! clipped ReLU, through a bank of weights chosen by what the opponent has left, and so do its
//! [`threats`]. The two layers, the mover's first, feed an output for each side's winning chances,
//! with weights chosen by the material of both sides.
//!
//! A net of format 1 or 2 has no threat inputs, and one output.
//!
//! A net may also have a policy, which rates moves.

mod evaluator;
pub(crate) mod features;
mod file;
mod kernels;
mod network;
pub(crate) mod policy;
pub(crate) mod threats;

pub(crate) use self::evaluator::Evaluator;
pub use self::file::NetError;
pub(crate) use self::kernels::{LANES, Simd, compiled_once};
pub use self::network::Network;
pub(crate) use self::network::{HIDDEN_ONE, OUTPUT_ONE, SCORE_SCALE, Shape, Weights, soft_plus};
