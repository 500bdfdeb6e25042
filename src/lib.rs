//! Chuhe (楚河), a xiangqi engine. `docs/architecture.md` describes the layers.

pub mod board;
pub mod book;
pub mod cli;
mod engine;
pub mod explain;
mod lab;
pub mod limits;
mod mate;
mod memory;
pub mod nnue;
mod protocol;
pub mod record;
pub mod rules;
pub mod search;
mod study;
