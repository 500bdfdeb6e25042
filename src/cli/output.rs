//! Output files that appear whole or not at all, and never replace a file unasked.

use std::fs::{self, File};
use std::io::{self, BufWriter, Stdout, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use tempfile::NamedTempFile;

use crate::explain::Language;

/// Where a command writes. Dropped without [`finish`](Self::finish), it leaves no file behind.
pub struct Output(BufWriter<Sink>);

enum Sink {
    Stdout(Stdout),
    /// A device or a pipe, such as `/dev/null`, which must not be replaced.
    Device(File),
    /// A file beside `path` that takes its name when complete.
    Pending {
        file: NamedTempFile,
        path: PathBuf,
        overwrite: bool,
    },
}

impl Output {
    /// Opens `path`, or standard output for none or `-`. It fails at once if the file exists and
    /// `overwrite`, the command's `--force`, is not given.
    pub fn open(path: Option<&Path>, overwrite: bool) -> Result<Self> {
        let sink = match path.filter(|&path| path != "-") {
            Some(path) => open_file(path, overwrite)?,
            None => Sink::Stdout(io::stdout()),
        };
        Ok(Self(BufWriter::new(sink)))
    }

    /// Like [`open`](Self::open), and says in `language` that a file exists.
    pub fn open_in(language: Language, path: Option<&Path>, overwrite: bool) -> Result<Self> {
        if let Some(path) = path.filter(|&path| path != "-" && path.is_file() && !overwrite) {
            let chinese = anyhow!("{} 已存在；如要覆盖，请加 --force", path.display());
            return Err(language.pick(already_exists(path), chinese));
        }
        Self::open(path, overwrite)
    }

    /// Gives the file its name, now that all of it is on the disk.
    pub fn finish(self) -> Result<()> {
        let sink = self.0.into_inner().map_err(io::IntoInnerError::into_error)?;
        let (file, path, overwrite) = match sink {
            Sink::Pending { file, path, overwrite } => (file, path, overwrite),
            mut stream => return Ok(stream.flush()?),
        };
        file.as_file().sync_all().with_context(|| cannot_write(&path))?;
        match if overwrite { file.persist(&path) } else { file.persist_noclobber(&path) } {
            Ok(_) => Ok(()),
            Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => {
                Err(already_exists(&path))
            }
            Err(failure) => Err(failure.error).with_context(|| cannot_write(&path)),
        }
    }
}

fn open_file(path: &Path, overwrite: bool) -> Result<Sink> {
    let existing = fs::metadata(path).ok();
    match &existing {
        Some(it) if it.is_dir() => bail!("{}: it is a folder", cannot_write(path)),
        Some(it) if !it.is_file() => {
            let device = File::options().write(true).open(path);
            return Ok(Sink::Device(device.with_context(|| cannot_write(path))?));
        }
        Some(_) if !overwrite => return Err(already_exists(path)),
        _ => {}
    }
    // Through a link, it is the target that is replaced.
    let path = if path.is_symlink() { fs::canonicalize(path) } else { Ok(path.into()) }
        .with_context(|| cannot_write(path))?;
    let folder = path.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."));
    let file = tempfile::Builder::new()
        .prefix(".chuhe-")
        .suffix(".part")
        .make_in(folder, |path| File::create_new(path))
        .with_context(|| cannot_write(&path))?;
    if let Some(existing) = existing {
        file.as_file()
            .set_permissions(existing.permissions())
            .with_context(|| cannot_write(&path))?;
    }
    Ok(Sink::Pending { file, path, overwrite })
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn already_exists(path: &Path) -> anyhow::Error {
    anyhow!("{} already exists; give --force to overwrite it", path.display())
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout(out) => out.write(bytes),
            Self::Device(file) => file.write(bytes),
            Self::Pending { file, path, .. } => file.as_file().write(bytes).map_err(|error| {
                io::Error::new(error.kind(), format!("{}: {error}", cannot_write(path)))
            }),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Self::Stdout(out) = self { out.flush() } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unfinished_file_leaves_the_old_one_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.pgn");
        fs::write(&path, "old").unwrap();
        let mut output = Output::open(Some(&path), true).unwrap();
        output.write_all(b"new").and_then(|()| output.flush()).unwrap();
        drop(output);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_file_that_appears_meanwhile_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.pgn");
        let output = Output::open(Some(&path), false).unwrap();
        fs::write(&path, "other").unwrap();
        assert!(output.finish().unwrap_err().to_string().contains("--force"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "other");
    }
}
