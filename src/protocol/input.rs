//! Lines of input, as bytes of no known encoding and of bounded length.

use std::io::{BufRead, Read};
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::encoding;

/// Room for the longest game in the longest spelling.
const MAX_LINE: usize = 256 << 10;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Debug, Error)]
#[error("the line is longer than {MAX_LINE} bytes")]
pub struct LineTooLong;

pub struct InputLine {
    /// Without a byte order mark or surrounding blanks.
    pub bytes: Vec<u8>,
    /// Whether words beyond [`MAX_LINE`] were dropped.
    pub is_cut: bool,
}

/// The next line. Input that cannot be read has ended.
pub fn read_line(input: &mut impl BufRead) -> Option<InputLine> {
    let mut line = InputLine { bytes: Vec::new(), is_cut: false };
    let mut piece = Vec::new();
    loop {
        input.take(MAX_LINE as u64).read_until(b'\n', &mut piece).ok()?;
        if piece.is_empty() && line.bytes.is_empty() {
            return None;
        }
        let is_last = piece.last().is_none_or(|&byte| byte == b'\n');
        if line.bytes.is_empty() {
            let text = piece.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&piece);
            line.bytes.extend(text.trim_ascii_start());
        } else {
            let room = MAX_LINE - line.bytes.len();
            let (kept, dropped) = piece.split_at(room.min(piece.len()));
            line.bytes.extend(kept);
            line.is_cut |= !dropped.trim_ascii().is_empty();
        }
        if is_last {
            line.bytes.truncate(line.bytes.trim_ascii_end().len());
            return Some(line);
        }
        piece.clear();
    }
}

/// The file that a GUI means. Older ones write its name in the system's code page, not in UTF-8.
pub fn path_of(bytes: &[u8]) -> PathBuf {
    let bytes =
        bytes.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\"")).unwrap_or(bytes);
    #[cfg(unix)]
    {
        let raw = Path::new(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes));
        if raw.exists() {
            return raw.into();
        }
    }
    let reading = |is_meant: fn(&Path) -> bool| {
        let is_whole = |text: &str| !text.contains(char::REPLACEMENT_CHARACTER);
        let text =
            encoding::decode_to_match(bytes, |text| is_whole(text) && is_meant(text.as_ref()));
        PathBuf::from(&*text)
    };
    // A file that is yet to be written is known by its folder.
    let has_folder = |path: &Path| path.parent().is_some_and(Path::exists);
    Some(reading(Path::exists)).filter(|path| path.exists()).unwrap_or_else(|| reading(has_folder))
}

/// The files of a list with `;` between them, unless the whole is the name of one.
pub fn paths_of(bytes: &[u8]) -> Vec<PathBuf> {
    let whole = path_of(bytes);
    if whole.exists() {
        return vec![whole];
    }
    let names = bytes.split(|&byte| byte == b';').map(<[u8]>::trim_ascii);
    names.map(path_of).filter(|path| path != "").collect()
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, GBK, UTF_8};

    use super::*;

    fn lines(text: &str) -> Vec<(usize, bool)> {
        let mut input = text.as_bytes();
        let lines = std::iter::from_fn(|| read_line(&mut input));
        lines.map(|line| (line.bytes.len(), line.is_cut)).collect()
    }

    #[test]
    fn line_ends_and_marks_are_dropped() {
        assert_eq!(lines("\u{feff}uci\r\r\n\n  go"), [(3, false), (0, false), (2, false)]);
    }

    #[test]
    fn only_words_make_a_line_too_long() {
        let (blanks, letters) = (" ".repeat(3 * MAX_LINE + 1), "x".repeat(MAX_LINE));
        assert_eq!(
            lines(&format!("{blanks}go{blanks}\n{letters}\n{letters}y\nd")),
            [(2, false), (MAX_LINE, false), (MAX_LINE, true), (1, false)]
        );
    }

    #[test]
    fn a_path_is_found_in_either_code_page() {
        let folder = tempfile::tempdir().unwrap();
        // The GBK bytes of 学习 are valid UTF-8 too.
        for (name, encoding) in
            [("棋力 net", UTF_8), ("棋力 net", GBK), ("棋力 net", BIG5), ("学习", GBK)]
        {
            let path = folder.path().join(name);
            std::fs::write(&path, "").unwrap();
            assert_eq!(path_of(&encoding.encode(path.to_str().unwrap()).0), path);
        }
    }
}
