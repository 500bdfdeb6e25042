//! The one way in which commands read games: from files, folders or standard input.

use std::fmt::{self, Display};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use crate::record::{Cause, Entry, Reader, Record};

const STDIN: &str = "-";
/// What is taken from a folder. Formats that are not read yet are here to be named as such.
const EXTENSIONS: [&str; 15] = [
    "xqf", "cbr", "cbl", "cbf", "pgn", "wxf", "ubb", "fen", "txt", "htm", "html", "mxq", "che",
    "ccm", "xqi",
];
const NOTE_EXTENSIONS: [&str; 3] = ["txt", "htm", "html"];
/// A game's further warnings are only counted.
const MOST_WARNINGS: usize = 20;

/// Where a game came from. It prints as `games.pgn, game 3`.
#[derive(Clone, Debug)]
pub struct Source {
    /// The file, or none for standard input.
    pub path: Option<Arc<Path>>,
    /// The game's place in it, from 1.
    pub number: usize,
}

impl Source {
    fn file(&self) -> impl Display {
        self.path.as_deref().unwrap_or(Path::new("standard input")).display()
    }

    /// Says something about this game on stderr, without failing the command.
    pub fn warn(&self, warning: impl Display) {
        say(format_args!("warning: {self}: {warning}"));
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, game {}", self.file(), self.number)
    }
}

/// The sound games of the inputs, one at a time. Warnings and errors go to stderr as they are met,
/// and [`finish`](Self::finish) turns the errors into the exit status.
///
/// ```text
/// let mut games = Games::new(&args.files);
/// for (source, record) in &mut games { ... }
/// games.finish()
/// ```
pub struct Games {
    /// The inputs not yet begun, last first, and whether each was only found in a folder.
    waiting: Vec<(PathBuf, bool)>,
    current: Option<(Source, Reader)>,
    read: usize,
    errors: usize,
}

impl Games {
    /// No path at all, or `-`, means standard input. A folder means the record files below it.
    pub fn new(paths: &[PathBuf]) -> Self {
        let mut waiting: Vec<_> = paths.iter().rev().map(|path| (path.clone(), false)).collect();
        if waiting.is_empty() {
            waiting.push((STDIN.into(), false));
        }
        Self { waiting, current: None, read: 0, errors: 0 }
    }

    /// Reports an error of the command's own with one game, and lets the others go on.
    pub fn fail(&mut self, place: impl Display, error: impl Display) {
        self.errors += 1;
        say(format_args!("{place}: {error:#}"));
    }

    /// Whether any file or game has failed so far.
    pub fn has_failed(&self) -> bool {
        self.errors > 0
    }

    /// Fails if any file or game did.
    pub fn finish(self) -> Result<()> {
        let count = |number, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        if self.has_failed() {
            bail!("{}; {} read", count(self.errors, "error"), count(self.read, "game"));
        }
        Ok(())
    }

    fn begin(&mut self, path: &Path, was_found: bool) {
        if path.is_dir() || is_pattern(path) {
            match record_files(path) {
                Ok(files) if files.is_empty() => self.fail(path.display(), "no record files found"),
                Ok(files) => {
                    self.waiting.extend(files.into_iter().rev().map(|it| (it, path.is_dir())))
                }
                Err(error) => self.fail(path.display(), error),
            }
            return;
        }
        let source = Source { path: (path != STDIN).then(|| path.into()), number: 0 };
        if source.path.is_none() && io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            say(format_args!("paste a game, then press {end}"));
        }
        match source.path.as_deref().map_or_else(|| Reader::new(io::stdin()), Reader::open) {
            Ok(reader) => self.current = Some((source, reader)),
            // Collections come with a preface or a read-me.
            Err(fault) if was_found && is_note(path, &fault.cause) => {
                say(format_args!("warning: {}: {fault}", source.file()));
            }
            Err(fault) => self.fail(source.file(), fault),
        }
    }

    fn report(&mut self, source: &Source, entry: Entry) -> Option<Record> {
        entry.warnings.iter().take(MOST_WARNINGS).for_each(|warning| source.warn(warning));
        if let more @ 1.. = entry.warnings.len().saturating_sub(MOST_WARNINGS) {
            source.warn(format_args!("and {more} more warnings"));
        }
        match entry.record {
            Ok(record) => return Some(record),
            Err(fault) if fault.is_harmless() => source.warn(fault),
            Err(fault) => self.fail(source, fault),
        }
        None
    }
}

impl Iterator for Games {
    type Item = (Source, Record);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let Some((source, reader)) = &mut self.current else {
                let (path, was_found) = self.waiting.pop()?;
                self.begin(&path, was_found);
                continue;
            };
            source.number += 1;
            let source = source.clone();
            let Some(entry) = reader.next() else {
                self.current = None;
                continue;
            };
            if let Some(record) = self.report(&source, entry) {
                self.read += 1;
                return Some((source, record));
            }
        }
    }
}

fn say(message: fmt::Arguments) {
    // With stderr gone, the exit status still tells.
    let _ = writeln!(io::stderr(), "chuhe: {message}");
}

fn is_note(path: &Path, cause: &Cause) -> bool {
    matches!(cause, Cause::NoGame | Cause::Empty) && has_extension(path, &NOTE_EXTENSIONS)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|it| extensions.iter().any(|known| it.eq_ignore_ascii_case(known)))
}

/// Windows leaves `*.xqf` for the program to expand.
fn is_pattern(path: &Path) -> bool {
    path.to_str().is_some_and(|text| text.contains(['*', '?'])) && !path.exists()
}

/// The files that a pattern matches, or the record files below a folder, in order of name.
fn record_files(path: &Path) -> Result<Vec<PathBuf>> {
    if is_pattern(path) {
        let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
        return Ok(glob::glob_with(&path.to_string_lossy(), options)?.collect::<Result<_, _>>()?);
    }
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(path).sort_by_file_name() {
        let file = entry?.into_path();
        if has_extension(&file, &EXTENSIONS) && file.is_file() {
            files.push(file);
        }
    }
    Ok(files)
}
