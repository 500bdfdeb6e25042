//! XQStudio's XQF, plain (up to version 10) or scrambled.

use super::stored_tree::{StoredNode, take_u32};
use super::{Cause, Damage, Entry, Fault, Section, stored_tree};
use crate::board::{Color, Move, Point, Setup};
use crate::encoding;
use crate::encoding::Encoding;
use crate::record::xqf_layout::{PLAIN_VERSION, SLOTS};
use crate::record::{Record, xqf_layout as layout};

const KEY_MASK: usize = 0x03;
const KEY_ORS: usize = 0x08;
const KEYS: usize = 0x0C;
const KEY_TEXT: &[u8; 32] = b"[(C) Copyright Mr. Dong Shiwei.]";
/// The numbers with which XQStudio derives its keys from the header's.
const MIX_FACTOR: u8 = 54;
const MIX_TERM: u8 = 221;
const COMMENT_MODULUS: u32 = 32_000;
const COMMENT_TERM: u32 = 767;
/// From this version on the pieces are also rotated among their slots.
const ROTATED_VERSION: u8 = 12;

const REPLY: u8 = 0x80;
const ALTERNATIVE: u8 = 0x40;
const COMMENT: u8 = 0x20;

/// What was added to each kind of stored value.
#[derive(Default)]
struct Keys {
    piece: u8,
    from: u8,
    to: u8,
    comment_length: u32,
    stream: [u8; KEY_TEXT.len()],
}

impl Keys {
    fn of(header: &[u8]) -> Self {
        if header[layout::VERSION] <= PLAIN_VERSION {
            return Self::default();
        }
        let key = |index: usize| header[KEYS + index];
        let mix = |key: u8, factor: u8| {
            key.wrapping_mul(key)
                .wrapping_mul(MIX_FACTOR)
                .wrapping_add(MIX_TERM)
                .wrapping_mul(factor)
        };
        let piece = mix(key(1), key(1));
        let from = mix(key(2), piece);
        let comment_key = u32::from(u16::from_be_bytes([key(0), key(1)]));
        let mask = |index| header[KEY_ORS + index] | (key(index) & header[KEY_MASK]);
        Self {
            piece,
            from,
            to: mix(key(3), from),
            comment_length: comment_key % COMMENT_MODULUS + COMMENT_TERM,
            stream: std::array::from_fn(|index| KEY_TEXT[index] & mask(index % 4)),
        }
    }
}

pub fn read(bytes: &[u8], encoding: Option<Encoding>) -> Entry {
    Entry::reading(|warnings| read_record(bytes, encoding, warnings))
}

fn read_record(
    bytes: &[u8],
    given: Option<Encoding>,
    warnings: &mut Vec<Fault>,
) -> Result<Record, Fault> {
    let (header, tree) =
        bytes.split_at_checked(layout::HEADER_SIZE).ok_or(Cause::Truncated(Section::Header))?;
    let keys = Keys::of(header);
    let stream = keys.stream.iter().cycle();
    let tree: Vec<u8> =
        tree.iter().zip(stream).map(|(byte, key)| byte.wrapping_sub(*key)).collect();
    let nodes = || {
        let (mut rest, keys) = (tree.as_slice(), &keys);
        std::iter::from_fn(move || take_node(&mut rest, header[layout::VERSION], keys))
    };

    let fields = layout::FIELDS.map(|(tag, offset, size)| {
        let text = &header[offset + 1..][..usize::from(header[offset]).min(size - 1)];
        (tag, whole_characters(text.split(|&byte| byte == 0).next().unwrap_or_default(), size - 1))
    });
    // The format says GBK, but a Windows set to Traditional Chinese wrote Big5.
    let texts = fields.iter().map(|field| field.1).chain(nodes().map(|node| node.1));
    let sample: Vec<u8> = texts.flat_map(|text| text.iter().chain(b" ")).copied().collect();
    let encoding = given.unwrap_or_else(|| encoding::detect_chinese(&sample));
    let decode = |text| encoding::decode(text, Some(encoding));

    let nodes =
        nodes().map(|(node, comment)| StoredNode { comment: decode(comment).into(), ..node });
    let mut record = stored_tree::build_tree(setup(header, &keys)?, nodes, warnings)?;
    record.result = layout::result_of(header[layout::RESULT]);
    for (tag, text) in fields {
        record.tags.set(tag, decode(text).trim_end_matches(char::REPLACEMENT_CHARACTER));
    }
    Ok(record)
}

/// Text that fills its field of `size` bytes may end in the first byte of a Chinese character.
fn whole_characters(text: &[u8], size: usize) -> &[u8] {
    let ends_in_half = text.iter().fold(false, |is_inside, byte| !is_inside && !byte.is_ascii());
    &text[..text.len() - usize::from(ends_in_half && text.len() == size)]
}

fn point(stored: u8) -> Option<Point> {
    Point::new(stored / Point::RANKS, stored % Point::RANKS)
}

fn setup(header: &[u8], keys: &Keys) -> Result<Setup, Cause> {
    let mut stored = header[layout::PIECES..][..SLOTS].to_vec();
    if header[layout::VERSION] >= ROTATED_VERSION {
        stored.rotate_right((usize::from(keys.piece) + 1) % SLOTS);
    }
    let turn = if header[layout::TURN] == 1 { Color::Black } else { Color::Red };
    let points = stored.iter().map(|byte| point(byte.wrapping_sub(keys.piece)));
    Ok(Setup { turn, ..place_slots(points)? })
}

/// The board on which the piece of each slot stands on the given point.
pub fn place_slots(points: impl Iterator<Item = Option<Point>>) -> Result<Setup, Cause> {
    let mut setup = Setup::default();
    for (piece, point) in layout::slots().zip(points) {
        if let Some(point) = point
            && setup.board[point.index()].replace(piece).is_some()
        {
            return Err(Cause::Damaged(Damage::SharedPoint(point)));
        }
    }
    Ok(setup)
}

/// A node, and its comment still encoded.
fn take_node<'a>(bytes: &mut &'a [u8], version: u8, keys: &Keys) -> Option<(StoredNode, &'a [u8])> {
    let &[from, to, flags, _] = bytes.split_off(..4)? else { return None };
    let is_plain = version <= PLAIN_VERSION;
    let (reply, alternative) = match is_plain {
        true => (layout::PLAIN_REPLY, layout::PLAIN_ALTERNATIVE),
        false => (REPLY, ALTERNATIVE),
    };
    let mut comment: &[u8] = &[];
    if is_plain || flags & COMMENT != 0 {
        let length = take_u32(bytes)?.checked_sub(keys.comment_length)?;
        comment = bytes.split_off(..length as usize)?;
    }
    let from = point(from.wrapping_sub(layout::FROM_BIAS).wrapping_sub(keys.from));
    let to = point(to.wrapping_sub(layout::TO_BIAS).wrapping_sub(keys.to));
    let node = StoredNode {
        mv: from.zip(to).map(|(from, to)| Move::new(from, to)),
        has_reply: flags & reply != 0,
        has_alternative: flags & alternative != 0,
        comment: String::new(),
    };
    Some((node, comment))
}
