//! One file of records. Most formats simply follow one record with the next; CBL needs an index in front.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

use anyhow::Result;

use super::destination::Format;
use super::output::Output;
use crate::explain::Language;
use crate::record::CblIndex;

pub struct RecordFile {
    output: Output,
    library: Option<PendingLibrary>,
}

struct PendingLibrary {
    name: String,
    index: CblIndex,
    /// They wait in a file without a name until the index is complete.
    records: File,
}

impl RecordFile {
    /// See [`Output::open`].
    pub fn open(
        path: Option<&Path>,
        format: Format,
        overwrite: bool,
        language: Language,
    ) -> Result<Self> {
        let output = Output::open(path, overwrite, language)?;
        let library = || {
            // The system's folder for temporary files may be small, or in memory.
            let beside = path
                .and_then(Path::parent)
                .and_then(|it| tempfile::tempfile_in(Path::new(".").join(it)).ok());
            let name = path.and_then(Path::file_stem).unwrap_or_default().to_string_lossy().into();
            beside.map_or_else(tempfile::tempfile, Ok).map(|records| PendingLibrary {
                name,
                index: CblIndex::default(),
                records,
            })
        };
        Ok(Self { output, library: (format == Format::Cbl).then(library).transpose()? })
    }

    /// For a library, `record` is that of a CBR file.
    pub fn add(&mut self, record: &[u8]) -> io::Result<()> {
        match &mut self.library {
            Some(library) => library.records.write_all(&library.index.add(record.into())),
            None => self.output.write_all(record),
        }
    }

    /// See [`Output::keep`]. A library is of no use before it is finished.
    pub fn keep(&mut self) -> io::Result<()> {
        self.output.keep()
    }

    pub fn finish(mut self) -> Result<()> {
        if let Some(PendingLibrary { name, index, mut records }) = self.library {
            self.output.write_all(&index.head(&name))?;
            records.rewind()?;
            io::copy(&mut records, &mut self.output)?;
        }
        self.output.finish()
    }
}
