//! Vietnamese notation: `P2-5`, `M8.7`, `Xt/1`. A dot is forward, a slash back and a dash sideways.

use super::descriptive::{Descriptive, Direction, Place};
use crate::board::PieceKind;

/// Tướng, sĩ, tượng, mã, xe, pháo and binh, in the order of [`PieceKind`].
const PIECES: [&str; PieceKind::COUNT] = ["Tg", "S", "T", "M", "X", "P", "B"];
const DIRECTIONS: [(char, Direction); 3] =
    [('.', Direction::Forward), ('/', Direction::Back), ('-', Direction::Sideways)];
/// Trước, giữa and sau.
const PLACES: [(char, Place); 3] = [('t', Place::Front), ('g', Place::Middle), ('s', Place::Rear)];

pub(super) fn push(out: &mut String, mv: Descriptive) {
    let digit = |number: u8| char::from(b'0' + number);
    out.push_str(PIECES[mv.kind.index()]);
    match mv.place {
        // The notation has no sign for these, so they are lettered as in WXF.
        Some(Place::Nth(nth)) => out.push(char::from(b'a' + nth - 1)),
        Some(place) => out.extend(PLACES.iter().filter(|it| it.1 == place).map(|it| it.0)),
        None => out.extend(mv.file.map(digit)),
    }
    out.extend([DIRECTIONS[mv.direction as usize].0, digit(mv.number)]);
}

/// The move at the start of `text`, which has no full-width characters, and its length.
pub(super) fn scan(text: &[char]) -> Option<(Descriptive, usize)> {
    let head = text.iter().take_while(|c| c.is_ascii_alphanumeric()).count();
    let (mover, [sign, last, rest @ ..]) = text.split_at(head) else { return None };
    let sign = if *sign == '=' { '-' } else { *sign };
    let &(_, direction) = DIRECTIONS.iter().find(|it| it.0 == sign)?;
    let number = digit(*last).filter(|_| !rest.first().is_some_and(char::is_ascii_alphanumeric))?;
    let (kind, which) = match mover {
        ['T' | 't', 'G' | 'g', which @ ..] => (PieceKind::King, which),
        [letter, which @ ..] if !which.is_empty() => (piece(*letter)?, which),
        _ => return None,
    };
    let (mut file, mut place) = (None, None);
    for &symbol in which {
        let is_first = match digit(symbol) {
            Some(number) => file.replace(number).is_none(),
            None => place.replace(place_of(kind, symbol)?).is_none(),
        };
        is_first.then_some(())?;
    }
    Some((Descriptive { kind, or_king: false, file, place, direction, number }, head + 2))
}

fn piece(letter: char) -> Option<PieceKind> {
    let letter = match letter.to_ascii_uppercase() {
        // Chốt and voi.
        'C' => 'B',
        'V' => 'T',
        other => other,
    };
    PieceKind::ALL.into_iter().find(|kind| PIECES[kind.index()].chars().eq([letter]))
}

fn place_of(kind: PieceKind, letter: char) -> Option<Place> {
    match letter.to_ascii_lowercase() {
        nth @ 'a'..='e' if kind == PieceKind::Pawn => Some(Place::Nth(nth as u8 - b'a' + 1)),
        letter => PLACES.iter().find(|it| it.0 == letter).map(|it| it.1),
    }
}

fn digit(c: char) -> Option<u8> {
    matches!(c, '1'..='9').then(|| c as u8 - b'0')
}
