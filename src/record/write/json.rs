//! JSON, a game to a line. It is written by hand, as a deep tree would overflow a recursive writer.

use std::fmt::Write;

use serde_json::Value;

use crate::record::{NodeId, Notation, Record, Visit};

/// Rises when a field changes its meaning, not when one is added.
const VERSION: u32 = 1;

impl Record {
    /// The record as one line of JSON. Moves are ICCS; another `notation` adds their `text`.
    pub fn to_json(&self, notation: Notation) -> String {
        let mut out = format!(r#"{{"version":{VERSION},"fen":"{}","moves":["#, self.start());
        for mv in self.moves() {
            separate(&mut out);
            out.push('"');
            Notation::Iccs.push(&mut out, self.start(), mv);
            out.push('"');
        }
        let _ = write!(out, r#"],"result":"{}","tags":{{"#, self.result);
        for (name, value) in self.tags.iter() {
            separate(&mut out);
            let _ = write!(out, "{}:{}", Value::from(name), Value::from(value));
        }
        out.push('}');
        self.push_notes(&mut out, NodeId::ROOT);
        out.push_str(r#","tree":["#);
        self.push_tree(&mut out, notation);
        out + "]}\n"
    }

    /// A move's object stays open until it is clear that no more variations follow it.
    fn push_tree(&self, out: &mut String, notation: Notation) {
        let mut closing = "";
        self.walk(|step| match step {
            Visit::Move(node, mv, position) => {
                out.push_str(closing);
                separate(out);
                out.push_str(r#"{"move":""#);
                Notation::Iccs.push(out, position, mv);
                if notation != Notation::Iccs {
                    out.push_str(r#"","text":""#);
                    notation.push(out, position, mv);
                }
                out.push('"');
                self.push_notes(out, node);
                closing = "}";
            }
            Visit::Enter => {
                out.push_str(if closing == "}" { r#","variations":[["# } else { ",[" });
                closing = "";
            }
            Visit::Leave => {
                out.extend([closing, "]"]);
                closing = "]}";
            }
        });
        out.push_str(closing);
    }

    fn push_notes(&self, out: &mut String, node: NodeId) {
        if !self.comment(node).is_empty() {
            let _ = write!(out, r#","comment":{}"#, Value::from(self.comment(node)));
        }
        if !self.glyphs(node).is_empty() {
            let numbers: Value = self.glyphs(node).iter().map(|glyph| glyph.0).collect();
            let _ = write!(out, r#","nags":{numbers}"#);
        }
    }
}

fn separate(out: &mut String) {
    if !out.ends_with(['[', '{']) {
        out.push(',');
    }
}
