//! A game in the terminal, against the engine or between two people.
//!
//! A game is its file: it is saved before a move is shown, and nothing else is kept.

mod command;
mod contest;
mod folder;
mod opponent;
mod screen;
mod session;
mod tables;
mod turns;
mod warning;

pub(crate) use contest::{Seat, Terms};
pub(crate) use folder::Folder;
pub(crate) use opponent::Opponent;
pub(crate) use screen::Look;
pub(crate) use session::Session;
pub(crate) use tables::{list_games, list_results};
