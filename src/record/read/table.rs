//! Tables with a position to a row, as collections of problems are kept.
//!
//! The header names a column `fen`. Other columns become tags, but for moves under `moves`.

use std::io;
use std::io::{Cursor, Read};

use csv::{ReaderBuilder, StringRecord};

use super::lines::Lines;
use super::{Cause, Damage, Entry, Fault, MAX_GAME_BYTES, MAX_TAGS};
use crate::board::{Position, Setup};
use crate::record::{Notation, Record};

const SEPARATORS: [u8; 3] = *b"\t,;";
/// The header may stand below a title.
const HEADER_ROWS: usize = 8;
const MAX_CELLS_IN_A_LINE: usize = 100 * MAX_TAGS;
const FEN: &str = "fen";
const MOVES: &str = "moves";

/// How the rows are laid out.
pub struct Layout {
    separator: u8,
    /// The lines before the header.
    preamble: usize,
}

impl Layout {
    /// That of a file that begins with `head`, if it is a table.
    pub fn of(head: &str) -> Option<Self> {
        let head = head.replace("\r\n", "\n");
        let mut lines = head.split(['\n', '\r']).take(HEADER_ROWS).enumerate();
        lines.find_map(|(preamble, line)| {
            let is_header = |&separator: &u8| {
                let line = to_strict_csv(line, separator.into(), false);
                let mut reader = csv_reader(separator).from_reader(line.as_bytes());
                let names = reader.headers();
                names.is_ok_and(|names| names.len() > 1 && names.iter().any(|name| is(name, FEN)))
            };
            SEPARATORS.into_iter().find(is_header).map(|separator| Self { separator, preamble })
        })
    }
}

fn csv_reader(separator: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    builder
}

/// The first line of a row as the CSV reader needs it. People put a space before an opening quote,
/// and begin a cell with a quoted word. Unless the row `may_go_on`, a quote that is not closed is text.
fn to_strict_csv(line: &str, separator: char, may_go_on: bool) -> String {
    let mut is_quoted = false;
    let has_lone_quote = line.matches('"').count() % 2 == 1;
    let strict = |cell: &str| {
        let (begins_cell, trimmed) = (!is_quoted, cell.trim());
        let has_open_quote = cell.matches('"').count() % 2 == 1;
        if begins_cell && !trimmed.starts_with('"') {
            return cell.to_owned();
        }
        let is_text =
            if has_open_quote { !may_go_on && has_lone_quote } else { !trimmed.ends_with('"') };
        is_quoted ^= has_open_quote && !is_text;
        match begins_cell {
            true if is_text => {
                format!("\"{}\"", cell.replace('"', "\"\""))
            }
            true => cell.trim_start().to_owned(),
            false => cell.to_owned(),
        }
    };
    line.split(separator).map(strict).collect::<Vec<_>>().join(separator.encode_utf8(&mut [0; 4]))
}

/// The decoded lines from the header on, as the bytes that the CSV reader wants.
struct Text {
    lines: Lines,
    separator: char,
    preamble: usize,
    has_header: bool,
    line: Cursor<String>,
    /// The number of the line on which the row being read begins.
    first_line: usize,
    /// The bytes of the row being read, which a quote can make of any length.
    row_bytes: usize,
    /// What ended the text early.
    fault: Option<Fault>,
}

impl Text {
    fn next_line_is_no_row(&mut self) -> bool {
        let separator = self.separator;
        self.lines
            .peek()
            .is_some_and(|line| !is_row(line, separator) || line.matches('"').count() % 2 == 1)
    }
}

/// Whether one of several cells of a line is a position.
fn is_row(line: &str, separator: char) -> bool {
    let is_fen = |cell: &str| cell.trim_matches([' ', '"']).parse::<Setup>().is_ok();
    line.contains(separator) && line.split(separator).any(is_fen)
}

impl Read for Text {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.line.position() == self.line.get_ref().len() as u64 {
            let next = match self.row_bytes {
                ..=MAX_GAME_BYTES => self.lines.next(),
                _ => Err(Fault::on_line(self.lines.number(), Cause::GameTooLarge)),
            };
            match next {
                Ok(Some(_)) if self.lines.number() <= self.preamble => {}
                Ok(Some(line))
                    if self.row_bytes == 0 && self.has_header && line.starts_with('#') => {}
                Ok(Some(mut line)) => {
                    // The reader keeps a word for each cell, so a line of millions is cut first.
                    let end = line.match_indices(self.separator).nth(MAX_CELLS_IN_A_LINE);
                    line.truncate(end.map_or(line.len(), |(end, _)| end));
                    if self.row_bytes == 0 {
                        (self.first_line, self.has_header) = (self.lines.number(), true);
                        let may_go_on = line.contains('"') && self.next_line_is_no_row();
                        line = to_strict_csv(&line, self.separator, may_go_on);
                    }
                    self.row_bytes += line.len() + usize::from(self.row_bytes > 0);
                    self.line = Cursor::new(line + "\n");
                }
                Ok(None) => return Ok(0),
                Err(fault) => {
                    self.fault = Some(fault);
                    return Err(io::ErrorKind::InvalidData.into());
                }
            }
        }
        self.line.read(buffer)
    }
}

pub struct Rows {
    reader: csv::Reader<Text>,
    /// Empty until the header is read.
    columns: StringRecord,
}

impl Rows {
    pub fn new(lines: Lines, Layout { separator, preamble }: Layout) -> Self {
        let text = Text {
            lines,
            separator: separator.into(),
            preamble,
            has_header: false,
            line: Cursor::default(),
            first_line: 0,
            row_bytes: 0,
            fault: None,
        };
        let reader = csv_reader(separator).from_reader(text);
        Self { reader, columns: StringRecord::new() }
    }

    /// Whether a quote that was never closed has drawn later rows into a cell.
    fn holds_other_rows(&self, row: &StringRecord) -> bool {
        let separator = self.reader.get_ref().separator;
        row.iter().flat_map(|cell| cell.lines().skip(1)).any(|line| is_row(line, separator))
    }

    fn read(&self, row: &StringRecord, warnings: &mut Vec<Fault>) -> Result<Record, Fault> {
        if self.holds_other_rows(row) {
            return Err(Cause::OpenQuote.into());
        }
        if row.len() > MAX_TAGS {
            warnings.push(Cause::Damaged(Damage::TooManyTags(MAX_TAGS)).into());
        }
        let named = || self.columns.iter().zip(row).take(MAX_TAGS);
        let cell =
            |wanted| named().find(|(name, _)| is(name, wanted)).map_or("", |(_, cell)| cell.trim());
        let mut record = Record::new(cell(FEN).parse::<Position>()?);
        // A number there is the length of a solution.
        let has_moves = cell(MOVES).parse::<f64>().is_err();
        let notation = Notation::for_reading(cell(MOVES).split_whitespace());
        let mut at = record.root();
        for text in cell(MOVES).split_whitespace().filter(|_| has_moves) {
            match notation.read(at.position(), text) {
                Ok(mv) => at = record.play(&at, mv)?,
                Err(error) => {
                    let line = Some(self.reader.get_ref().first_line);
                    warnings.push(
                        Fault { line, ..Fault::in_move(&at, text, false, error.into()) }.cutting(),
                    );
                    break;
                }
            }
        }
        for (name, value) in named().filter(|(name, _)| !(has_moves && is(name, MOVES))) {
            record.tags.set(name.trim(), value);
        }
        Ok(record)
    }
}

impl Iterator for Rows {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let mut row = StringRecord::new();
        loop {
            match self.reader.read_record(&mut row) {
                Ok(true) => self.reader.get_mut().row_bytes = 0,
                _ => return self.reader.get_mut().fault.take().map(Entry::failed),
            }
            let is_blank = row.iter().all(|cell| cell.trim().is_empty());
            if self.columns.is_empty() {
                self.columns = row.clone();
            } else if !is_blank && row != self.columns {
                let line = self.reader.get_ref().first_line;
                let placed = |fault| Fault { line: Some(line), ..fault };
                return Some(Entry::reading(|warnings| self.read(&row, warnings).map_err(placed)));
            }
        }
    }
}

fn is(name: &str, wanted: &str) -> bool {
    name.trim().eq_ignore_ascii_case(wanted)
}
