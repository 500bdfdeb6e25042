//! PGN, with the tags that xiangqi programs expect.

use std::fmt::Write;

use super::{push_comment, push_glyphs, push_number};
use crate::board::{Color, Position};
use crate::record::{NodeId, Notation, Record, Visit};

/// A line is broken at the first gap past this many bytes.
const LINE_LENGTH: usize = 64;

impl Record {
    /// The record as PGN. It ends with a blank line, so that games can be joined.
    pub fn to_pgn(&self, notation: Notation) -> String {
        let out = self.pgn_header(notation) + "\n";
        let mut text = Wrapped { line_start: out.len(), out };
        self.push_moves(&mut text, notation);
        text.gap().push_str(self.result.as_str());
        text.out + "\n\n"
    }

    pub(super) fn pgn_header(&self, notation: Notation) -> String {
        let mut out = String::new();
        push_tag(&mut out, "Game", "Chinese Chess");
        self.tags.iter().for_each(|(name, value)| push_tag(&mut out, name, value));
        push_tag(&mut out, "Result", self.result.as_str());
        if *self.start() != Position::start() {
            push_tag(&mut out, "FEN", &self.start().to_string());
        }
        match notation {
            Notation::Iccs | Notation::IccsUpper => push_tag(&mut out, "Format", "ICCS"),
            Notation::Wxf => push_tag(&mut out, "Format", "WXF"),
            Notation::Vietnamese => push_tag(&mut out, "Format", "Vietnamese"),
            Notation::Chinese | Notation::Traditional => {}
        }
        out
    }

    fn push_moves(&self, text: &mut Wrapped, notation: Notation) {
        if !self.comment(NodeId::ROOT).is_empty() {
            push_comment(text.gap(), self.comment(NodeId::ROOT));
        }
        let mut interrupted = true;
        self.walk(|step| match step {
            Visit::Move(node, mv, position) => {
                let out = text.gap();
                if interrupted || position.turn() == Color::Red {
                    push_number(out, position);
                    out.push(' ');
                }
                notation.push(out, position, mv);
                push_glyphs(out, self.glyphs(node));
                interrupted = !self.comment(node).is_empty();
                if interrupted {
                    push_comment(text.gap(), self.comment(node));
                }
            }
            Visit::Enter => {
                text.gap().push('(');
                interrupted = true;
            }
            Visit::Leave => {
                text.out.push(')');
                interrupted = true;
            }
        });
    }
}

fn push_tag(out: &mut String, name: &str, value: &str) {
    let _ = writeln!(out, "[{name} \"{}\"]", value.replace('\\', r"\\").replace('"', "\\\""));
}

struct Wrapped {
    out: String,
    line_start: usize,
}

impl Wrapped {
    /// Parts the next word from the last, and returns the text to append it to.
    fn gap(&mut self) -> &mut String {
        if self.out.ends_with(['\n', '(']) {
            return &mut self.out;
        }
        if self.out.len() - self.line_start < LINE_LENGTH {
            self.out.push(' ');
        } else {
            self.out.push('\n');
            self.line_start = self.out.len();
        }
        &mut self.out
    }
}
