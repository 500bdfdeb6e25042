//! A scratch folder in which commands are run.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::chuhe;

/// It is deleted when dropped.
pub struct Folder(TempDir);

impl Folder {
    /// Holds these files, each given by its name and its text.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Runs `chuhe` here in an English locale, and returns the exit status, stdout and stderr.
    pub fn run<'a>(
        &self,
        args: impl IntoIterator<Item = &'a str>,
        stdin: &str,
    ) -> (i32, String, String) {
        let mut command = chuhe();
        command.current_dir(self.path()).env("LANGUAGE", "en").args(args);
        let output = command.write_stdin(stdin).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    /// The content of a file, if there is one of that name.
    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.path().join(name)).ok()
    }
}
