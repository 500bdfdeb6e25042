//! The one way in which commands read games: from files, folders or standard input.

mod files;
mod source;

use std::fmt::Display;
use std::io;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, bail, ensure};

use self::files::{is_note, is_pattern, is_record, record_files};
pub use self::source::Source;
use self::source::warn;
use super::streams::print_error;
use crate::cli::args::wording::system_language;
use crate::explain::Language;
use crate::record::{Encoding, Entry, Reader, Record};

const STDIN: &str = "-";
/// A game's further warnings are only counted.
const MOST_WARNINGS: usize = 20;

/// What a command takes of a game that fails.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Salvage {
    Nothing,
    Moves,
    MovesAndTitleCards,
}

/// The size of a file and the time of its last change.
type Stamp = (u64, Option<SystemTime>);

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
    /// The files and folders that were named, or that a pattern matched.
    named: Vec<PathBuf>,
    current: Option<(Source, Reader)>,
    peeked: Option<(Source, Record)>,
    language: Language,
    encoding: Option<Encoding>,
    read: usize,
    errors: usize,
    salvage: Salvage,
    opening_plies: Option<usize>,
    /// The first reason why the games do not hold all that the inputs did.
    loss: Option<String>,
    /// Each file as it was before it was read.
    stamps: Vec<(PathBuf, Stamp)>,
}

impl Games {
    /// No path at all, or `-`, means standard input. A folder means the record files below it.
    pub fn new(paths: &[PathBuf]) -> Self {
        let mut waiting: Vec<_> = paths.iter().rev().map(|path| (path.clone(), false)).collect();
        if waiting.is_empty() {
            waiting.push((STDIN.into(), false));
        }
        // Standard input may be redirected from the very file that is to be written.
        let real = |(path, _): &(PathBuf, bool)| {
            if path == STDIN { "/dev/stdin".into() } else { path.clone() }
        };
        let (named, language) = (waiting.iter().map(real).collect(), system_language());
        Self {
            waiting,
            named,
            current: None,
            peeked: None,
            language,
            encoding: None,
            read: 0,
            errors: 0,
            salvage: Salvage::Nothing,
            opening_plies: None,
            loss: None,
            stamps: Vec::new(),
        }
    }

    /// Words the messages in `language` instead of the system's.
    pub fn in_language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// Reads text in this encoding, if there is one, instead of telling it from the content.
    pub fn in_encoding(self, encoding: Option<Encoding>) -> Self {
        Self { encoding, ..self }
    }

    /// Goes on with what is sound of a game that fails. The failure still counts.
    pub fn salvaging(self, salvage: Salvage) -> Self {
        Self { salvage, ..self }
    }

    /// Reads as [`Reader::openings`] does. A fault after the first `plies` of a game is none.
    pub fn of_openings(self, plies: Option<usize>) -> Self {
        Self { opening_plies: Some(plies.unwrap_or(usize::MAX)), ..self }
    }

    /// One game that came from no file.
    pub fn only(record: Record, language: Language) -> Self {
        let peeked = Some((Source { path: None, number: 1, language }, record));
        Self { waiting: Vec::new(), named: Vec::new(), peeked, language, read: 1, ..Self::new(&[]) }
    }

    /// Reads the next game, and keeps it for the iterator.
    pub fn peek(&mut self) -> Option<&Source> {
        self.peeked = self.next();
        self.peeked.as_ref().map(|(source, _)| source)
    }

    /// Whether the file at `path` is one of the inputs, or a record in one.
    pub fn reads(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        let mut inputs = self.named.iter().filter_map(|input| input.canonicalize().ok());
        inputs.any(|input| path == input || path.starts_with(input) && is_record(&path))
    }

    /// Refuses an input as the place for something that is not its own games.
    pub fn protect(&self, output: &Path) -> Result<()> {
        let shown = output.display();
        ensure!(
            !self.reads(output),
            self.language.pick(
                format!("{shown} is an input itself; name another output"),
                format!("{shown} 就是输入文件，请另选输出位置")
            )
        );
        Ok(())
    }

    /// Why replacing the input at `path` by the games that were read would lose something.
    pub fn loss_in_replacing(&self, path: &Path) -> Option<String> {
        let (now, path) = (stamp(path), path.canonicalize().ok());
        let has_changed = |(input, before): &(PathBuf, Stamp)| {
            Some(*before) != now && input.canonicalize().ok() == path
        };
        let words = if self.has_failed() {
            self.language.pick("not all of it was read", "有内容未能读入")
        } else if self.stamps.iter().any(has_changed) {
            self.language.pick("it has changed since it was read", "它在读入之后又被改动过")
        } else {
            return self.loss.clone();
        };
        Some(words.into())
    }

    /// Reports an error of the command's own with one game, and lets the others go on.
    pub fn fail(&mut self, place: impl Display, error: impl Display) {
        self.errors += 1;
        print_error(format_args!("{place}: {error:#}"));
    }

    /// Whether any file or game has failed so far.
    fn has_failed(&self) -> bool {
        self.errors > 0
    }

    /// Fails if any file or game did.
    pub fn finish(self) -> Result<()> {
        let count = |number, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        if self.has_failed() {
            let Self { errors, read, .. } = self;
            bail!(self.language.pick(
                format!("{}; {} read", count(errors, "error"), count(read, "game")),
                format!("{errors}处错误，已读入{read}局")
            ));
        }
        Ok(())
    }

    fn begin(&mut self, path: &Path, was_found: bool) {
        let language = self.language;
        if path.is_dir() || is_pattern(path) {
            match record_files(path) {
                Ok(files) if files.is_empty() => self.fail(
                    path.display(),
                    language.pick("no record files found", "没有找到棋谱文件"),
                ),
                Ok(files) => {
                    self.named.extend(files.iter().filter(|_| !path.is_dir()).cloned());
                    self.waiting.extend(files.into_iter().rev().map(|it| (it, path.is_dir())))
                }
                Err(error) => self.fail(path.display(), error),
            }
            return;
        }
        let source = Source { path: (path != STDIN).then(|| path.into()), number: 0, language };
        if source.path.is_none() && io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
            let prompt = language.pick("paste a game, then press", "请粘贴棋谱，然后按");
            print_error(format_args!("{prompt} {end}"));
        }
        self.stamps.extend(stamp(path).map(|stamp| (path.into(), stamp)));
        let opened = match &source.path {
            Some(path) if self.opening_plies.is_some() => Reader::openings(path, self.encoding),
            Some(path) => Reader::open_as(path, self.encoding),
            None => Reader::new_as(io::stdin(), self.encoding),
        };
        match opened {
            Ok(reader) => self.current = Some((source, reader)),
            Err(fault) if was_found && is_note(path, &fault.cause) => {
                warn(language, source.file(), language.fault(&fault));
            }
            Err(fault) => self.fail(source.file(), language.fault(&fault)),
        }
    }

    fn report(&mut self, source: &Source, entry: Entry) -> Option<Record> {
        let language = self.language;
        let mut losses =
            entry.left_out.iter().chain(&entry.warnings).chain(entry.record.as_ref().err());
        if self.loss.is_none()
            && let Some(fault) = losses.next()
        {
            let words = language.pick("not all of it was read", "有内容未能读入");
            self.loss = Some(format!("{words} ({})", language.fault(fault)));
        }
        entry.warnings.iter().take(MOST_WARNINGS).for_each(|it| source.warn(language.fault(it)));
        if let more @ 1.. = entry.warnings.len().saturating_sub(MOST_WARNINGS) {
            source.warn(
                language.pick(format!("and {more} more warnings"), format!("另有{more}条警告")),
            );
        }
        let fault = match entry.record {
            Ok(record) => return Some(record),
            Err(fault) => fault,
        };
        let is_long_enough = |part: &Record| {
            self.opening_plies.is_some_and(|plies| part.moves().count() >= plies.max(1))
        };
        if entry.sound_part.as_ref().is_some_and(is_long_enough) {
            return entry.sound_part;
        }
        let is_wanted = |part: &Record| {
            self.salvage
                >= if part.move_count() > 0 { Salvage::Moves } else { Salvage::MovesAndTitleCards }
        };
        let (part, mut message) = (entry.sound_part.filter(is_wanted), language.fault(&fault));
        message.extend(part.as_ref().map(|part| language.what_was_kept(part)));
        if fault.is_harmless() {
            source.warn(message)
        } else {
            self.fail(source, message)
        }
        part
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    path.metadata().ok().map(|file| (file.len(), file.modified().ok()))
}

impl Iterator for Games {
    type Item = (Source, Record);

    fn next(&mut self) -> Option<Self::Item> {
        if self.peeked.is_some() {
            return self.peeked.take();
        }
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
