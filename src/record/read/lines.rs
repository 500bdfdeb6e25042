//! Decoded lines of a text file, whatever its encoding and line ends.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader};

use anstream::adapter::strip_str;

use super::{Cause, Fault, Input, MIB, Reader};
use crate::encoding;
use crate::record::has_chinese_move;

const MAX_LINE_BYTES: usize = Reader::MAX_LINE_MEBIBYTES * MIB;
/// The encoding is told afresh for each game, or after this much text, as files get joined.
const SECTION_BYTES: usize = 1 << 16;

pub struct Lines {
    input: BufReader<Input>,
    after_carriage_return: bool,
    /// The line that ended the last section by starting a game.
    carried: Vec<u8>,
    decoded: VecDeque<String>,
    number: usize,
    failure: Option<Cause>,
    is_done: bool,
    /// Whether the input was turned into UTF-8 on its way here, and has lost its bad bytes so.
    is_converted: bool,
    has_bad_bytes: bool,
}

impl Lines {
    pub fn new(input: Input, is_converted: bool) -> Self {
        Self {
            input: BufReader::with_capacity(SECTION_BYTES, input),
            after_carriage_return: false,
            carried: Vec::new(),
            decoded: VecDeque::new(),
            number: 0,
            failure: None,
            is_done: false,
            is_converted,
            has_bad_bytes: false,
        }
    }

    /// The number of the line last returned.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Whether a replacement character near the last line may stand for bad bytes, and not for itself.
    pub fn may_have_bad_bytes(&self) -> bool {
        self.is_converted || self.has_bad_bytes
    }

    /// The next line, without its end.
    pub fn next(&mut self) -> Result<Option<String>, Fault> {
        self.peek();
        let line = self.decoded.pop_front();
        if line.is_some() {
            self.number += 1;
        } else if let Some(cause) = self.failure.take() {
            return Err(Fault::on_line(self.number + 1, cause));
        }
        Ok(line)
    }

    /// The line that is to come next.
    pub fn peek(&mut self) -> Option<&String> {
        if self.decoded.is_empty() && !self.is_done {
            self.decode_section();
        }
        self.decoded.front()
    }

    /// Takes back the line last returned.
    pub fn put_back(&mut self, line: String) {
        self.decoded.push_front(line);
        self.number -= 1;
    }

    fn decode_section(&mut self) {
        let mut bytes = std::mem::take(&mut self.carried);
        let mut past_tags = false;
        while bytes.len() < SECTION_BYTES && !self.is_done {
            let start = bytes.len();
            if let Err(cause) = self.read_line(&mut bytes) {
                bytes.truncate(start);
                (self.failure, self.is_done) = (Some(cause), true);
            }
            match bytes[start..].trim_ascii_start().first() {
                Some(b'[') if past_tags && !self.is_done => {
                    self.carried = bytes.split_off(start);
                    break;
                }
                Some(b'[') | None => {}
                Some(_) => past_tags = true,
            }
        }
        let text = encoding::decode_to_match(&bytes, has_chinese_move);
        self.has_bad_bytes = text.as_bytes() != bytes;
        // A game copied from a terminal brings its colours along.
        let text = if text.contains('\x1b') { strip_str(&text).to_string().into() } else { text };
        let text = if text.contains("&#") { with_references_decoded(&text).into() } else { text };
        self.decoded.extend(text.split_terminator('\n').map(String::from));
    }

    /// Appends a line to `bytes`. Any line end becomes a line feed.
    fn read_line(&mut self, bytes: &mut Vec<u8>) -> Result<(), Cause> {
        let start = bytes.len();
        loop {
            let buffer = self.input.fill_buf()?;
            let Some(&first) = buffer.first() else {
                self.is_done = true;
                return Ok(());
            };
            if std::mem::take(&mut self.after_carriage_return) && first == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            bytes.extend_from_slice(&buffer[..length]);
            if bytes.len() - start > MAX_LINE_BYTES {
                return Err(Cause::LineTooLong);
            }
            self.after_carriage_return = buffer.get(length) == Some(&b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                bytes.push(b'\n');
                return Ok(());
            }
        }
    }
}

/// A web page, and a file in an encoding that lacks 马, write it as `&#39532;`.
fn with_references_decoded(text: &str) -> String {
    let mut parts = text.split("&#");
    let mut out = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let decoded = part.split_once(';').and_then(|(number, rest)| {
            Some((char::from_u32(number.parse().ok()?).filter(|c| !c.is_ascii())?, rest))
        });
        match decoded {
            Some((c, rest)) => out.extend([c.encode_utf8(&mut [0; 4]), rest]),
            None => out.extend(["&#", part]),
        }
    }
    out
}
