//! FEN, written strictly and read in the forms that people paste.

use std::fmt;
use std::fmt::Write;
use std::str::FromStr;

use percent_encoding::percent_decode_str;
use thiserror::Error;

use super::{Color, Piece, Point, Position, Setup, SetupError};

/// The position in which a game starts.
pub const START_FEN: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

const WESTERN_RANKS: usize = 8;
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '`', '\u{feff}'];

/// Why text is not the FEN of a position. The messages are ASCII, whatever the text held.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenError {
    /// There are no ranks at all.
    #[error("not a FEN: expected 10 ranks separated by '/'")]
    NotFen,
    /// The board is eight by eight.
    #[error("this is a western chess board; a xiangqi FEN has 10 ranks of 9 points")]
    WesternChess,
    /// The board has this many ranks.
    #[error("the board has {0} ranks instead of 10")]
    RankCount(usize),
    /// This rank has this many points.
    #[error("rank {0} has {1} points instead of 9")]
    RankLength(u8, usize),
    /// This rank holds a character that is neither a piece nor a count.
    #[error("rank {0} holds '{letter}', which is no piece (KABNRCP) or count (1-9)", letter = .1.escape_default())]
    UnknownPiece(u8, char),
    /// The field after the board names no side.
    #[error("the side to move must be w, r or b")]
    UnknownSide,
    /// A field after the side is neither a dash nor a counter.
    #[error("after the side to move only '-' and two counters may follow")]
    UnknownField,
    /// The text is a FEN, but of an impossible position.
    #[error(transparent)]
    Impossible(#[from] SetupError),
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        Ok(text.parse::<Setup>()?.to_position()?)
    }
}

impl FromStr for Setup {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        let text = unwrap_pasted(text);
        let mut fields = text.split_whitespace();
        let mut setup =
            Self { board: read_board(fields.next().unwrap_or_default())?, ..Self::default() };
        setup.turn = match fields.next().map(str::to_ascii_lowercase).as_deref() {
            None | Some("w" | "r" | "red" | "white") => Color::Red,
            Some("b" | "black") => Color::Black,
            Some(_) => return Err(FenError::UnknownSide),
        };

        let mut counters = [0, 1];
        let mut unread = counters.iter_mut();
        for field in fields.filter(|&field| field != "-") {
            let is_number = field.bytes().all(|byte| byte.is_ascii_digit());
            let counter = unread.next().filter(|_| is_number).ok_or(FenError::UnknownField)?;
            *counter = field.parse().unwrap_or(u16::MAX);
        }
        [setup.plies_since_capture, setup.move_number] = counters;
        Ok(setup)
    }
}

/// Frees a FEN from what it travels in: a link, a PGN tag, quotes, a label, EPD notes.
fn unwrap_pasted(text: &str) -> String {
    const LINK_KEYS: [&str; 3] = ["?fen=", "&fen=", "#fen="];
    let lower = text.to_ascii_lowercase();
    let value_start = LINK_KEYS.iter().find_map(|key| Some(lower.find(key)? + key.len()));
    let text = match value_start.or_else(|| Some(lower.find("://").and(lower.find('?'))? + 1)) {
        Some(start) => text[start..].split(['&', '#']).next().unwrap_or_default(),
        None => text,
    };

    let decoded = percent_decode_str(text).decode_utf8_lossy();
    let before_notes = decoded.split(';').next().unwrap_or_default();
    let plain = before_notes.replace(QUOTES, " ").replace(['_', '+', '[', ']'], " ");
    let plain = plain.trim_start();
    match plain.split_at_checked("fen".len()) {
        Some((label, rest)) if label.eq_ignore_ascii_case("fen") => {
            rest.trim_start_matches([':', '：', '=']).to_owned()
        }
        _ => plain.to_owned(),
    }
}

fn read_board(text: &str) -> Result<[Option<Piece>; Point::COUNT], FenError> {
    let rows = text.trim_end_matches('/').split('/');
    let width =
        |row: &str| row.chars().map(|c| c.to_digit(10).unwrap_or(1) as usize).sum::<usize>();
    match rows.clone().count() {
        1 => return Err(FenError::NotFen),
        WESTERN_RANKS if rows.clone().all(|row| width(row) == WESTERN_RANKS) => {
            return Err(FenError::WesternChess);
        }
        count if count != usize::from(Point::RANKS) => return Err(FenError::RankCount(count)),
        _ => {}
    }

    let mut board = [None; Point::COUNT];
    for (rank, row) in (0..Point::RANKS).rev().zip(rows) {
        let mut file = 0_u8;
        for letter in row.chars() {
            if let Some(gap @ 1..) = letter.to_digit(10) {
                file = file.saturating_add(gap as u8);
                continue;
            }
            let piece = Piece::from_letter(letter).ok_or(FenError::UnknownPiece(rank, letter))?;
            let point =
                Point::new(file, rank).ok_or_else(|| FenError::RankLength(rank, width(row)))?;
            board[point.index()] = Some(piece);
            file += 1;
        }
        if file != Point::FILES {
            return Err(FenError::RankLength(rank, width(row)));
        }
    }
    Ok(board)
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..Point::RANKS).rev() {
            let mut gap = 0;
            for point in (0..Point::FILES).filter_map(|file| Point::new(file, rank)) {
                let Some(piece) = self.piece_at(point) else {
                    gap += 1;
                    continue;
                };
                if gap > 0 {
                    write!(f, "{}", std::mem::take(&mut gap))?;
                }
                f.write_char(piece.letter())?;
            }
            if gap > 0 {
                write!(f, "{gap}")?;
            }
            f.write_char(if rank == 0 { ' ' } else { '/' })?;
        }
        let side = if self.turn() == Color::Red { 'w' } else { 'b' };
        write!(f, "{side} - - {} {}", self.plies_since_capture(), self.move_number())
    }
}
