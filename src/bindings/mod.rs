//! What the JavaScript and Python packages have in common. They send a request as a JSON object, whose
//! `ask` names what is wanted, and get JSON back. Moves are ICCS there.
//!
//! Only those packages use this, so it may change with them in any release.

mod board;
mod puzzles;
mod records;
mod request;
mod service;

use anyhow::Result;

use self::request::Request;
pub use self::service::Service;
pub use crate::protocol::Dialogue;
use crate::search::Signals;

/// The table of the built-in puzzles.
pub const PUZZLES: &str = crate::puzzles::BUILT_IN;

/// Answers a request that needs no search. `file` is the content of one that it is about.
pub fn ask(request: &str, file: Vec<u8>) -> Result<String> {
    let request = Request::parse(request)?;
    let answer = match request.ask() {
        "read_games" => records::read(&request, file)?,
        "write_game" => records::write(&request)?,
        "chapters" => puzzles::chapters(&request, &file)?,
        _ => board::answer(&request)?,
    };
    Ok(answer.to_string())
}

/// Signals for a job on the only thread, which calls `poll` often to fetch them.
pub fn polled_signals(poll: fn(&Signals)) -> Signals {
    let mut signals = Signals::new();
    signals.poll = Some(poll);
    signals
}
