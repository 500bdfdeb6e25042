//! Nets, books and training games. A checksum would turn away nearly every changed input, so each
//! is tried both as it is and with its checksum made right.

use std::io::Write;
use std::sync::Arc;

use crate::board::Position;
use crate::book::Book;
use crate::nnue::Network;
use crate::rules::{Game, Rules};
use crate::search::bench;
use crate::train::trainer::{Dataset, TargetSettings};

const CHECKSUM_BYTES: usize = size_of::<u32>();
const BOOK_HEADER_BYTES: usize = 16;
const BOOK_PLIES: usize = 8;
const SEARCH_DEPTH: u32 = 2;

/// A net that loads is written back as it was, and can be searched with.
pub fn net(bytes: &[u8]) -> bool {
    let Ok(network) = Network::from_bytes(bytes).or_else(|_| Network::from_bytes(&sealed(bytes)))
    else {
        return false;
    };
    assert!(network.to_bytes() == sealed(bytes));
    let mut searches = bench::run(Arc::new(network), Rules::default(), SEARCH_DEPTH).unwrap();
    let (position, report) = searches.next().unwrap();
    assert!(report.best_move().is_some_and(|mv| position.is_legal(mv)));
    true
}

/// A book of either format hands out legal moves only.
pub fn book(bytes: &[u8]) -> bool {
    let Ok(book) = Book::from_bytes(bytes.into()).or_else(|_| Book::from_bytes(sealed_book(bytes)))
    else {
        return false;
    };
    let mut game = Game::default();
    while game.plies() < BOOK_PLIES
        && let Some(mv) = book.choose(&mut game, 0, |_| true)
    {
        game.play(mv).expect("a book move is legal");
    }
    !book.moves(&Position::start()).is_empty()
}

/// Whatever games are read give the trainer possible positions only.
pub fn training(bytes: &[u8]) -> bool {
    let mut has_games = false;
    for contents in [bytes, &sealed(bytes)] {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(contents).unwrap();
        let mut dataset = Dataset::new(TargetSettings {
            lookahead: 0.5,
            ending_lookahead: 0.9,
            draw_lookahead: 1.0,
            ending_result_weight: 0.5,
            ending_discount: 0.1,
            result_weight: 0.5,
        });
        has_games |= dataset.add_file(file.path()).is_ok() && dataset.games() > 0;
        for sample in dataset.training.iter().chain(&dataset.held_out) {
            assert!(sample.board.to_setup().to_position().is_ok(), "{sample:?}");
        }
    }
    has_games
}

/// With its last bytes replaced by the checksum of the others.
fn sealed(bytes: &[u8]) -> Vec<u8> {
    let checked = &bytes[..bytes.len().saturating_sub(CHECKSUM_BYTES)];
    [checked, &crc32fast::hash(checked).to_le_bytes()].concat()
}

/// With the end of its header replaced by the checksum of what follows.
fn sealed_book(bytes: &[u8]) -> Vec<u8> {
    let Some((header, body)) = bytes.split_at_checked(BOOK_HEADER_BYTES) else { return Vec::new() };
    let checksum = crc32fast::hash(body).to_le_bytes();
    [&header[..BOOK_HEADER_BYTES - CHECKSUM_BYTES], &checksum, body].concat()
}
