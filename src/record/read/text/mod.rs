//! PGN, WXF and plain move lists. They shade into one another, so one reader takes them all.
//!
//! `lexer` sorts the text into kinds of line, `split` gathers lines into drafts of games, and
//! `play` holds a draft's moves against the board.

mod ahead;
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

use self::draft::Draft;
use self::lexer::Lexer;
use self::split::Splitter;
use super::{Entries, Entry, Fault, Lines};

pub fn games(lines: Lines, is_long: bool) -> Result<Entries, Fault> {
    let drafts = Drafts::new(lines);
    let play = |draft: Result<Draft, Fault>| draft.map_or_else(Entry::failed, play::read);
    Ok(if is_long {
        Box::new(ahead::read_ahead(drafts)?.map(play))
    } else {
        Box::new(drafts.map(play))
    })
}

struct Drafts {
    lexer: Lexer,
    splitter: Splitter,
    failure: Option<Fault>,
    is_done: bool,
}

impl Drafts {
    fn new(lines: Lines) -> Self {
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

impl Iterator for Drafts {
    type Item = Result<Draft, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(draft) = self.splitter.pop() {
                return Some(Ok(draft));
            } else if self.is_done {
                return self.failure.take().map(Err);
            } else if let Err(fault) = self.step() {
                self.splitter.abandon();
                (self.failure, self.is_done) = (Some(fault), true);
            }
        }
    }
}
