//! CHE, of QQ象棋: decimal numbers. After a 1 and the count of plies, each ply has ten.

use super::{Fault, main_line};
use crate::board::{Move, Point};
use crate::record::Record;

const NUMBERS_PER_PLY: usize = 10;

fn words(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    text.split(|&byte| byte.is_ascii_whitespace() || byte == 0).filter(|word| !word.is_empty())
}

pub fn fits(head: &[u8]) -> bool {
    words(head).next() == Some(b"1")
        && words(head).nth(3) == Some(b"32")
        && words(head).flatten().all(u8::is_ascii_digit)
}

pub fn read(bytes: &[u8], warnings: &mut Vec<Fault>) -> Result<Record, Fault> {
    let number =
        |word| str::from_utf8(word).ok().and_then(|it| it.parse().ok()).unwrap_or(u16::MAX);
    let numbers: Vec<_> = words(bytes).map(number).collect();
    let plies = numbers.get(2..).unwrap_or_default().as_chunks::<NUMBERS_PER_PLY>().0;
    let point = |rank: u16, file: u16| Point::new(file.try_into().ok()?, rank.try_into().ok()?);
    let moves = plies.iter().map(|it| Some(Move::new(point(it[3], it[4])?, point(it[5], it[6])?)));
    main_line(moves, numbers.get(1).is_none_or(|&count| plies.len() < count.into()), warnings)
}
