//! PGN, WXF and plain move lists. They shade into one another, so one reader takes them all.
//!
//! `lexer` sorts the text into kinds of line, `split` gathers lines into raw games, `numbering`
//! lets the move numbers settle what is doubtful, and `replay` validates the moves.

mod header;
mod lexer;
mod numbering;
mod passage;
mod phrases;
mod prose;
mod raw_game;
mod replay;
mod signs;
mod split;
mod surroundings;
mod token;
mod turn;
mod unnumbered;
mod wxf;

use self::lexer::Lexer;
use self::raw_game::RawGame;
use self::split::Splitter;
use super::{Entry, Fault, Lines};

pub fn games(lines: Lines, are_openings: bool) -> impl Iterator<Item = Entry> {
    RawGames::new(lines, are_openings).map(|game| game.map_or_else(Entry::failed, replay::read))
}

struct RawGames {
    lexer: Lexer,
    splitter: Splitter,
    failure: Option<Fault>,
    is_done: bool,
}

impl RawGames {
    fn new(lines: Lines, are_openings: bool) -> Self {
        let splitter = Splitter::new(are_openings);
        Self { lexer: Lexer::new(lines), splitter, failure: None, is_done: false }
    }

    fn step(&mut self) -> Result<(), Fault> {
        match self.lexer.next(self.splitter.state())? {
            Some((number, line)) => {
                self.splitter.may_have_bad_bytes = self.lexer.may_have_bad_bytes();
                self.splitter.take(number, line)
            }
            None => {
                self.splitter.finish();
                self.is_done = true;
                Ok(())
            }
        }
    }
}

impl Iterator for RawGames {
    type Item = Result<RawGame, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(game) = self.splitter.pop() {
                return Some(Ok(game));
            } else if self.is_done {
                return self.failure.take().map(Err);
            } else if let Err(fault) = self.step() {
                self.splitter.abandon();
                (self.failure, self.is_done) = (Some(fault), true);
            }
        }
    }
}
