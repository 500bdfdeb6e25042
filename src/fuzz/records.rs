//! Game records. The reader tells the format from the content, so each target keeps to inputs
//! that still have its format's mark.

use std::io::Cursor;

use crate::explain::Language;
use crate::record::{Fault, Notation, Reader, Record};

/// A library's header is this long, and all but its start is unused.
const CBL_HEADER_BYTES: usize = 66_624;
const CBL_USED_BYTES: usize = 64;

pub fn dhtmlxq(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes).contains("[DhtmlXQ_") && any(bytes)
}

pub fn cbf(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes).contains("<ChineseChessRecord") && any(bytes)
}

pub fn xqf(bytes: &[u8]) -> bool {
    bytes.starts_with(b"XQ") && any(bytes)
}

pub fn cbr(bytes: &[u8]) -> bool {
    bytes.starts_with(b"CCBridge Record") && any(bytes)
}

pub fn mxq(bytes: &[u8]) -> bool {
    bytes.windows(6).any(|it| it == b"\x05Moves") && any(bytes)
}

pub fn che(bytes: &[u8]) -> bool {
    bytes.starts_with(b"1 ") && any(bytes)
}

/// The old layout has no mark, and hardly a byte that is text.
pub fn ccm(bytes: &[u8]) -> bool {
    bytes.iter().take(7).all(u8::is_ascii_control) && any(bytes)
}

pub fn chn(bytes: &[u8]) -> bool {
    (bytes.starts_with(b"GL") || bytes.get(188) == Some(&1)) && any(bytes)
}

/// The input leaves out the unused part of the header, on which changes would be wasted.
pub fn cbl(bytes: &[u8]) -> bool {
    let Some((header, rest)) = bytes.split_at_checked(CBL_USED_BYTES) else { return false };
    let mut file = header.to_vec();
    file.resize(CBL_HEADER_BYTES, 0);
    file.extend(rest);
    file.starts_with(b"CCBridgeLibrary") && any(&file)
}

/// Every fault can be told, and every game that is read survives being written.
pub fn any(bytes: &[u8]) -> bool {
    let Ok(entries) = Reader::new(Cursor::new(bytes.to_vec())).inspect_err(explain) else {
        return false;
    };
    let mut is_all_read = true;
    for entry in entries {
        entry.warnings.iter().for_each(explain);
        match entry.record.inspect_err(explain) {
            Ok(record) => rewrite(&record),
            Err(_) => is_all_read = false,
        }
    }
    is_all_read
}

fn explain(fault: &Fault) {
    for language in [Language::English, Language::Chinese] {
        assert!(!language.fault(fault).is_empty());
    }
}

fn rewrite(record: &Record) {
    let json = record.to_json(Notation::Iccs);
    // Skipping the values checks the syntax, at any depth of nesting.
    serde_json::from_str::<serde::de::IgnoredAny>(&json).expect(&json);
    assert_holds(record, record.to_pgn(Notation::Chinese).into_bytes());
    assert_holds(record, record.to_text(Notation::Wxf).into_bytes());
    assert_holds(record, record.to_xqf().0);
    assert_holds(record, record.to_cbr().0);
    assert_holds(record, record.to_dhtmlxq().0.into_bytes());
}

/// `file` holds one game, with the start, the moves and the result of `record`.
fn assert_holds(record: &Record, file: Vec<u8>) {
    let shown = String::from_utf8_lossy(&file).into_owned();
    let entries: Vec<_> = Reader::new(Cursor::new(file)).expect(&shown).collect();
    assert_eq!(entries.len(), 1, "{shown}");
    let again = entries[0].record.as_ref().expect(&shown);
    assert_eq!(again.start().key(), record.start().key(), "{shown}");
    assert!(again.moves().eq(record.moves()), "{shown}");
    assert_eq!((again.move_count(), again.result), (record.move_count(), record.result), "{shown}");
}
