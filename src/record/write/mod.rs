//! Writers: one file to a format.

mod ccbridge;
mod dhtmlxq;
mod json;
mod pgn;
mod text;
mod xqf;

use std::fmt::Write;

pub use self::ccbridge::CblIndex;
pub use self::xqf::XqfLoss;
use super::{Glyph, NodeId, Record};
use crate::board::{Color, Move, Point, Position};

impl Record {
    /// A comment for the formats that have no marks: they go to its front.
    fn comment_with_marks(&self, node: NodeId) -> String {
        let mut marks = String::new();
        push_glyphs(&mut marks, self.glyphs(node));
        format!("{marks} {}", self.comment(node)).trim().into()
    }

    /// The nodes as XQF and CCBridge store them: a node, everything below its reply, then its alternative.
    fn stored_nodes(&self) -> impl Iterator<Item = (NodeId, Option<Move>)> {
        let mut waiting = vec![(NodeId::ROOT, None)];
        std::iter::from_fn(move || {
            let (node, mv) = waiting.pop()?;
            let next = [self.alternative(node), self.reply(node)];
            waiting.extend(next.into_iter().flatten().map(|(node, mv)| (node, Some(mv))));
            Some((node, mv))
        })
    }

    /// The point of each piece of the start, in the slots of XQF and DhtmlXQ.
    fn slot_points(&self) -> impl Iterator<Item = Option<Point>> {
        let mut unplaced: Vec<_> = self.start().pieces().collect();
        super::xqf_layout::slots().map(move |piece| {
            // XQStudio fills each side's slots from that side's right.
            let mut like = (0..unplaced.len()).filter(|&index| unplaced[index].1 == piece);
            let found = if piece.color() == Color::Red { like.next_back() } else { like.next() };
            found.map(|index| unplaced.remove(index).0)
        })
    }
}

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
