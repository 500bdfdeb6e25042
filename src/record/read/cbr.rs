//! CCBridge's single record, versions 1 and 2.

use encoding_rs::UTF_16LE;

use super::stored_tree::{StoredNode, point_in_row, take_u32};
use super::{Cause, Damage, Entry, Fault, Foreign, Section, stored_tree};
use crate::board::{Color, Move, Piece, PieceKind, Point, Setup};
use crate::record::ccbridge_layout::*;
use crate::record::{Record, xqf_layout};

/// Version 1 lacks one block of this size before the title and another before the annotator.
const MISSING_BLOCK: usize = 128;
const FIRST_AFTER_BOTH_BLOCKS: usize = 1652;

pub fn read(bytes: &[u8]) -> Entry {
    Entry::reading(|warnings| read_record(bytes, warnings))
}

fn read_record(bytes: &[u8], warnings: &mut Vec<Fault>) -> Result<Record, Fault> {
    let version = *bytes.get(VERSION).ok_or(Cause::Truncated(Section::Header))?;
    if !bytes.starts_with(RECORD_MAGIC) {
        return Err(Cause::Damaged(Damage::NoRecord).into());
    } else if !matches!(version, 1 | 2) {
        return Err(Cause::Unsupported(Foreign::CbrVersion).into());
    }
    let at = |offset| match (version, offset) {
        (1, FIRST_AFTER_BOTH_BLOCKS..) => offset - 2 * MISSING_BLOCK,
        (1, _) => offset - MISSING_BLOCK,
        _ => offset,
    };
    let mut tree = bytes.get(at(TREE)..).ok_or(Cause::Truncated(Section::Header))?;
    let setup = Setup {
        turn: if bytes[at(TURN)] == BLACK_TO_MOVE { Color::Black } else { Color::Red },
        move_number: u16::from_le_bytes([bytes[at(MOVE_NUMBER)], bytes[at(MOVE_NUMBER) + 1]]),
        ..board(&bytes[at(BOARD)..][..Point::COUNT])?
    };

    let nodes = std::iter::from_fn(|| take_node(&mut tree, version));
    let mut record = stored_tree::build_tree(setup, nodes, warnings)?;
    record.result = xqf_layout::result_of(bytes[at(RESULT)]);
    for (tag, offset, size) in
        FIELDS.into_iter().take(if version == 1 { FIELDS_OF_VERSION_1 } else { FIELDS.len() })
    {
        record.tags.set(tag, text(&bytes[at(offset)..][..size]));
    }
    if let [letter @ b'A'..=b'E', tens @ b'0'..=b'9', ones @ b'0'..=b'9', 0] =
        bytes[at(ECCO)..][..4]
    {
        record.tags.set("ECCO", String::from_iter([letter, tens, ones].map(char::from)));
    }
    Ok(record)
}

fn board(cells: &[u8]) -> Result<Setup, Cause> {
    let mut setup = Setup::default();
    for (cell, &code) in (0..).zip(cells).filter(|(_, code)| **code != 0) {
        let color = Color::ALL.get(usize::from(code >> 4).wrapping_sub(1));
        let letter = KINDS.chars().nth(usize::from(code & 0xF).wrapping_sub(1));
        let (Some(&color), Some(kind), Some(point)) =
            (color, letter.and_then(PieceKind::from_letter), point(cell, 2))
        else {
            return Err(Cause::Damaged(Damage::UnknownPiece(code)));
        };
        setup.board[point.index()] = Some(Piece::new(color, kind));
    }
    Ok(setup)
}

fn point(stored: u8, version: u8) -> Option<Point> {
    match version {
        1 => point_in_row(stored >> 4, stored & 0xF),
        _ => point_in_row(stored % Point::FILES, stored / Point::FILES),
    }
}

/// Leftovers of the writer's memory follow the first zero.
fn text(bytes: &[u8]) -> String {
    let units = bytes.as_chunks().0.iter().take_while(|&&unit| unit != [0, 0]).count();
    UTF_16LE.decode_without_bom_handling(&bytes[..2 * units]).0.into()
}

fn take_node(bytes: &mut &[u8], version: u8) -> Option<StoredNode> {
    let &[flags, _, from, to] = bytes.split_off(..4)? else { return None };
    let length = if flags & COMMENT == 0 { 0 } else { take_u32(bytes)? };
    Some(StoredNode {
        mv: point(from, version).zip(point(to, version)).map(|(from, to)| Move::new(from, to)),
        has_reply: flags & NO_REPLY == 0,
        has_alternative: flags & ALTERNATIVE != 0,
        comment: text(bytes.split_off(..length as usize)?),
    })
}
