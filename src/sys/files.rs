//! Writing files so that neither a kill nor a full disk can tear them.

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempPath;

/// So many characters of the final name leave room for the rest on any file system.
const NAME_CHARACTERS: usize = 50;
/// In a folder with a shorter path, no `.part` file passes the 260 characters of Windows.
const LONG_FOLDER: usize = 140;

/// A file that is written as `NAME.XXXXXX.part`, and takes its name when it is complete. Dropped
/// before that, it is removed.
pub struct AtomicFile {
    /// Through a link, the path of the file that it leads to.
    final_path: PathBuf,
    /// Its folder. On Windows a long one is canonical, as only that form may pass 260 characters.
    folder: PathBuf,
    file: File,
    /// None once it has its name, or is kept without.
    part: Option<TempPath>,
}

impl AtomicFile {
    /// The new file gets the permissions of the one that it is to replace.
    pub fn create(path: &Path) -> io::Result<Self> {
        let final_path = if path.is_symlink() { fs::canonicalize(path)? } else { path.into() };
        let folder = final_path.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."));
        let is_long = cfg!(windows) && std::path::absolute(folder)?.as_os_str().len() > LONG_FOLDER;
        let folder = if is_long { fs::canonicalize(folder)? } else { folder.into() };
        let name = final_path.file_name().unwrap_or_default().to_string_lossy();
        let prefix: String = name.chars().take(NAME_CHARACTERS).chain(['.']).collect();
        let mut builder = tempfile::Builder::new();
        let builder = builder.prefix(&prefix).suffix(".part");
        let (file, part) = builder.make_in(&folder, |it| File::create_new(it))?.into_parts();
        if let Ok(existing) = fs::metadata(path) {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { final_path, folder, file, part: Some(part) })
    }

    /// Gives the file its name, once all of it is on the disk.
    pub fn commit(&mut self, overwrite: bool) -> io::Result<()> {
        self.file.sync_all()?;
        let Some(part) = self.part.take() else { return Ok(()) };
        let path = self.folder.join(self.final_path.file_name().unwrap_or_default());
        let renamed = match overwrite {
            true => part.persist(path),
            false => part.persist_noclobber(path),
        };
        renamed.map_err(|failure| {
            self.part = Some(failure.path);
            failure.error
        })
    }

    /// Keeps the first `length` bytes of an uncommitted file, and returns where they are.
    pub fn keep_part(&mut self, length: u64) -> Option<PathBuf> {
        let part = self.part.take()?.keep().ok()?;
        // If it cannot be cut, a torn end is the lesser evil.
        let _ = self.file.set_len(length);
        Some(self.final_path.with_file_name(part.file_name()?))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// At every moment `path` has either all of its old content, or all of `bytes`.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes)?;
    file.commit(true)
}

/// Writes all of `bytes` at the end of `file`, or none of them. No other process may be writing it.
pub fn append_whole(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    let length = file.metadata()?.len();
    // A device cannot be cut, and then the first error is still the one to tell.
    file.write_all(bytes).inspect_err(|_| drop(file.set_len(length)))
}

/// Opens a file that no other process may write while it is open. Others may still read it.
pub fn open_alone(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    let taken = || io::Error::new(io::ErrorKind::ResourceBusy, "another process is writing it");
    // A lock on Windows would keep readers out as well.
    #[cfg(windows)]
    {
        const FILE_SHARE_READ: u32 = 1;
        const SHARING_VIOLATION: i32 = 32;
        let opened =
            std::os::windows::fs::OpenOptionsExt::share_mode(options, FILE_SHARE_READ).open(path);
        opened.map_err(|error| {
            if error.raw_os_error() == Some(SHARING_VIOLATION) { taken() } else { error }
        })
    }
    #[cfg(not(windows))]
    {
        let file = options.open(path)?;
        // Some network file systems have no locks, which is no reason to refuse them.
        let is_locked = || matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
        // A writer that has just been killed, or a child that it was starting, may take a moment to go.
        let stays_locked = |_| {
            is_locked() && {
                std::thread::sleep(std::time::Duration::from_millis(100));
                true
            }
        };
        let is_taken = file.metadata()?.is_file() && (0..20).all(stays_locked);
        if is_taken { Err(taken()) } else { Ok(file) }
    }
}
