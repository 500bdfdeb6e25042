//! Matches between engines that run as child processes.
//!
//! [`rules`](crate::rules) is the referee. Nothing that an engine does can stall the runner or
//! outlive it: every wait has a deadline, and an engine that misbehaves loses and is started anew.

mod adjudication;
pub(super) mod elo;
mod engine;
mod limit;
mod opening_maker;
mod openings;
mod pgn;
mod play;
mod played;
mod runner;
mod schedule;
mod sprt;
mod standings;
#[cfg(test)]
mod statistics_tests;
mod store;
mod summary;

pub(crate) use adjudication::{Adjudication, DrawRule, ResignRule};
pub(crate) use engine::{Entrant, Host, Spec, Transcript};
pub(crate) use limit::{Limit, TimeControl, parse_seconds};
pub(crate) use opening_maker::Recipe;
pub(crate) use openings::Openings;
pub(crate) use played::Played;
pub(crate) use runner::Match;
pub(crate) use schedule::{Part, Schedule};
pub(crate) use sprt::Sprt;
pub(crate) use standings::Standings;
pub(crate) use store::{Header, MatchFile, read_runs};
pub(crate) use summary::Summary;
