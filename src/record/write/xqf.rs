//! XQF in its plain version, which every program that knows the format reads.

use encoding_rs::GB18030;
use thiserror::Error;

use crate::board::{Color, Move, Position};
use crate::record::xqf_layout::FIELDS;
use crate::record::{NodeId, Record, xqf_layout as layout};

const OFF_BOARD: u8 = 0xFF;
const ROOT_MARK: u8 = 0xFF;
const KIND_ENDING: u8 = 3;

/// What an XQF file has no room for.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum XqfLoss {
    /// The format has no field for these tags.
    #[error("XQF has no field for {}", .0.join(", "))]
    Tags(Vec<String>),
    /// This tag was cut to this text.
    #[error("XQF's field for {0} is short, so it was cut to \"{1}\"")]
    Shortened(&'static str, String),
}

impl Record {
    /// The record as an XQF file, and what did not fit in. Marks go to the front of comments.
    pub fn to_xqf(&self) -> (Vec<u8>, Vec<XqfLoss>) {
        let mut bytes = vec![0; layout::HEADER_SIZE];
        bytes[..layout::MAGIC.len()].copy_from_slice(layout::MAGIC);
        bytes[layout::VERSION] = layout::PLAIN_VERSION;
        bytes[layout::TURN] = u8::from(self.start().turn() == Color::Black);
        let result = layout::RESULTS.iter().position(|&result| result == self.result);
        bytes[layout::RESULT] = result.unwrap_or_default() as u8;
        if self.start().key() != Position::start().key() {
            bytes[layout::KIND] = KIND_ENDING;
        }
        for (slot, point) in self.slot_points().enumerate() {
            bytes[layout::PIECES + slot] = point.map_or(OFF_BOARD, |point| point.index() as u8);
        }
        let losses = self.put_fields(&mut bytes);

        self.stored_nodes().for_each(|(node, mv)| self.push_node(&mut bytes, node, mv));
        (bytes, losses)
    }

    fn put_fields(&self, header: &mut [u8]) -> Vec<XqfLoss> {
        let mut losses = Vec::new();
        for (tag, offset, size) in FIELDS {
            let whole = self.tags.get(tag).unwrap_or_default();
            let mut kept: String = whole.chars().take(size).collect();
            while GB18030.encode(&kept).0.len() >= size || kept.ends_with(char::is_whitespace) {
                kept.pop();
            }
            let encoded = GB18030.encode(&kept).0;
            header[offset] = encoded.len() as u8;
            header[offset + 1..][..encoded.len()].copy_from_slice(&encoded);
            if kept != whole {
                losses.push(XqfLoss::Shortened(tag, kept));
            }
        }
        let has_field = |name: &str| FIELDS.iter().any(|field| field.0.eq_ignore_ascii_case(name));
        let names = self.tags.iter().map(|(name, _)| name).filter(|name| !has_field(name));
        let without_field: Vec<String> = names.map(String::from).collect();
        if !without_field.is_empty() {
            losses.push(XqfLoss::Tags(without_field));
        }
        losses
    }

    fn push_node(&self, bytes: &mut Vec<u8>, node: NodeId, mv: Option<Move>) {
        let [from, to] = mv.map_or([0, 0], |mv| [mv.from(), mv.to()].map(|at| at.index() as u8));
        let flags = self.reply(node).map_or(0, |_| layout::PLAIN_REPLY)
            | self.alternative(node).map_or(0, |_| layout::PLAIN_ALTERNATIVE);
        let reserved = if mv.is_none() { ROOT_MARK } else { 0 };
        bytes.extend([from + layout::FROM_BIAS, to + layout::TO_BIAS, flags, reserved]);

        let text = self.comment_with_marks(node).replace('\n', "\r\n");
        let encoded = GB18030.encode(&text).0;
        bytes.extend((encoded.len() as u32).to_le_bytes());
        bytes.extend_from_slice(&encoded);
    }
}
