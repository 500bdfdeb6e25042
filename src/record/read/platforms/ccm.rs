//! CCM, of 中国游戏中心: an old layout of bare moves, and one of 2016 with a header.

use super::{Coordinates, Fault, begins_game, main_line, u32_at, upright};
use crate::board::Point;
use crate::record::Record;

const MAGIC: &[u8] = b"\x01\0\x12\0";
const TIME: usize = 4;
const PLIES: usize = 8;
const MOVES: usize = 12;
const MOVE_BYTES: usize = 9;
const OLD_MOVE_BYTES: usize = 7;
/// The site's clock, in hours from UTC.
const BEIJING: i8 = 8;

fn old_moves(bytes: &[u8]) -> impl Iterator<Item = Coordinates> {
    let moves = bytes.as_chunks::<OLD_MOVE_BYTES>().0.iter();
    moves.map(|&[.., x, to_x, row, to_row]| [x, row, to_x, to_row])
}

pub fn fits(head: &[u8]) -> bool {
    let is_on_board = |mv: Coordinates| mv.iter().all(|&it| it < Point::RANKS);
    head.starts_with(MAGIC) || (begins_game(old_moves(head)) && old_moves(head).all(is_on_board))
}

pub fn read(bytes: &[u8], warnings: &mut Vec<Fault>) -> Result<Record, Fault> {
    if !bytes.starts_with(MAGIC) {
        return main_line(
            upright(old_moves(bytes)),
            !bytes.len().is_multiple_of(OLD_MOVE_BYTES),
            warnings,
        );
    }
    let plies = u32_at(bytes, PLIES)?;
    let stored = bytes[MOVES..].as_chunks::<MOVE_BYTES>().0;
    let moves = stored.iter().take(plies).map(|it| [it[3], it[4], it[5], it[6]]);
    let mut record = main_line(upright(moves), stored.len() < plies, warnings)?;
    if let Some(time) =
        jiff::Timestamp::from_second(u32_at(bytes, TIME)? as i64).ok().filter(|it| !it.is_zero())
    {
        record.tags.set(
            "Date",
            jiff::tz::offset(BEIJING).to_datetime(time).strftime("%Y.%m.%d").to_string(),
        );
    }
    Ok(record)
}
