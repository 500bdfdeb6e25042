//! Opening books, and the names of openings.
//!
//! A position and its mirror image are one position here, however they were reached. A book hands
//! out legal moves only, whatever its file holds.

mod builder;
#[cfg(test)]
mod corpus_tests;
mod elephanteye;
mod entry;
mod file;
mod lines;
mod names;
pub(crate) mod source;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::fs::File;
use std::io;
use std::io::Read;
use std::path::Path;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use thiserror::Error;

pub(crate) use self::builder::Builder;
pub use self::entry::{BookMove, Results};
pub use self::lines::OpeningName;
use crate::board::{Move, Position};
use crate::rules::Game;

/// Over thirty million moves. A book is read whole, so a larger file is taken for a slip.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// The moves that are known in opening positions.
///
/// ```
/// use chuhe::book::{Book, OpeningName};
/// use chuhe::rules::Game;
///
/// let mut game = Game::default();
/// let favourite = Book::built_in().moves(game.position())[0];
/// assert!(favourite.results.games() > 1000);
///
/// game.play(favourite.mv)?;
/// assert_eq!(OpeningName::of_game(&game).unwrap().chinese, "中炮局");
/// # Ok::<(), chuhe::rules::MoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Book(Format);

#[derive(Clone, Debug)]
enum Format {
    Own(file::Entries),
    ElephantEye(elephanteye::Entries),
}

/// Why a file cannot be used as a book.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum BookError {
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is something else.
    #[error("it is neither a Chuhe book nor an ElephantEye BOOK.DAT")]
    Foreign,
    /// It is an SQLite database.
    #[error("it is an SQLite database, such as an OBK book, and those are not read")]
    Database,
    /// It has a format from a later release.
    #[error("it is a book of version {0}, and this release reads version {v}", v = file::VERSION)]
    Version(u32),
    /// It is cut short, or its checksum is wrong.
    #[error("the book is damaged or incomplete")]
    Damaged,
    /// It is larger than any book that is read.
    #[error("it is larger than {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
}

impl Book {
    /// The book in the executable. It is searched where it lies, so this costs nothing.
    pub fn built_in() -> Self {
        Self(Format::Own(file::Entries::built_in()))
    }

    /// The same book, checked as a file would be.
    pub(crate) fn read_built_in() -> Result<Self, BookError> {
        Self::from_bytes(file::BUILT_IN.into())
    }

    /// Reads a book of `chuhe book build`, or ElephantEye's.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        let path = path.as_ref();
        // Opening a pipe or reading a device might never end.
        let facts = path.metadata()?;
        if !facts.is_file() {
            return Err(BookError::Foreign);
        } else if facts.len() > MAX_FILE_BYTES {
            return Err(BookError::TooLarge);
        }
        let mut bytes = Vec::new();
        File::open(path)?.read_to_end(&mut bytes)?;
        Self::from_bytes(bytes)
    }

    /// Like [`open`](Self::open), for the content of such a file.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, BookError> {
        if bytes.starts_with(file::MAGIC) {
            file::Entries::read(bytes).map(Format::Own).map(Self)
        } else if bytes.starts_with(b"SQLite format 3") {
            Err(BookError::Database)
        } else {
            elephanteye::Entries::read(&bytes).map(Format::ElephantEye).map(Self)
        }
    }

    /// The book's moves in `position`, the heaviest first.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let mut moves = match &self.0 {
            Format::Own(table) => table.moves(position),
            Format::ElephantEye(table) => table.moves(position),
        };
        moves.retain(|found| position.is_legal(found.mv));
        moves.sort_by_key(|found| Reverse((found.weight, found.mv)));
        moves
    }

    /// In a position that is its own mirror image, a move on the other wing counts too.
    pub(crate) fn has_move(&self, position: &Position, mv: Move) -> bool {
        let is_symmetric = position.key() == position.mirrored().key();
        let mut known = self.moves(position).into_iter().map(|found| found.mv);
        known.any(|known| known == mv || (is_symmetric && known == mv.mirrored()))
    }

    /// Draws one of the allowed moves by weight. The same seed draws the same in the same position.
    ///
    /// A move that repeats a position or ends the game is left to the search, which knows the
    /// rules. `game` is left as it was.
    pub(crate) fn choose(
        &self,
        game: &mut Game,
        seed: u64,
        is_allowed: impl Fn(Move) -> bool,
    ) -> Option<Move> {
        let mut moves = self.moves(game.position());
        moves.retain(|found| is_allowed(found.mv) && goes_on(game, found.mv));
        let mut rng = ChaCha8Rng::seed_from_u64(seed ^ game.position().key());
        let drawn = moves.choose_weighted(&mut rng, |found| u64::from(found.weight));
        drawn.ok().map(|found| found.mv)
    }
}

fn goes_on(game: &mut Game, mv: Move) -> bool {
    game.push(mv);
    let goes_on = !game.is_repeated() && game.outcome().is_none();
    game.undo();
    goes_on
}
