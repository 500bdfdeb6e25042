//! CCBridge's XML record.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::fault::excerpt;
use super::stored_tree::{StoredNode, move_from_digits};
use super::{Cause, Damage, Entry, Fault, Lines, MAX_GAME_BYTES, fields, stored_tree};
use crate::board::{START_FEN, Setup};
use crate::record::{Record, TreeError, xqf_layout};

const PLACEHOLDER: &str = "00-00";

#[derive(Default)]
struct Document {
    fields: Vec<(&'static str, String)>,
    nodes: Vec<StoredNode>,
    is_complete: bool,
}

pub fn read(lines: Lines) -> Entry {
    Entry::reading(|warnings| read_record(lines, warnings))
}

fn read_record(mut lines: Lines, warnings: &mut Vec<Fault>) -> Result<Record, Fault> {
    let mut xml = String::new();
    while let Some(line) = lines.next()? {
        xml.extend([&line, "\n"]);
        if xml.len() > MAX_GAME_BYTES {
            return Err(Cause::GameTooLarge.into());
        }
    }
    let Document { fields, mut nodes, is_complete } = parse(&xml)?;
    if is_complete {
        match nodes.last_mut() {
            Some(last) => last.has_reply = false,
            None => nodes.push(StoredNode::default()),
        }
    }

    let field = |tag| {
        let mut values = fields.iter().filter(|field| field.0 == tag).map(|field| field.1.trim());
        values.find(|value| !value.is_empty())
    };
    let setup: Setup = field("FEN").unwrap_or(START_FEN).parse()?;
    let mut record = stored_tree::build_tree(setup, nodes.into_iter(), warnings)?;
    let code = field("Result").and_then(|code| code.parse().ok());
    record.result = code.map(xqf_layout::result_of).unwrap_or_default();
    fields.iter().for_each(|(tag, value)| record.tags.set(tag, value));
    Ok(record)
}

fn parse(xml: &str) -> Result<Document, Fault> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut document = Document::default();
    let mut text = String::new();
    loop {
        let event = reader.read_event().map_err(|error| {
            let before = &xml.as_bytes()[..(reader.error_position() as usize).min(xml.len())];
            let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
            Fault::on_line(line, Cause::Damaged(Damage::Xml(error.to_string())))
        })?;
        match event {
            Event::Start(element) => {
                text.clear();
                if element.name().as_ref().eq_ignore_ascii_case("Move") {
                    document.open_move(&element)?;
                }
            }
            Event::Text(part) => text.push_str(&part),
            Event::CData(part) => text.push_str(&part),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                text.push_str(unescape(&reference).as_deref().unwrap_or(&reference));
            }
            Event::End(name) => document.close(&name, std::mem::take(&mut text)),
            Event::Eof => return Ok(document),
            _ => {}
        }
    }
}

impl Document {
    fn open_move(&mut self, element: &BytesStart) -> Result<(), Cause> {
        if self.nodes.len() > Record::MAX_MOVES {
            return Err(TreeError::TooLarge.into());
        }
        let (mut value, mut node) =
            (String::new(), StoredNode { has_reply: true, ..StoredNode::default() });
        for attribute in element.attributes() {
            let attribute = attribute
                .map_err(|_| Cause::Damaged(Damage::Xml(format!("<{}>", excerpt(element)))))?;
            match attribute.key.as_ref().to_ascii_lowercase().as_str() {
                "value" => value = attribute.value.into(),
                "end" => node.has_reply = attribute.value != "1",
                "branch" => node.has_alternative = attribute.value == "1",
                _ => {}
            }
        }
        if self.nodes.is_empty() && value != PLACEHOLDER {
            self.nodes.push(StoredNode { has_reply: true, ..StoredNode::default() });
        }
        node.mv = move_from_digits(value.replace('-', "").as_bytes());
        self.nodes.push(node);
        Ok(())
    }

    fn close(&mut self, name: &str, text: String) {
        match (name.to_ascii_lowercase().as_str(), self.nodes.last_mut()) {
            ("move", Some(node)) => node.comment = text,
            ("movelist" | "chinesechessrecord", _) => self.is_complete = true,
            _ => self.fields.extend(fields::tag_for(name).map(|tag| (tag, text))),
        }
    }
}
