//! The characters of Chinese notation, WXF and pinyin initials.

use super::descriptive::{Descriptive, Direction, Place};
use super::narrow;
use crate::board::{Color, PieceKind};

/// How one notation is written. The first two tables have a row for each side.
pub(super) struct Script {
    pieces: [[char; PieceKind::COUNT]; 2],
    numbers: [[char; 9]; 2],
    /// Forward, back, sideways.
    directions: [char; 3],
    /// Front, middle, rear.
    places: [char; 3],
    ordinals: [char; 5],
    place_comes_first: bool,
}

const DIGITS: [char; 9] = ['1', '2', '3', '4', '5', '6', '7', '8', '9'];
const WIDE_DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];
const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
const FORMAL_NUMERALS: [char; 9] = ['壹', '贰', '叁', '肆', '伍', '陆', '柒', '捌', '玖'];

pub(super) const WXF: Script = Script {
    pieces: [['K', 'A', 'E', 'H', 'R', 'C', 'P']; 2],
    numbers: [DIGITS; 2],
    directions: ['+', '-', '.'],
    places: ['+', '.', '-'],
    ordinals: ['a', 'b', 'c', 'd', 'e'],
    place_comes_first: false,
};

pub(super) const SIMPLIFIED: Script = Script {
    pieces: [
        ['帅', '仕', '相', '马', '车', '炮', '兵'],
        ['将', '士', '象', '马', '车', '炮', '卒'],
    ],
    numbers: [NUMERALS, WIDE_DIGITS],
    directions: ['进', '退', '平'],
    places: ['前', '中', '后'],
    ordinals: ['一', '二', '三', '四', '五'],
    place_comes_first: true,
};

pub(super) const TRADITIONAL: Script = Script {
    pieces: [
        ['帥', '仕', '相', '馬', '車', '炮', '兵'],
        ['將', '士', '象', '馬', '車', '炮', '卒'],
    ],
    directions: ['進', '退', '平'],
    places: ['前', '中', '後'],
    ..SIMPLIFIED
};

impl Script {
    pub(super) fn push(&self, out: &mut String, mv: Descriptive, color: Color) {
        let piece = self.pieces[color.index()][mv.kind.index()];
        let number = |number: u8| self.numbers[color.index()][usize::from(number.max(1)) - 1];
        let [front, middle, rear] = self.places;
        let which = match mv.place {
            Some(Place::Front) => front,
            Some(Place::Middle) => middle,
            Some(Place::Rear) => rear,
            Some(Place::Nth(nth)) => self.ordinals[usize::from(nth) - 1],
            None => number(mv.file.unwrap_or_default()),
        };
        let which_first = self.place_comes_first && mv.place.is_some();
        let [first, second] = if which_first { [which, piece] } else { [piece, which] };
        for symbol in [first, second, self.directions[mv.direction as usize], number(mv.number)] {
            out.push(symbol);
        }
    }
}

/// The move at the start of `text`, which has no full-width characters, and its length.
pub(super) fn scan(text: &[char]) -> Option<(Descriptive, usize)> {
    /// In the order tried: 炮二平五, 前兵九平八, and 炮平五 or `C25`.
    const LENGTHS: [usize; 3] = [4, 5, 3];
    // Chinese needs no gap between moves, but a move in letters must end its word.
    let ends_word = |length: usize| {
        !text[..length].iter().all(char::is_ascii)
            || !text.get(length).is_some_and(char::is_ascii_alphanumeric)
    };
    LENGTHS.into_iter().find_map(|length| {
        Some((parse(text.get(..length)?).filter(|_| ends_word(length))?, length))
    })
}

/// Whether a word is a Chinese move with a character wrong, missing or added.
pub(in crate::record) fn is_damaged_chinese(word: &str) -> bool {
    let count = |test: fn(char) -> bool| word.chars().map(narrow).filter(|&c| test(c)).count();
    let symbols =
        count(|c| chinese_piece(c).is_some() || direction(c).is_some() || place(c).is_some())
            + count(|c| number(c).is_some() && place(c).is_none());
    let length = word.chars().count();
    (length == 3 && count(|c| c.is_ascii_digit()) == 1 && count(|c| direction(c).is_some()) == 1)
        || (length == 2 && symbols == 2 && count(|c| number(c).is_some()) == 1)
        || ((3..=5).contains(&length) && symbols >= 3 && symbols + 1 >= length)
}

/// Whether a word has the four characters of a Chinese move, but for one. Hardly any prose does.
pub(in crate::record) fn is_misspelt_chinese(word: &str) -> bool {
    let symbols: Vec<char> = word.chars().take(5).map(narrow).collect();
    let [first, second, verb, last] = symbols[..] else { return false };
    let ending = [direction(verb).is_some(), number(last).is_some()];
    let by_file = [chinese_piece(first).is_some(), number(second).is_some()];
    let by_place = [place(first).is_some(), chinese_piece(second).is_some()];
    let fitting = |head: [bool; 2]| head.into_iter().chain(ending).filter(|&fits| fits).count();
    !word.is_ascii() && fitting(by_file).max(fitting(by_place)) == 3
}

fn parse(word: &[char]) -> Option<Descriptive> {
    let [head @ .., verb, last] = word else { return None };
    let number = number(*last)?;
    let whole = |(kind, file, place), direction| {
        Some(Descriptive { kind, or_king: false, file, place, direction, number })
    };
    match (head, direction(*verb)) {
        ([piece], Some(direction)) if !verb.is_ascii() => {
            whole((chinese_piece(*piece)?, None, None), direction)
        }
        (_, Some(direction)) => whole(mover(head)?, direction),
        // `C25`: WXF with the sideways sign left out. Three digits are a move number.
        ([piece], None) if piece.is_ascii_alphabetic() && verb.is_ascii() && last.is_ascii() => {
            whole(mover(&[*piece, *verb]).filter(|_| verb.is_ascii_digit())?, Direction::Sideways)
        }
        (&[first, second], None) => pinyin([first, second, *verb], number),
        _ => None,
    }
}

/// The kind of piece that moves, its file and its place.
fn mover(head: &[char]) -> Option<(PieceKind, Option<u8>, Option<Place>)> {
    let piece = |c: char| match c.to_ascii_uppercase() {
        // Guard and minister.
        'G' => Some(PieceKind::Advisor),
        'M' => Some(PieceKind::Elephant),
        _ => chinese_piece(c).or_else(|| PieceKind::from_letter(c)),
    };
    match *head {
        [first, second] => match (piece(first), piece(second), number(second)) {
            (Some(kind), _, Some(file)) => Some((kind, Some(file), None)),
            (Some(PieceKind::Pawn), ..) if matches!(second, 'a'..='e' | 'A'..='E') => {
                let nth = second.to_ascii_lowercase() as u8 - b'a' + 1;
                Some((PieceKind::Pawn, None, Some(Place::Nth(nth))))
            }
            (Some(kind), None, _) if !second.is_ascii_alphanumeric() => {
                Some((kind, None, Some(place(second)?)))
            }
            (_, Some(kind), _) => Some((kind, None, Some(place(first)?))),
            (None, None, Some(file)) if !first.is_ascii_alphabetic() => {
                Some((PieceKind::Pawn, Some(file), Some(place(first)?)))
            }
            _ => None,
        },
        // A leading digit is more likely a move number than a place.
        [which, kind, file] if !which.is_ascii_alphanumeric() && which != '.' => {
            Some((piece(kind)?, Some(number(file)?), Some(place(which)?)))
        }
        _ => None,
    }
}

fn pinyin(letters: [char; 3], number: u8) -> Option<Descriptive> {
    let [first, second, verb] = letters.map(|c| c.to_ascii_lowercase());
    let direction = match verb {
        'j' => Direction::Forward,
        't' => Direction::Back,
        'p' => Direction::Sideways,
        _ => return None,
    };
    let (piece, file, place) = match (first, self::number(second)) {
        (_, Some(file)) => (first, Some(file), None),
        ('q', None) => (second, None, Some(Place::Front)),
        ('z', None) => (second, None, Some(Place::Middle)),
        ('h', None) => (second, None, Some(Place::Rear)),
        _ => return None,
    };
    let kind = match piece {
        's' => PieceKind::Advisor,
        'x' => PieceKind::Elephant,
        'm' => PieceKind::Horse,
        'j' | 'c' => PieceKind::Rook,
        'p' => PieceKind::Cannon,
        'b' | 'z' => PieceKind::Pawn,
        _ => return None,
    };
    Some(Descriptive { kind, or_king: matches!(piece, 'j' | 's'), file, place, direction, number })
}

fn chinese_piece(c: char) -> Option<PieceKind> {
    match c {
        '帅' | '帥' | '将' | '將' => Some(PieceKind::King),
        '仕' | '士' => Some(PieceKind::Advisor),
        '相' | '象' => Some(PieceKind::Elephant),
        '马' | '馬' | '傌' | '㐷' => Some(PieceKind::Horse),
        '车' | '車' | '俥' | '伡' => Some(PieceKind::Rook),
        '炮' | '砲' | '包' => Some(PieceKind::Cannon),
        '兵' | '卒' => Some(PieceKind::Pawn),
        _ => None,
    }
}

fn number(c: char) -> Option<u8> {
    if c.is_ascii() {
        return matches!(c, '1'..='9').then(|| c as u8 - b'0');
    }
    let index = |row: &[char; 9]| row.iter().position(|&known| known == c);
    index(&NUMERALS).or_else(|| index(&FORMAL_NUMERALS)).map(|index| index as u8 + 1)
}

fn direction(c: char) -> Option<Direction> {
    match c {
        '+' | '进' | '進' | '上' => Some(Direction::Forward),
        '-' | '退' | '下' => Some(Direction::Back),
        '.' | '=' | '平' => Some(Direction::Sideways),
        _ => None,
    }
}

fn place(c: char) -> Option<Place> {
    match c.to_ascii_lowercase() {
        '+' | '前' | 'f' => Some(Place::Front),
        '.' | '=' | '中' | 'm' => Some(Place::Middle),
        '-' | '后' | '後' | 'r' | 'b' => Some(Place::Rear),
        _ => number(c).filter(|&nth| usize::from(nth) <= WXF.ordinals.len()).map(Place::Nth),
    }
}
