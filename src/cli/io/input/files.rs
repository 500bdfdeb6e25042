//! Which files a folder or a pattern stands for.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::record::Cause;

/// What is taken from a folder.
const EXTENSIONS: [&str; 19] = [
    "xqf", "cbr", "cbl", "cbf", "pgn", "wxf", "ubb", "fen", "txt", "htm", "html", "mxq", "che",
    "ccm", "chn", "xqi", "tsv", "sgf", "epd",
];
const NOTE_EXTENSIONS: [&str; 4] = ["txt", "tsv", "htm", "html"];

pub fn is_record(path: &Path) -> bool {
    has_extension(path, &EXTENSIONS)
}

/// Whether it failed as the preface or the read-me of a collection would.
pub fn is_note(path: &Path, cause: &Cause) -> bool {
    matches!(cause, Cause::NoGame | Cause::Empty) && has_extension(path, &NOTE_EXTENSIONS)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|it| extensions.iter().any(|known| it.eq_ignore_ascii_case(known)))
}

/// Windows leaves `*.xqf` for the program to expand.
pub fn is_pattern(path: &Path) -> bool {
    path.to_str().is_some_and(|text| text.contains(['*', '?'])) && !path.exists()
}

/// A key that puts `game-9` before `game-10`.
fn by_numbers(name: &str) -> Vec<(Option<u64>, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let number = |run: &[u8]| str::from_utf8(run).ok()?.parse().ok();
    runs.map(|run| (number(run), run.into())).collect()
}

/// The files that a pattern matches, or the record files below a folder, in order of name.
pub fn record_files(path: &Path) -> Result<Vec<PathBuf>> {
    if is_pattern(path) {
        let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
        return Ok(glob::glob_with(&path.to_string_lossy(), options)?.collect::<Result<_, _>>()?);
    }
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(path)
        .sort_by_key(|entry| by_numbers(&entry.file_name().to_string_lossy()))
    {
        let file = entry?.into_path();
        if is_record(&file) && file.is_file() {
            files.push(file);
        }
    }
    Ok(files)
}
