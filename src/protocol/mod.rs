//! UCI and UCCI: one command type, and two ways to print the replies.
//!
//! Two threads share an inbox. The reader parses lines into it and never waits for a search.
//! The session takes the commands in order and runs each to its end, searches included, so
//! every `go` gets exactly one answer. Where there are no threads, a [`Dialogue`] does both in turn.

mod command;
mod dialogue;
mod go;
mod inbox;
mod input;
mod options;
mod output;
mod perft;
mod position;
mod probe;
#[cfg(feature = "cli")]
mod serve;
mod session;
mod state;
mod style;
mod thinking;
mod words;

pub use self::dialogue::Dialogue;
#[cfg(feature = "cli")]
pub(crate) use self::serve::serve;
