//! FENs and single moves.

use crate::board::Position;
use crate::explain::Language;
use crate::record::{Notation, read_move};

/// Validation lets in nothing that the engine cannot play on from.
pub fn fen(bytes: &[u8]) -> bool {
    let Some(position) = read_fen(&String::from_utf8_lossy(bytes)) else { return false };
    assert_is_valid(&position);
    for mv in position.legal_moves() {
        assert_is_valid(&position.after(mv));
    }
    true
}

/// A FEN, then a move to a line. What is read is legal, and reads the same in every notation.
pub fn notation(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    let mut position = lines.next().and_then(read_fen).unwrap_or_else(Position::start);
    let mut is_all_read = true;
    for line in lines {
        let Ok(mv) = read_move(&position, line) else {
            is_all_read = false;
            continue;
        };
        assert!(position.is_legal(mv));
        for notation in Notation::ALL {
            let written = notation.write(&position, mv);
            assert_eq!(notation.read(&position, &written), Ok(mv), "{written} in {position}");
        }
        position.play(mv);
    }
    is_all_read
}

fn read_fen(text: &str) -> Option<Position> {
    let explain = |&error: &_| assert!(!Language::Chinese.bad_fen(error).is_empty());
    text.parse().inspect_err(explain).ok()
}

fn assert_is_valid(position: &Position) {
    let fen = position.to_string();
    let again: Position = fen.parse().unwrap_or_else(|error| panic!("{fen}: {error}"));
    assert_eq!(again.key(), position.key(), "{fen}");
}
