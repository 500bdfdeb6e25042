//! Chuhe (楚河), a xiangqi engine. `docs/architecture.md` describes the layers.

pub mod board;
pub mod cli;
mod lab;
pub mod record;
pub mod limits;
pub mod nnue;
pub mod rules;
pub mod search;
