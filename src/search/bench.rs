//! A fixed load for the search. Any change of play changes its node count.

use std::sync::Arc;

use super::{HashError, Limits, Report, Request, Searcher, Signals};
use crate::board::Position;
use crate::nnue::Network;
use crate::rules::{Game, Rules};

pub const DEPTH: u32 = 13;
const HASH_MEBIBYTES: usize = 16;

/// From our own self-play: the start, middlegames, then endings.
const POSITIONS: &str = include_str!("bench.fen");

pub fn positions() -> impl Iterator<Item = Position> {
    POSITIONS.lines().map(|fen| fen.parse().expect("the bench positions are valid"))
}

/// Searches each position afresh, on one thread. A build that lacks the tables counts the same.
pub fn run(
    network: Arc<Network>,
    rules: Rules,
    depth: u32,
) -> Result<impl Iterator<Item = (Position, Report)>, HashError> {
    let mut searcher = Searcher::new(network, HASH_MEBIBYTES)?;
    let request = Request { ignores_tables: true, ..Limits::depth(depth).into() };
    Ok(positions().map(move |position| {
        searcher.forget();
        (position, searcher.search(&Game::new(position, rules), &request, &Signals::new()))
    }))
}
