//! What stands between the moves of a score: numbers, marks, clock times and ornaments.

use super::token::is_gap;
use crate::record::Glyph;
use crate::record::notation::{Written, narrow};

/// The signs for who stands better, with their numbers in PGN.
const VERDICTS: [(&str, u8); 12] = [
    ("+/-", 16),
    ("-/+", 17),
    ("+/=", 14),
    ("=/+", 15),
    ("+=", 14),
    ("=+", 15),
    ("±", 16),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
    ("=", 10),
    ("∞", 13),
];

/// `12.`, `12、`, `12)`, `第12回合`, or `12` before a gap or a Chinese move.
pub fn split_number(text: &str) -> Option<(u32, &str)> {
    const MOST_DIGITS: usize = 5;
    let digits = text.strip_prefix('第').unwrap_or(text);
    let (mut number, mut rest) = (None, digits);
    for c in digits.chars().take(MOST_DIGITS) {
        let Some(digit) = narrow(c).to_digit(10) else { break };
        number = Some(number.unwrap_or(0) * 10 + digit);
        rest = &rest[c.len_utf8()..];
    }
    let number = number?;
    if let Some(rest) = rest.strip_prefix("回合") {
        return Some((number, rest));
    }
    let unsigned = rest.strip_prefix(|c| matches!(narrow(c), '.' | ')' | ':' | ';'));
    match unsigned {
        // `1:0` is a result.
        Some(after) if after.starts_with('0') => None,
        Some(after) => Some((number, after)),
        None if rest.is_empty() || rest.starts_with(is_gap) => Some((number, rest)),
        None => Written::scan(rest).map(|_| (number, rest)),
    }
}

pub fn split_glyph(text: &str) -> Option<(Glyph, &str)> {
    if let Some(number) = text.strip_prefix('$') {
        let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
        return Some((Glyph(number[..number.len() - rest.len()].parse().ok()?), rest));
    }
    let verdict = |&(sign, number)| Some((Glyph(number), text.strip_prefix::<&str>(sign)?));
    if let Some(found) = VERDICTS.iter().find_map(verdict)
        && found.1.chars().next().is_none_or(|next| is_gap(next) || next == ')')
    {
        return Some(found);
    }
    let rest = text.trim_start_matches(|c| matches!(narrow(c), '!' | '?'));
    let signs = &text[..text.len() - rest.len()];
    // More than two are what is left of a move after a wrong change of encoding.
    Some((Glyph::from_sign(&signs.chars().take(3).map(narrow).collect::<String>())?, rest))
}

/// `0:05` or `[1:02:03]`, which playing sites put beside a move.
pub fn split_clock(text: &str) -> Option<(&str, &str)> {
    const LONGEST: usize = "00:00:00".len();
    let inner = text.strip_prefix('[').unwrap_or(text);
    let is_part = |byte: &u8| byte.is_ascii_digit() || *byte == b':';
    let (clock, rest) = inner.split_at(inner.bytes().take(LONGEST).take_while(is_part).count());
    let rest = if inner.len() < text.len() { rest.strip_prefix(']')? } else { rest };
    let is_clock = matches!(clock.as_bytes(), [b'0'..=b'9', .., b':', b'0'..=b'5', b'0'..=b'9']);
    (is_clock && rest.chars().next().is_none_or(is_gap)).then_some((clock, rest))
}

/// Arrows, bullets and the like, which mean nothing before a move.
pub fn is_ornament(c: char) -> bool {
    matches!(c, '→' | '/' | '>' | '*' | '_' | '·' | '•' | '—')
}
