//! Writes records that a command has made or found, rather than read.

use std::path::Path;

use anyhow::Result;

use super::destination::{Destination, DestinationArgs, Format};
use super::input::{Games, Source};
use crate::explain::Language;
use crate::record::{Notation, Record};

pub struct NewRecords<'a> {
    destination: Destination<'a>,
    /// It names and numbers the files of a folder.
    source: Source,
    notation: Option<Notation>,
}

impl<'a> NewRecords<'a> {
    pub fn open(
        args: &'a DestinationArgs,
        format: Format,
        stem: &str,
        notation: Option<Notation>,
        language: Language,
    ) -> Result<Self> {
        let source = Source { path: Some(Path::new(stem).into()), number: 0, language };
        Ok(Self { destination: Destination::open(args, format, language)?, source, notation })
    }

    /// None unless `-o` was given. It must not name one of the `inputs`.
    pub fn open_if_named(
        args: &'a DestinationArgs,
        format: Option<Format>,
        stem: &str,
        notation: Option<Notation>,
        inputs: &Games,
        language: Language,
    ) -> Result<Option<Self>> {
        let Some(path) = &args.output else { return Ok(None) };
        if args.folder().is_none() {
            inputs.protect(path)?;
        }
        Self::open(args, args.format_or_pgn(format, language)?, stem, notation, language).map(Some)
    }

    pub fn add(&mut self, record: &Record) -> Result<()> {
        self.source.number += 1;
        let bytes = self.destination.bytes_of(&self.source, record, self.notation);
        self.destination.add_new(&self.source, &bytes)
    }

    pub fn finish(self) -> Result<()> {
        self.destination.finish_new()
    }
}
