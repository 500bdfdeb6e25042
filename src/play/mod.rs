//! A game in the terminal, against the engine or between two people; and puzzles there.
//!
//! A game is its file: it is saved before a move is shown, and nothing else is kept.

mod command;
mod folder;
mod listings;
mod opponent;
mod puzzle_progress;
mod puzzle_session;
mod saved_game;
mod screen;
mod session;
mod turns;

pub(crate) use self::command::is_command;
pub(crate) use self::folder::Folder;
pub(crate) use self::listings::{list_games, list_results};
pub(crate) use self::opponent::Opponent;
pub(crate) use self::puzzle_progress::PuzzleProgress;
pub(crate) use self::puzzle_session::{PuzzleSet, TerminalPuzzles};
pub(crate) use self::saved_game::{GameSettings, Player};
pub(crate) use self::screen::Screen;
pub(crate) use self::session::TerminalGame;
