//! Proofs of mate: an attack that leaves the other side without a move against every defence, before
//! any rule ends the game.
//!
//! Heuristics here choose only what is tried first. Whatever a [`Solution`] states is proved.

mod bounded;
mod budget;
mod checker;
mod effort;
mod expansion;
mod forcing;
mod imitation;
mod keys;
mod length;
mod line;
mod ordering;
mod problem;
mod proof_numbers;
mod prover;
mod scout;
mod solver;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use checker::Flaw;
pub(crate) use length::{Length, Scope};
pub(crate) use problem::{MAX_LENGTH, Problem, Solution, Status};
pub(crate) use scout::{Advice, HORSE, Outlook, Scout};
pub(crate) use solver::Solver;
pub(crate) use table::TableError;
