//! Tells a file's format from its first bytes.

use std::path::Path;

use super::platforms::Platform;
use super::{Cause, Damage, Foreign};
use crate::record::{ccbridge_layout, xqf_layout};

pub enum Format {
    Xqf,
    Cbr,
    Cbl,
    Platform(Platform),
    Text,
}

/// What a text file is marked up as. PGN, WXF and move lists share one reader.
pub enum Markup {
    Cbf,
    DhtmlXq,
    Sgf,
    None,
}

const UNSUPPORTED_MAGIC: [(&[u8], Foreign); 7] = [
    (b"CCBridge\x15\0\0\0", Foreign::CompressedCbl),
    (b"SQLite format 3\0", Foreign::Database),
    (b"PK\x03\x04", Foreign::Archive("ZIP")),
    (b"Rar!\x1a", Foreign::Archive("RAR")),
    (b"7z\xbc\xaf", Foreign::Archive("7z")),
    (b"\x1f\x8b", Foreign::Archive("gzip")),
    (b"{\"", Foreign::Named("JSON")),
];

/// `is_text` says that the user has named an encoding, which may be one with zero bytes.
pub fn format(head: &[u8], is_text: bool) -> Result<Format, Cause> {
    if head.is_empty() {
        return Err(Cause::Empty);
    } else if head.starts_with(ccbridge_layout::RECORD_MAGIC) {
        return Ok(Format::Cbr);
    } else if head.starts_with(ccbridge_layout::LIBRARY_MAGIC) {
        return Ok(Format::Cbl);
    } else if let Some(&(_, name)) = UNSUPPORTED_MAGIC.iter().find(|row| head.starts_with(row.0)) {
        return Err(Cause::Unsupported(name));
    }
    if head.starts_with(xqf_layout::MAGIC) && is_binary(head, xqf_layout::HEADER_SIZE) {
        Ok(Format::Xqf)
    } else if let Some(platform) = Platform::of(head) {
        Ok(Format::Platform(platform))
    } else if is_text
        || encoding_rs::Encoding::for_bom(head).is_some()
        || !is_binary(trim_padding(head), head.len())
    {
        Ok(Format::Text)
    } else {
        Err(Cause::UnknownFormat)
    }
}

pub fn markup(head: &[u8]) -> Result<Markup, Cause> {
    let head = String::from_utf8_lossy(head).to_ascii_lowercase();
    // A comment of a PGN file may quote either markup.
    let pgn = ["[game \"", "[event \""].iter().filter_map(|tag| head.find(tag)).min();
    let before_pgn = &head[..pgn.unwrap_or(head.len())];
    if head.trim_start().strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';')) {
        Ok(Markup::Sgf)
    } else if before_pgn.contains("<chinesechessrecord") {
        Ok(Markup::Cbf)
    } else if before_pgn.contains("[dhtmlxq_") {
        Ok(Markup::DhtmlXq)
    } else if before_pgn.contains(r#"<meta name="generator" content="chuhe "#) {
        // The page of an analysis is often kept beside its games.
        Err(Cause::NoGame)
    } else if before_pgn.contains("?><n version=") {
        Err(Cause::Unsupported(Foreign::Named("PFC (鹏飞象棋)")))
    } else {
        Ok(Markup::None)
    }
}

/// What to say of a file whose content said nothing, if its name says more.
pub fn cause_by_name(path: &Path) -> Option<Cause> {
    let is_xgf = path.extension()?.eq_ignore_ascii_case("xgf");
    let claimed = Platform::name_of(path).map(|name| Cause::Damaged(Damage::NotAsNamed(name)));
    claimed.or(is_xgf.then_some(Cause::Unsupported(Foreign::Named("XGF (XieXie)"))))
}

fn trim_padding(head: &[u8]) -> &[u8] {
    const DOS_END_OF_FILE: u8 = 0x1A;
    let padding = head.iter().rev().take_while(|&&byte| matches!(byte, 0 | DOS_END_OF_FILE));
    &head[..head.len() - padding.count()]
}

/// Whether the first `length` bytes hold more control codes than a damaged text would.
fn is_binary(head: &[u8], length: usize) -> bool {
    const COLOUR_ESCAPE: u8 = 0x1B;
    const BYTES_PER_CONTROL: usize = 25;
    let head = &head[..length.min(head.len())];
    let is_text = |byte: &u8| byte.is_ascii_whitespace() || *byte == COLOUR_ESCAPE;
    let controls = head.iter().filter(|byte| byte.is_ascii_control() && !is_text(byte));
    controls.count() * BYTES_PER_CONTROL > head.len()
}
