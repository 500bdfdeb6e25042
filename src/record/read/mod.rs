//! Reads any supported format as a stream of games. A damaged game does not stop the rest.

mod cbf;
mod cbl;
mod cbr;
mod dhtmlxq;
mod fault;
mod fields;
mod lines;
mod platforms;
mod results;
mod sgf;
mod sniff;
mod stored_tree;
mod table;
mod text;
mod xqf;

use std::fs::File;
use std::io::Read;
use std::iter::once;
use std::path::Path;
use std::{fmt, io};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub use self::fault::Fault;
pub(crate) use self::fault::{Cause, Damage, Foreign, Misnumbering, Section};
use self::lines::Lines;
use self::sniff::Format;
use super::{NodeId, Record};
use crate::encoding::{Encoding, detect_utf16};

const MIB: usize = 1 << 20;
const MAX_GAME_BYTES: usize = Reader::MAX_GAME_MEBIBYTES * MIB;
/// The numbers, moves, comments and warnings of one game in text, which bound its memory.
const MAX_WORDS: usize = 3_000_000;
/// Far more than any program writes. Each tag is compared with those before it.
const MAX_TAGS: usize = 1000;
/// How far into a file its format is looked for. A web page can hold its game far down.
const HEAD_BYTES: usize = MIB;

type Input = Box<dyn Read + Send>;
type Entries = Box<dyn Iterator<Item = Entry> + Send>;

/// One game of a file, read or not.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The game, or what kept it from being read.
    pub record: Result<Record, Fault>,
    /// What was left out of the game or guessed at.
    pub warnings: Vec<Fault>,
    /// If the game failed, what could be saved of it: the moves before a bad one, with all variations
    /// that do not depend on it, or a title card's comment on the usual start position.
    pub sound_part: Option<Record>,
    /// Why writing the record back would lose something that no warning names, such as a heading.
    pub(crate) left_out: Option<Fault>,
}

impl Entry {
    fn reading(read: impl FnOnce(&mut Vec<Fault>) -> Result<Record, Fault>) -> Self {
        let mut warnings = Vec::new();
        let record = read(&mut warnings);
        let cut = warnings.iter().position(|fault| fault.cuts_main_line);
        let (record, sound_part) = match cut.map(|index| warnings.remove(index)) {
            Some(fault) => (Err(fault), record.ok()),
            None => (record, None),
        };
        Self { record, warnings, sound_part, left_out: None }.without_blank_part()
    }

    fn failed(fault: impl Into<Fault>) -> Self {
        Self { record: Err(fault.into()), warnings: Vec::new(), sound_part: None, left_out: None }
    }

    fn without_blank_part(self) -> Self {
        let has_content = |it: &Record| it.move_count() > 0 || !it.comment(NodeId::ROOT).is_empty();
        Self { sound_part: self.sound_part.filter(has_content), ..self }
    }
}

/// Marks the games of a format that is only read, and not in all its fields.
fn read_only(entries: impl Iterator<Item = Entry> + Send + 'static) -> Entries {
    Box::new(entries.map(|entry| Entry { left_out: Some(Cause::UnwritableFormat.into()), ..entry }))
}

/// The games of a file, in order. The format and the encoding are told from the content.
///
/// ```
/// use chuhe::record::Reader;
///
/// let mut games = Reader::new("1. 炮二平五 马８进７ 红胜".as_bytes())?;
/// let record = games.next().unwrap().record?;
/// assert_eq!(record.moves().map(|mv| mv.to_string()).collect::<Vec<_>>(), ["h2e2", "h9g7"]);
/// # Ok::<(), chuhe::record::Fault>(())
/// ```
pub struct Reader {
    first: Option<Entry>,
    rest: Entries,
}

impl Reader {
    /// The most that one game may take in a file.
    pub(crate) const MAX_GAME_MEBIBYTES: usize = 32;
    /// The most that one line of a text file may take.
    pub(crate) const MAX_LINE_MEBIBYTES: usize = 8;
    /// The most that a CBL library may take if it is no file.
    pub(crate) const MAX_STREAMED_LIBRARY_MEBIBYTES: usize = 512;

    /// Starts on a file. It fails if the file holds no game at all, sound or damaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Fault> {
        Self::open_as(path, None)
    }

    /// Like [`open`](Self::open), for a stream.
    pub fn new(input: impl Read + Send + 'static) -> Result<Self, Fault> {
        Self::new_as(input, None)
    }

    /// Like [`open`](Self::open), for a caller that may know the encoding of the text.
    pub fn open_as(path: impl AsRef<Path>, encoding: Option<Encoding>) -> Result<Self, Fault> {
        Self::open_file(path.as_ref(), encoding, false)
    }

    /// Like [`open_as`](Self::open_as), for a list of openings. There a line of moves that
    /// could go on from the line above begins a game of its own.
    pub(crate) fn openings(path: &Path, encoding: Option<Encoding>) -> Result<Self, Fault> {
        Self::open_file(path, encoding, true)
    }

    /// Like [`openings`](Self::openings), for text.
    pub(crate) fn openings_in(text: &str) -> Result<Self, Fault> {
        Self::start(Box::new(io::Cursor::new(text.to_owned())), None, None, true)
    }

    fn open_file(
        path: &Path,
        encoding: Option<Encoding>,
        are_openings: bool,
    ) -> Result<Self, Fault> {
        let file = File::open(path)?;
        let seekable = file.metadata()?.is_file().then(|| file.try_clone()).transpose()?;
        Self::start(Box::new(file), seekable, encoding, are_openings).map_err(|fault| {
            match (&fault.cause, sniff::cause_by_name(path)) {
                (Cause::NoGame | Cause::UnknownFormat, Some(cause)) => cause.into(),
                _ => fault,
            }
        })
    }

    /// Like [`open_as`](Self::open_as), for a stream.
    pub fn new_as(
        input: impl Read + Send + 'static,
        encoding: Option<Encoding>,
    ) -> Result<Self, Fault> {
        Self::start(Box::new(input), None, encoding, false)
    }

    fn start(
        input: Input,
        seekable: Option<File>,
        encoding: Option<Encoding>,
        are_openings: bool,
    ) -> Result<Self, Fault> {
        let (head, input) = peek(input)?;
        let is_marked = encoding_rs::Encoding::for_bom(&head).is_some();
        let given = encoding;
        let encoding = encoding.or_else(|| detect_utf16(&head)).filter(|_| !is_marked);
        let mut rest = match (sniff::format(&head, encoding.is_some())?, seekable) {
            (Format::Xqf, _) => Box::new(once(xqf::read(&read_whole(input)?, encoding))),
            (Format::Cbr, _) => read_only(once(cbr::read(&read_whole(input)?))),
            (Format::Cbl, Some(file)) => read_only(cbl::Library::open(file)?),
            (Format::Cbl, None) => read_only(cbl::Library::in_memory(input)?),
            (Format::Platform(it), _) => read_only(once(it.read(&read_whole(input)?, given))),
            (Format::Text, _) => {
                // This converts text of a given encoding, and UTF-16. Any other passes through.
                let is_converted = encoding.is_some_and(|it| it.0 != encoding_rs::UTF_8);
                let mut decoder = DecodeReaderBytesBuilder::new();
                decoder.encoding(encoding.map(|it| it.0)).bom_override(true).utf8_passthru(true);
                let (head, input) = peek(Box::new(decoder.strip_bom(true).build(input)))?;
                text_entries(&head, Lines::new(input, is_converted), are_openings)?
            }
        };
        Ok(Self { first: Some(rest.next().ok_or(Cause::NoGame)?), rest })
    }
}

impl Iterator for Reader {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        self.first.take().or_else(|| self.rest.next())
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

fn text_entries(head: &[u8], lines: Lines, are_openings: bool) -> Result<Entries, Fault> {
    Ok(match sniff::markup(head)? {
        sniff::Markup::Cbf => read_only(once(cbf::read(lines))),
        sniff::Markup::DhtmlXq => read_only(dhtmlxq::Games::new(lines)),
        sniff::Markup::Sgf => read_only(sgf::Games::new(lines)),
        sniff::Markup::None => match table::Layout::of(&String::from_utf8_lossy(head)) {
            Some(layout) => read_only(table::Rows::new(lines, layout)),
            None => Box::new(text::games(lines, are_openings)),
        },
    })
}

/// The first bytes of `input`, and the whole of it again.
fn peek(mut input: Input) -> io::Result<(Vec<u8>, Input)> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head)?;
    let again = io::Cursor::new(head.clone());
    // A terminal that is read past its end waits for more.
    let whole: Input =
        if head.len() < HEAD_BYTES { Box::new(again) } else { Box::new(again.chain(input)) };
    Ok((head, whole))
}

fn read_whole(input: impl Read) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    input.take(MAX_GAME_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_GAME_BYTES { Err(Cause::GameTooLarge.into()) } else { Ok(bytes) }
}
