//! PGN, WXF and plain move lists. They shade into one another, so one reader takes them all.
//!
//! `lexer` sorts the text into kinds of line, `split` gathers lines into drafts of games, and
//! `play` holds a draft's moves against the board.

mod aside;
mod brackets;
mod draft;
mod header;
mod lexer;
mod numbering;
mod play;
mod signs;
mod split;
mod token;

use self::lexer::Lexer;
use self::split::Splitter;
use super::{Entry, Fault, Lines};

pub struct Games {
    lexer: Lexer,
    splitter: Splitter,
    failure: Option<Fault>,
    is_done: bool,
}

impl Games {
    pub fn new(lines: Lines) -> Self {
        let splitter = Splitter::default();
        Self { lexer: Lexer::new(lines), splitter, failure: None, is_done: false }
    }

    fn step(&mut self) -> Result<(), Fault> {
        match self.lexer.next(self.splitter.context())? {
            Some((number, line)) => self.splitter.take(number, line),
            None => {
                self.splitter.finish();
                self.is_done = true;
                Ok(())
            }
        }
    }
}

impl Iterator for Games {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        loop {
            if let Some(draft) = self.splitter.pop() {
                return Some(play::read(draft));
            } else if self.is_done {
                return self.failure.take().map(Entry::failed);
            } else if let Err(fault) = self.step() {
                self.splitter.abandon();
                (self.failure, self.is_done) = (Some(fault), true);
            }
        }
    }
}
