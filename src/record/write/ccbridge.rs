//! CCBridge's record (CBR) and library (CBL).

use crate::board::{Color, Point};
use crate::record::ccbridge_layout::*;
use crate::record::{Record, xqf_layout};

const TITLE: std::ops::Range<usize> = 180..308;
const LIBRARY_VERSION: u8 = 3;
/// What nearly every real library has at this place.
const LIBRARY_WORD: (usize, u32) = (52, 0x7FFF_FFFF);
const LIBRARY_NAME: std::ops::Range<usize> = 64..576;
const LEAST_SLOTS: usize = 128;
const SLOT_IN_USE: u32 = 7;
const SLOT_GUID: std::ops::Range<usize> = 20..100;

impl Record {
    /// The record as a CBR file, and the names of the tags that did not fit in whole. Marks go to the
    /// front of comments.
    pub fn to_cbr(&self) -> (Vec<u8>, Vec<String>) {
        let (mut bytes, start) = (vec![0; TREE], self.start());
        bytes[..RECORD_MAGIC.len()].copy_from_slice(RECORD_MAGIC);
        bytes[VERSION] = 2;
        bytes[RESULT] =
            xqf_layout::RESULTS.iter().position(|&it| it == self.result).unwrap_or_default() as u8;
        bytes[TURN] = if start.turn() == Color::Black { BLACK_TO_MOVE } else { 1 };
        bytes[MOVE_NUMBER..][..2].copy_from_slice(&start.move_number().to_le_bytes());
        for (point, piece) in start.pieces() {
            let kind = KINDS.find(piece.kind().letter()).unwrap_or_default();
            bytes[BOARD + usize::from(cell(point))] =
                (16 * (piece.color().index() + 1) + kind + 1) as u8;
        }
        bytes[BOARD + Point::COUNT..].fill(u8::MAX);
        let mut is_kept = |name: &str, value: &str| {
            if name == "ECCO" && matches!(value.as_bytes(), [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9'])
            {
                bytes[ECCO..][..value.len()].copy_from_slice(value.as_bytes());
                return true;
            }
            let field = FIELDS.iter().find(|field| field.0.eq_ignore_ascii_case(name));
            field.is_some_and(|&(_, offset, size)| put_text(&mut bytes[offset..][..size], value))
        };
        let lost = self
            .tags
            .iter()
            .filter(|(name, value)| !is_kept(name, value))
            .map(|it| it.0.into())
            .collect();

        for (node, mv) in self.stored_nodes() {
            let comment: Vec<_> =
                self.comment_with_marks(node).encode_utf16().flat_map(u16::to_le_bytes).collect();
            let flags = self.reply(node).map_or(NO_REPLY, |_| 0)
                | self.alternative(node).map_or(0, |_| ALTERNATIVE)
                | if comment.is_empty() { 0 } else { COMMENT };
            let [from, to] = mv.map_or([0, 0], |mv| [mv.from(), mv.to()].map(cell));
            bytes.extend([flags, 0, from, to]);
            if !comment.is_empty() {
                // Some readers take no text that lacks the closing zero.
                let comment = [&comment[..], &[0, 0]].concat();
                bytes.extend((comment.len() as u32).to_le_bytes().into_iter().chain(comment));
            }
        }
        set_guid(&mut bytes, 0);
        (bytes, lost)
    }
}

/// The index of a CBL library in the making. A library is its [`head`](Self::head), and then the
/// blocks that [`add`](Self::add) has returned, in their order.
///
/// ```
/// use chuhe::board::Position;
/// use chuhe::record::{CblIndex, Reader, Record};
///
/// let mut index = CblIndex::default();
/// let blocks = index.add(Record::new(Position::start()).to_cbr().0);
/// let library = [index.head("My games"), blocks].concat();
/// assert_eq!(Reader::new(std::io::Cursor::new(library))?.count(), 1);
/// # Ok::<(), chuhe::record::Fault>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CblIndex {
    slots: Vec<u8>,
}

impl CblIndex {
    /// Notes a record, and returns it as the library must hold it.
    ///
    /// # Panics
    ///
    /// If `cbr` is not from [`Record::to_cbr`].
    pub fn add(&mut self, mut cbr: Vec<u8>) -> Vec<u8> {
        let (place, blocks) = (self.slots.len() / SLOT_SIZE, cbr.len().div_ceil(BLOCK_SIZE));
        set_guid(&mut cbr, place as u32);
        let mut slot = [0; SLOT_SIZE];
        let words =
            [SLOT_IN_USE, place as u32, blocks as u32, cbr.len() as u32].map(u32::to_le_bytes);
        slot[..size_of_val(&words)].copy_from_slice(words.as_flattened());
        put_text(&mut slot[SLOT_GUID], &guid_text(&cbr[GUID..]));
        slot[SLOT_GUID.end..][..TITLE.len()].copy_from_slice(&cbr[TITLE]);
        self.slots.extend(slot);
        cbr.resize(blocks * BLOCK_SIZE, 0);
        cbr
    }

    /// All that comes before the records, for a library of this name.
    pub fn head(&self, name: &str) -> Vec<u8> {
        let (mut bytes, slots) = (vec![0; INDEX], LEAST_SLOTS.max(self.slots.len() / SLOT_SIZE));
        bytes[..LIBRARY_MAGIC.len()].copy_from_slice(LIBRARY_MAGIC);
        bytes[LIBRARY_MAGIC.len()] = LIBRARY_VERSION;
        for (offset, word) in [LIBRARY_WORD, (SLOT_COUNT, slots as u32)] {
            bytes[offset..][..4].copy_from_slice(&word.to_le_bytes());
        }
        put_text(&mut bytes[LIBRARY_NAME], name);
        bytes.extend(&self.slots);
        bytes.resize(INDEX + slots * SLOT_SIZE, 0);
        set_guid(&mut bytes, 0);
        bytes
    }
}

fn cell(point: Point) -> u8 {
    point.flipped().rank() * Point::FILES + point.file()
}

/// Writes as much of `text` as leaves room for a zero, and tells whether that is all of it.
fn put_text(mut field: &mut [u8], text: &str) -> bool {
    text.chars().all(|c| {
        let bytes: Vec<_> =
            c.encode_utf16(&mut [0; 2]).iter().flat_map(|unit| unit.to_le_bytes()).collect();
        let room =
            (bytes.len() < field.len()).then(|| field.split_off_mut(..bytes.len())).flatten();
        room.map(|room| room.copy_from_slice(&bytes)).is_some()
    })
}

/// It follows from the content and the `place`, so that the same games give the same file.
fn set_guid(bytes: &mut [u8], place: u32) {
    let (first, second) = bytes.split_at(bytes.len() / 2);
    let words = [crc32fast::hash(bytes), crc32fast::hash(first), crc32fast::hash(second), place];
    bytes[GUID..][..size_of_val(&words)]
        .copy_from_slice(words.map(u32::to_le_bytes).as_flattened());
}

/// The first three groups are little-endian.
fn guid_text(guid: &[u8]) -> String {
    let groups: [&[usize]; 5] =
        [&[3, 2, 1, 0], &[5, 4], &[7, 6], &[8, 9], &[10, 11, 12, 13, 14, 15]];
    let hex =
        |group: &[usize]| group.iter().map(|&at| format!("{:02X}", guid[at])).collect::<String>();
    format!("{{{}}}", groups.map(hex).join("-"))
}
