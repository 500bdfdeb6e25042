//! CHN and XQI, of 联众: an old layout, and one of 2016 with the players' names.

use super::{Cause, Coordinates, Fault, Section, begins_game, main_line, u32_at, upright};
use crate::encoding::{Encoding, decode};
use crate::record::Record;

const MAGIC: &[u8] = b"GL\xd0\x07";
const SAVED: (usize, usize) = (8, 28);
/// Each tag, with the offset and size of its field. A screen name takes the place of an account's.
const FIELDS: [(&str, usize, usize); 5] =
    [("Title", 36, 64), ("Red", 100, 20), ("Red", 120, 20), ("Black", 140, 20), ("Black", 160, 20)];
const PLIES: usize = 364;
const NODE_BYTES: usize = 36;
/// Past the root.
const MOVES: usize = 472 + NODE_BYTES;
const OLD_MOVES: usize = 188;
const OLD_MOVE_BYTES: usize = 32;

fn old_moves(bytes: &[u8]) -> impl Iterator<Item = Coordinates> {
    let moves = bytes.get(OLD_MOVES..).unwrap_or_default().as_chunks::<OLD_MOVE_BYTES>().0.iter();
    moves.map(|it| [4, 6, 8, 10].map(|at| if it[at + 1] == 0 { it[at] } else { u8::MAX }))
}

fn is_old(bytes: &[u8]) -> bool {
    u32_at(bytes, OLD_MOVES).is_ok_and(|number| number == 1) && begins_game(old_moves(bytes))
}

pub fn fits(head: &[u8]) -> bool {
    head.starts_with(MAGIC) || is_old(head)
}

pub fn read(
    bytes: &[u8],
    encoding: Option<Encoding>,
    warnings: &mut Vec<Fault>,
) -> Result<Record, Fault> {
    if is_old(bytes) {
        let is_cut = !(bytes.len() - OLD_MOVES).is_multiple_of(OLD_MOVE_BYTES);
        return main_line(upright(old_moves(bytes)), is_cut, warnings);
    }
    let plies = u32_at(bytes, PLIES)?;
    let stored =
        bytes.get(MOVES..).ok_or(Cause::Truncated(Section::Header))?.as_chunks::<NODE_BYTES>().0;
    let moves =
        stored.iter().take(plies).map(|it| [it[14] & 0xF, it[14] >> 4, it[15] & 0xF, it[15] >> 4]);
    let mut record = main_line(upright(moves), stored.len() < plies, warnings)?;

    let text = |offset: usize, size: usize| {
        let field = bytes[offset..][..size].split(|&byte| byte == 0).next().unwrap_or_default();
        decode(field, encoding.or(Some(Encoding(encoding_rs::GBK))))
    };
    for (tag, offset, size) in FIELDS.into_iter().filter(|it| bytes[it.1] != 0) {
        record.tags.set(tag, text(offset, size));
    }
    if let Ok(date) = jiff::civil::Date::strptime("%a %b %d %T %Y", text(SAVED.0, SAVED.1).trim()) {
        record.tags.set("Date", date.strftime("%Y.%m.%d").to_string());
    }
    Ok(record)
}
