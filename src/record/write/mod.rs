//! Writers: one file to a format.

mod json;
mod pgn;
mod text;
mod xqf;

use std::fmt::Write;

pub use self::xqf::XqfLoss;
use super::Glyph;
use crate::board::{Color, Position};

/// Appends `12.` before a move of Red and `12...` before a move of Black.
pub(super) fn push_number(out: &mut String, position: &Position) {
    let dots = if position.turn() == Color::Red { "." } else { "..." };
    let _ = write!(out, "{}{dots}", position.move_number());
}

/// Appends the first mark as a sign if it has one, and the others by number.
pub(super) fn push_glyphs(out: &mut String, glyphs: &[Glyph]) {
    for (index, glyph) in glyphs.iter().enumerate() {
        match glyph.sign() {
            Some(sign) if index == 0 => out.push_str(sign),
            _ => drop(write!(out, " ${}", glyph.0)),
        }
    }
}

/// Appends a comment in braces. PGN has no escape, so braces within it become full-width ones. So
/// does a parenthesis without a partner, as XQWizard and ElephantEye count it like a brace.
pub(super) fn push_comment(out: &mut String, comment: &str) {
    let (mut open, mut unopened) = (Vec::new(), Vec::new());
    for (index, sign) in comment.match_indices(['(', ')']) {
        if sign == "(" {
            open.push(index);
        } else if open.pop().is_none() {
            unopened.push(index);
        }
    }
    out.push('{');
    out.extend(comment.char_indices().map(|(index, c)| match c {
        '{' => '｛',
        '}' => '｝',
        '(' if open.binary_search(&index).is_ok() => '（',
        ')' if unopened.binary_search(&index).is_ok() => '）',
        other => other,
    }));
    out.push('}');
}
