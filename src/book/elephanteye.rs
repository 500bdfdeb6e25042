//! ElephantEye's BOOK.DAT: no header, then a 32-bit key, a move and a weight to each entry.

use once_cell::sync::Lazy;

use super::{BookError, BookMove, Results};
use crate::board::{Color, Move, Piece, PieceKind, Point, Position};

const ENTRY_BYTES: usize = 8;
/// Its board is 16 by 16, with a9 three rows and three columns in.
const ROW: u8 = 16;
const BORDER: u8 = 3;
const SQUARES: usize = 256;
/// Each Zobrist number is three words of the stream, and a book uses the last.
const GROUP_BYTES: usize = 12;

/// The side to move, then each piece on each square.
static KEYS: Lazy<Vec<u32>> = Lazy::new(|| {
    let stream: Vec<_> = rc4().take((1 + Piece::COUNT * SQUARES) * GROUP_BYTES).collect();
    let groups = stream.as_chunks::<GROUP_BYTES>().0.iter();
    groups.map(|&[.., a, b, c, d]| u32::from_le_bytes([a, b, c, d])).collect()
});

#[derive(Clone, Debug)]
pub(super) struct Entries(Vec<(u32, BookMove)>);

impl Entries {
    /// With no magic to go by, a file is known by its sorted keys and its moves on the board.
    pub fn read(bytes: &[u8]) -> Result<Self, BookError> {
        let (entries @ [_, ..], []) = bytes.as_chunks::<ENTRY_BYTES>() else {
            return Err(BookError::Foreign);
        };
        let entries: Option<Vec<_>> = entries.iter().map(read_entry).collect();
        let sorted = entries.filter(|entries| entries.is_sorted_by_key(|&(key, _)| key));
        sorted.map(Self).ok_or(BookError::Foreign)
    }

    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let own: Vec<_> = self.stored(position).collect();
        if !own.is_empty() {
            return own;
        }
        let mirrored = position.mirrored();
        self.stored(&mirrored).map(|found| BookMove { mv: found.mv.mirrored(), ..found }).collect()
    }

    fn stored(&self, position: &Position) -> impl Iterator<Item = BookMove> {
        let wanted = key_of(position);
        let first = self.0.partition_point(|&(key, _)| key < wanted);
        self.0[first..].iter().take_while(move |&&(key, _)| key == wanted).map(|&(_, found)| found)
    }
}

fn read_entry(&[a, b, c, d, from, to, low, high]: &[u8; ENTRY_BYTES]) -> Option<(u32, BookMove)> {
    let mv = Move::new(point_of(from)?, point_of(to)?);
    let (weight, results) = (u16::from_le_bytes([low, high]).into(), Results::default());
    Some((u32::from_le_bytes([a, b, c, d]), BookMove { mv, weight, results }))
}

fn point_of(square: u8) -> Option<Point> {
    let [file, row] = [square % ROW, square / ROW].map(|index| index.checked_sub(BORDER));
    Point::new(file?, row?).map(Point::flipped)
}

fn key_of(position: &Position) -> u32 {
    let turn = if position.turn() == Color::Black { KEYS[0] } else { 0 };
    position.pieces().fold(turn, |key, (point, piece)| {
        let square = (point.flipped().rank() + BORDER) * ROW + point.file() + BORDER;
        let number = piece.color().index() * PieceKind::COUNT + piece.kind().index();
        key ^ KEYS[1 + number * SQUARES + usize::from(square)]
    })
}

/// The RC4 stream of a key of zeros.
fn rc4() -> impl Iterator<Item = u8> {
    let mut state: [u8; 256] = std::array::from_fn(|index| index as u8);
    let mut j = 0u8;
    for i in 0..state.len() {
        j = j.wrapping_add(state[i]);
        state.swap(i, j.into());
    }
    let (mut i, mut j) = (0u8, 0u8);
    std::iter::repeat_with(move || {
        i = i.wrapping_add(1);
        j = j.wrapping_add(state[usize::from(i)]);
        state.swap(i.into(), j.into());
        state[usize::from(state[usize::from(i)].wrapping_add(state[usize::from(j)]))]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_start_has_the_key_that_elephanteye_gives_it() {
        assert_eq!(key_of(&Position::start()), 0x0526_56D5);
    }

    #[test]
    fn a_position_is_found_through_its_mirror_image() {
        let stored = Position::start().after("h2e2".parse().unwrap());
        let horse_h9_to_g7_weighing_300 = [0x3A, 0x59, 0x2C, 0x01];
        let table =
            Entries::read(&[key_of(&stored).to_le_bytes(), horse_h9_to_g7_weighing_300].concat());
        let table = table.unwrap();
        let answers = |position| -> Vec<_> {
            table.moves(&position).iter().map(|it| format!("{} {}", it.mv, it.weight)).collect()
        };
        assert_eq!(answers(stored), ["h9g7 300"]);
        assert_eq!(answers(stored.mirrored()), ["b9c7 300"]);
        assert!(answers(Position::start()).is_empty());
    }
}
