//! Matches between engines that run as child processes.
//!
//! [`rules`](crate::rules) is the referee. Nothing that an engine does can stall the runner or
//! outlive it: every wait has a deadline, and an engine that misbehaves loses and is started anew.

mod adjudication;
mod match_file;
mod opening_generator;
mod openings;
mod pgn;
mod play;
mod played_game;
mod ratings;
mod runner;
mod schedule;
mod sprt;
mod standings;
#[cfg(test)]
mod statistics_tests;
mod summary;

pub(crate) use self::adjudication::{Adjudication, DrawRule, ResignRule};
pub(crate) use self::match_file::{Header, MatchFile, Run, read_runs};
pub(crate) use self::opening_generator::OpeningGenerator;
pub(crate) use self::openings::Openings;
pub(crate) use self::played_game::PlayedGame;
pub(crate) use self::runner::Match;
pub(crate) use self::schedule::{Part, Schedule};
pub(crate) use self::sprt::Sprt;
pub(crate) use self::standings::Standings;
pub(crate) use self::summary::Summary;
