//! The PGN file that games are appended to.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::arena::{Header, PlayedGame};
use crate::record::Notation;
use crate::sys::files::append_whole;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Append the games to a PGN file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// The notation of its moves: iccs, wxf, chinese or traditional
    #[arg(long, value_name = "NAME", default_value = "iccs", requires = "pgn")]
    notation: Notation,
}

pub struct PgnFile<'a> {
    file: File,
    path: &'a Path,
    notation: Notation,
}

impl Args {
    pub fn open(&self, match_files: &[PathBuf]) -> Result<Option<PgnFile<'_>>> {
        let Some(path) = &self.pgn else { return Ok(None) };
        Ok(Some(PgnFile {
            file: super::open_to_append(path, match_files)?,
            path,
            notation: self.notation,
        }))
    }
}

impl PgnFile<'_> {
    pub fn append(&mut self, game: &PlayedGame, header: &Header) -> Result<()> {
        let text = game.to_pgn(header, self.notation);
        let text = text.with_context(|| format!("a game of round {} is damaged", game.round))?;
        let written = append_whole(&mut self.file, text.as_bytes());
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }
}
