//! Output files that appear whole or not at all, and never replace a file unasked.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Result, anyhow, bail};

use super::streams::{Stdout, print_error};
use crate::explain::Language;
use crate::sys::files::AtomicFile;

/// Where a command writes. Dropped without [`finish`](Self::finish), it leaves no file behind but
/// for what it was told to [`keep`](Self::keep).
pub struct Output(BufWriter<Sink>);

enum Sink {
    Stdout,
    /// A device or a pipe, such as `/dev/null`, which must not be replaced.
    Device(File, Target),
    File(PendingFile),
}

/// The file that was asked for.
struct Target {
    path: PathBuf,
    overwrite: bool,
    language: Language,
}

impl Output {
    /// Opens `path`, or standard output for none or `-`. It fails at once if the file exists and
    /// `overwrite`, the command's `--force`, is not given.
    pub fn open(path: Option<&Path>, overwrite: bool, language: Language) -> Result<Self> {
        let sink = match path.filter(|&path| path != "-") {
            Some(path) => Target { path: path.into(), overwrite, language }.open()?,
            None => Sink::Stdout,
        };
        Ok(Self(BufWriter::new(sink)))
    }

    /// Makes `bytes` the content of `path`, in place of any that it had.
    pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
        let mut output = Self::open(Some(path), true, Language::English)?;
        output.write_all(bytes)?;
        output.finish()
    }

    /// What is written so far was costly, and is to outlast a failure or a kill.
    pub fn keep(&mut self) -> io::Result<()> {
        self.0.flush()?;
        if let Sink::File(file) = self.0.get_mut() {
            file.kept = file.written;
        }
        Ok(())
    }

    /// Gives the file its name, now that all of it is on the disk.
    pub fn finish(self) -> Result<()> {
        match self.0.into_inner().map_err(io::IntoInnerError::into_error)? {
            Sink::File(file) => file.finish(),
            mut stream => Ok(stream.flush()?),
        }
    }
}

impl Target {
    fn open(self) -> Result<Sink> {
        match fs::metadata(&self.path) {
            Ok(it) if it.is_dir() => bail!(self.cannot_write(io::ErrorKind::IsADirectory.into())),
            Ok(it) if !it.is_file() => {
                let device = File::options().write(true).open(&self.path);
                Ok(Sink::Device(device.map_err(|error| self.cannot_write(error))?, self))
            }
            Ok(_) if !self.overwrite => Err(self.already_exists()),
            _ => Ok(Sink::File(PendingFile::create(self)?)),
        }
    }

    fn cannot_write(&self, cause: io::Error) -> io::Error {
        let words = self.language.pick("cannot write", "无法写入");
        io::Error::new(cause.kind(), format!("{words} {}: {cause}", self.path.display()))
    }

    fn already_exists(&self) -> anyhow::Error {
        let path = self.path.display();
        anyhow!(self.language.pick(
            format!("{path} already exists; give --force to overwrite it"),
            format!("{path} 已存在；如要覆盖，请加 --force"),
        ))
    }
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
            Self::Stdout => Stdout.write(bytes),
            Self::Device(file, target) => file.write(bytes).map_err(|it| target.cannot_write(it)),
            Self::File(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Self::Stdout = self { Stdout.flush() } else { Ok(()) }
    }
}

/// A file that is not complete yet.
struct PendingFile {
    target: Target,
    file: AtomicFile,
    written: u64,
    /// The bytes that stay if it is never finished.
    kept: u64,
}

impl PendingFile {
    fn create(target: Target) -> io::Result<Self> {
        let file = AtomicFile::create(&target.path).map_err(|error| target.cannot_write(error))?;
        Ok(Self { target, file, written: 0, kept: 0 })
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.file.write(bytes).map_err(|error| self.target.cannot_write(error))?;
        self.written += count as u64;
        Ok(count)
    }

    fn finish(mut self) -> Result<()> {
        self.file.commit(self.target.overwrite).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => self.target.already_exists(),
            _ => self.target.cannot_write(error).into(),
        })
    }
}

impl Drop for PendingFile {
    fn drop(&mut self) {
        if self.kept > 0
            && let Some(path) = self.file.keep_part(self.kept)
        {
            let words = self.target.language.pick("what was finished is in", "已完成的部分保存在");
            print_error(format_args!("{words} {}", path.display()));
        }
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
        let mut output = Output::open(Some(&path), true, Language::English).unwrap();
        output.write_all(b"new").and_then(|()| output.flush()).unwrap();
        drop(output);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_file_that_appears_meanwhile_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.pgn");
        let output = Output::open(Some(&path), false, Language::English).unwrap();
        fs::write(&path, "other").unwrap();
        assert!(output.finish().unwrap_err().to_string().contains("--force"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "other");
    }
}
