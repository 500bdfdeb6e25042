//! The PGN file of a match.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;

use crate::arena::{Header, PlayedGame, Run};
use crate::board::Position;
use crate::cli::io::output::Output;
use crate::encoding;
use crate::explain::Language;
use crate::record::{Entry, Notation, Reader};
use crate::sys::files::append_whole;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A PGN file for the games; a match appends to it, and a report writes it anew
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// The notation of its moves: iccs, iccs-upper, wxf, chinese, traditional or vietnamese
    #[arg(long, value_name = "NAME", default_value_t = Notation::FOR_PGN, requires = "pgn")]
    notation: Notation,
}

pub struct PgnFile<'a> {
    file: File,
    path: &'a Path,
    notation: Notation,
    /// That of the games that were there. Other programs read a file in one encoding.
    encoding: &'static Encoding,
}

impl Args {
    pub fn open(&self, match_files: &[PathBuf]) -> Result<Option<PgnFile<'_>>> {
        let Some(path) = &self.pgn else { return Ok(None) };
        ensure_is_pgn(path, match_files)?;
        let encoding = encoding::detect(&super::head_of(path)?);
        let start = Position::start();
        let can_write = |notation: &Notation| {
            let texts = start.legal_moves().into_iter().map(|mv| notation.write(&start, mv));
            !encoding.encode(&texts.collect::<String>()).2
        };
        let notation = [self.notation, Notation::Traditional].into_iter().find(can_write);
        let notation = notation.with_context(|| {
            format!("{} is in {}, which has no Chinese", path.display(), encoding.name())
        })?;
        let mut file = super::open_to_append(path, match_files)?;
        if !ends_its_line(path)? {
            file.write_all(b"\n\n")?;
        }
        Ok(Some(PgnFile { file, path, notation, encoding }))
    }

    /// Makes the games of `runs` the content of the file. That may not lose any other game, or a note.
    pub fn write_anew(&self, runs: &[Run], inputs: &[PathBuf], force: bool) -> Result<()> {
        let Some(path) = &self.pgn else { return Ok(()) };
        ensure_is_pgn(path, inputs)?;
        let mut output = Output::open(Some(path), true, Language::English)?;
        let content = |entry: Entry| {
            let is_whole = entry.warnings.is_empty() && entry.left_out.is_none();
            entry.record.ok().filter(|_| is_whole).map(|record| record.to_json(Notation::Iccs))
        };
        let mut others: HashSet<_> = entries_of(path)?.map(content).collect();
        for Run { header, games } in runs {
            let header = header
                .as_ref()
                .context("--pgn takes match files only; chuhe convert joins PGN files")?;
            for game in games {
                let text = text_of(game, header, self.notation)?;
                output.write_all(text.as_bytes())?;
                if !others.is_empty() {
                    others.remove(&Reader::new(Cursor::new(text))?.next().and_then(content));
                }
            }
        }
        ensure!(
            force || others.is_empty(),
            "{} has other games or notes than these; give --force to overwrite it",
            path.display()
        );
        output.finish()
    }
}

impl PgnFile<'_> {
    pub fn append(&mut self, game: &PlayedGame, header: &Header) -> Result<()> {
        let text = text_of(game, header, self.notation)?;
        let written = append_whole(&mut self.file, &self.encoding.encode(&text).0);
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Appends those of the `games` of a resumed match that a full disk or a kill kept from the file.
    pub fn catch_up(&mut self, games: &[PlayedGame], header: &Header) -> Result<()> {
        if games.is_empty() || !self.path.is_file() {
            return Ok(());
        }
        let game = |entry: Entry| PlayedGame::from_record(&entry.record.ok()?).ok()?;
        let stored: HashSet<_> =
            entries_of(self.path)?.filter_map(game).map(|it| it.identity()).collect();
        let mut missing = games.iter().filter(|game| !stored.contains(&game.identity()));
        missing.try_for_each(|game| self.append(game, header))
    }
}

fn text_of(game: &PlayedGame, header: &Header, notation: Notation) -> Result<String> {
    game.to_pgn(header, notation)
        .with_context(|| format!("a game of round {} is damaged", game.round))
}

fn entries_of(path: &Path) -> Result<impl Iterator<Item = Entry>> {
    let reader = has_content(path).then(|| Reader::open(path)).transpose();
    Ok(reader.with_context(|| format!("cannot read {}", path.display()))?.into_iter().flatten())
}

fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// Refuses a file of another format, by its name or by its content.
fn ensure_is_pgn(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    const OTHER_EXTENSIONS: [&str; 7] = ["xqf", "cbr", "cbl", "cbf", "json", "jsonl", "html"];
    super::ensure_is_none_of(path, inputs)?;
    let is_other = |extension: &OsStr| {
        OTHER_EXTENSIONS.iter().any(|other| extension.eq_ignore_ascii_case(other))
    };
    let head = super::head_of(path)?;
    let has_tag = head
        .split(|&byte| byte == b'\n')
        .any(|line| line.contains(&b'[') && line.trim_ascii().ends_with(b"\"]"));
    ensure!(
        !path.extension().is_some_and(is_other)
            && (head.is_empty() || has_tag && !head.contains(&0)),
        "{} is not a PGN file; name one, and make other formats with chuhe convert",
        path.display()
    );
    Ok(())
}

fn ends_its_line(path: &Path) -> Result<bool> {
    let mut last = [b'\n'];
    if has_content(path) {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last))?;
    }
    Ok(last == [b'\n'])
}
