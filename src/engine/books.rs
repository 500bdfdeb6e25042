//! The opening books that the engine plays from.

use std::path::PathBuf;

use super::Answer;
use crate::board::Move;
use crate::book::{Book, BookError};
use crate::rules::Game;

/// Books in order of preference. The default is the built-in one alone.
pub struct Books(Vec<Book>);

impl Default for Books {
    fn default() -> Self {
        Self(vec![Book::built_in()])
    }
}

impl Books {
    /// Changes to the books in these files, or with no path to the built-in one, and returns the
    /// files that cannot be used. If that is all of them, nothing changes.
    pub fn load(&mut self, paths: Vec<PathBuf>) -> Vec<(PathBuf, BookError)> {
        let (mut books, mut failures) = (Vec::new(), Vec::new());
        for path in paths {
            match Book::open(&path) {
                Ok(book) => books.push(book),
                Err(error) => failures.push((path, error)),
            }
        }
        match (books.is_empty(), failures.is_empty()) {
            (false, _) => self.0 = books,
            (true, true) => *self = Self::default(),
            (true, false) => {}
        }
        failures
    }

    /// A move from the first book that has one among `only`. Leaves `game` as it was.
    pub(super) fn answer(
        &self,
        game: &mut Game,
        only: Option<&[Move]>,
        seed: u64,
    ) -> Option<Answer> {
        let is_allowed = |mv| only.is_none_or(|only| only.contains(&mv));
        let best = self.0.iter().find_map(|book| book.choose(game, seed, is_allowed))?;
        let next = game.position().after(best);
        let reply = self.0.iter().find_map(|book| book.moves(&next).first().map(|found| found.mv));
        Some(Answer::from_book(best, reply))
    }
}
