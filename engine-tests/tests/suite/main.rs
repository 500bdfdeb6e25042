//! One test executable, so that the crate is linked once.

mod dialogues;
mod fen;
mod layers;
mod matches;
mod notation;
mod perft;
mod rules;
mod storm;
mod training;
