//! Tells a file's format from its first bytes.

use std::path::Path;

use super::{Cause, Foreign, cbl, cbr};
use crate::record::xqf_layout;

pub enum Format {
    Xqf,
    Cbr,
    Cbl,
    Text,
}

/// What a text file is marked up as. PGN, WXF and move lists share one reader.
pub enum Markup {
    Cbf,
    DhtmlXq,
    Sgf,
    None,
}

const MXQ: Foreign = Foreign::Named("MXQ (弈天)");
const CHE: Foreign = Foreign::Named("CHE (QQ象棋)");
const CCM: Foreign = Foreign::Named("CCM (中国游戏中心)");
const OURGAME: Foreign = Foreign::Named("CHN or XQI (联众)");

const UNSUPPORTED_MAGIC: [(&[u8], Foreign); 9] = [
    (b"CCBridge\x15\0\0\0", Foreign::CompressedCbl),
    (b"\x01\0\x12\0", CCM),
    (b"GL\xd0\x07", OURGAME),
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
    } else if head.starts_with(cbr::MAGIC) {
        return Ok(Format::Cbr);
    } else if head.starts_with(cbl::MAGIC) {
        return Ok(Format::Cbl);
    } else if let Some(&(_, name)) = UNSUPPORTED_MAGIC.iter().find(|row| head.starts_with(row.0)) {
        return Err(Cause::Unsupported(name));
    }
    if head.starts_with(xqf_layout::MAGIC) && is_binary(head, xqf_layout::HEADER_SIZE) {
        Ok(Format::Xqf)
    } else if is_text || encoding_rs::Encoding::for_bom(head).is_some() {
        Ok(Format::Text)
    } else if is_che(head) {
        Err(Cause::Unsupported(CHE))
    } else if !is_binary(trim_padding(head), head.len()) {
        Ok(Format::Text)
    } else if is_mxq(head) {
        Err(Cause::Unsupported(MXQ))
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

/// For a file whose content said nothing: these formats have no sure signature.
pub fn unsupported_by_name(path: &Path) -> Option<Foreign> {
    match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
        "mxq" => Some(MXQ),
        "che" => Some(CHE),
        "ccm" => Some(CCM),
        "chn" | "xqi" => Some(OURGAME),
        "xgf" => Some(Foreign::Named("XGF (XieXie)")),
        _ => None,
    }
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

/// A CHE file is nothing but numbers, and the first is 1.
fn is_che(head: &[u8]) -> bool {
    const SHORTEST: usize = 20;
    head.len() >= SHORTEST
        && head.starts_with(b"1 ")
        && head.iter().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace())
}

/// An MXQ file opens with a run of strings, each after its length.
fn is_mxq(head: &[u8]) -> bool {
    const STRINGS: usize = 10;
    fn skip_string(bytes: &[u8]) -> Option<&[u8]> {
        let (&length, rest) = bytes.split_first().filter(|(length, _)| **length > 0)?;
        let (string, rest) = rest.split_at_checked(length.into())?;
        (!string.iter().any(u8::is_ascii_control)).then_some(rest)
    }
    (0..STRINGS).try_fold(head, |rest, _| skip_string(rest)).is_some()
}
