//! Proofs of mate: an attack that leaves the other side without a move against every defence, before
//! any rule ends the game.
//!
//! Heuristics here choose only what is tried first. Whatever a [`Solution`] states is proved.

mod audit;
mod bounded;
mod budget;
mod checker;
mod dfpn;
mod expansion;
mod forcing;
mod guide;
mod json;
mod keys;
mod length;
mod line;
mod ordering;
mod perpetual;
mod problem;
mod proof_search;
mod prover;
mod scheduler;
mod search_guide;
mod simulation;
mod solver;
mod table;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use self::audit::{Audit, Dual, LineVerdict};
pub use self::checker::Flaw;
pub(crate) use self::guide::{Advice, Forecast, Guide, HORSE};
pub(crate) use self::length::Length;
pub use self::length::Scope;
pub(crate) use self::perpetual::Win;
pub(crate) use self::problem::MAX_LENGTH;
pub use self::problem::{Problem, Solution, Status};
pub(crate) use self::prover::Prover;
pub(crate) use self::search_guide::{SearchGuide, winning_moves};
pub use self::solver::Solver;
pub(crate) use self::tree::TreeWords;
