//! A score for people to read: a move of each side to a line, and variations indented.

use std::fmt::Write;
use std::io::Cursor;

use super::{push_comment, push_glyphs, push_number};
use crate::board::{Color, Position};
use crate::record::{NodeId, Notation, Reader, Record, Visit};

/// Each tag in simplified and in traditional characters.
const LABELS: [[&str; 3]; 13] = [
    ["Title", "标题", "標題"],
    ["Event", "赛事", "賽事"],
    ["Site", "地点", "地點"],
    ["Date", "日期", "日期"],
    ["Round", "轮次", "輪次"],
    ["Red", "红方", "紅方"],
    ["RedTeam", "红队", "紅隊"],
    ["Black", "黑方", "黑方"],
    ["BlackTeam", "黑队", "黑隊"],
    ["Opening", "开局", "開局"],
    ["Annotator", "解说", "解說"],
    ["Author", "录入", "錄入"],
    ["Result", "结果", "結果"],
];
const INDENT: usize = 4;
/// Deeper variations are indented no further, so that a line stays on the screen.
const DEEPEST_INDENT: usize = 10;

impl Record {
    /// The record as plain text, with a Chinese header if the notation is Chinese.
    ///
    /// A plain header has no quotes, so an odd tag can be taken for a position or for moves. A
    /// record that would be misread gets the header of PGN instead.
    pub fn to_text(&self, notation: Notation) -> String {
        let body = self.body(notation);
        let plain = self.plain_header(notation) + &body;
        if self.is_read_from(&plain) { plain } else { self.pgn_header(notation) + &body }
    }

    fn is_read_from(&self, text: &str) -> bool {
        let Ok(mut entries) = Reader::new(Cursor::new(text.to_owned())) else { return false };
        let is_same = |read: Self| {
            (read.start(), &read.tags, read.result, read.move_count())
                == (self.start(), &self.tags, self.result, self.move_count())
                && read.moves().eq(self.moves())
        };
        entries.next().is_some_and(|entry| entry.record.is_ok_and(is_same))
            && entries.next().is_none()
    }

    fn plain_header(&self, notation: Notation) -> String {
        let mut out = String::new();
        self.tags.iter().for_each(|(name, value)| push_field(&mut out, name, value, notation));
        push_field(&mut out, "Result", self.result.as_str(), notation);
        if *self.start() != Position::start() {
            push_field(&mut out, "FEN", &self.start().to_string(), notation);
        }
        out
    }

    fn body(&self, notation: Notation) -> String {
        let mut out = String::new();
        if !self.comment(NodeId::ROOT).is_empty() {
            out.push('\n');
            push_comment(&mut out, self.comment(NodeId::ROOT));
        }
        self.push_score(&mut out, notation);
        let _ = write!(out, "\n{}\n\n", self.result);
        out
    }

    fn push_score(&self, out: &mut String, notation: Notation) {
        let new_line = |out: &mut String, depth: usize| {
            let _ = write!(out, "\n{:1$}", "", INDENT * depth.min(DEEPEST_INDENT));
        };
        let (mut depth, mut interrupted) = (0, true);
        self.walk(|step| match step {
            Visit::Move(node, mv, position) => {
                if interrupted || position.turn() == Color::Red {
                    if !out.ends_with('(') {
                        new_line(out, depth);
                    }
                    push_number(out, position);
                }
                out.push(' ');
                notation.push(out, position, mv);
                push_glyphs(out, self.glyphs(node));
                interrupted = !self.comment(node).is_empty();
                if interrupted {
                    out.push(' ');
                    push_comment(out, self.comment(node));
                }
            }
            Visit::Enter => {
                (depth, interrupted) = (depth + 1, true);
                new_line(out, depth);
                out.push('(');
            }
            Visit::Leave => {
                (depth, interrupted) = (depth - 1, true);
                out.push(')');
            }
        });
    }
}

fn push_field(out: &mut String, name: &str, value: &str, notation: Notation) {
    let _ = match (LABELS.iter().find(|row| row[0] == name), notation) {
        (Some([_, label, _]), Notation::Chinese) | (Some([_, _, label]), Notation::Traditional) => {
            writeln!(out, "{label}：{value}")
        }
        _ => writeln!(out, "{name}: {value}"),
    };
}
