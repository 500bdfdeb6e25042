//! The folder of saved games: a PGN file to each, which one process at a time may have open.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::saved_game::SavedGame;
use crate::explain::Language;
use crate::record::Reader;
use crate::sys::files;

const EXTENSION: &str = ".pgn";
/// Holds the locks.
const LOCK_FOLDER: &str = ".open";
const MAX_NAME_LENGTH: usize = 60;
/// Windows takes these for devices, with any extension or digit after them.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

pub(crate) struct Folder {
    pub path: PathBuf,
    pub language: Language,
}

/// The right to write one game. The system frees it when the process ends, however that happens.
pub(super) struct LockedGame {
    pub name: String,
    pub path: PathBuf,
    _lock: File,
}

impl Folder {
    pub(super) fn lock(&self, name: &str) -> Result<LockedGame> {
        let name = name.strip_suffix(EXTENSION).unwrap_or(name);
        let pick = |english: String, chinese| anyhow!(self.language.pick(english, chinese));
        if !is_fit_name(name) {
            bail!(pick(
                format!(
                    "{name:?} cannot name a game; use up to {MAX_NAME_LENGTH} letters, digits, - and _"
                ),
                format!(
                    "{name:?} 不能用作对局名称；请用至多 {MAX_NAME_LENGTH} 个文字、数字、- 或 _"
                ),
            ));
        }
        self.try_lock(name)?.ok_or_else(|| {
            pick(
                format!("{name} is open in another window"),
                format!("{name} 已在另一个窗口中打开"),
            )
        })
    }

    /// A name that no game has yet.
    pub(super) fn lock_unused(&self) -> Result<LockedGame> {
        let mut number = 0;
        loop {
            number += 1;
            let name = format!("game-{number}");
            if !self.path_of(&name).exists()
                && let Some(lock) = self.try_lock(&name)?.filter(|lock| !lock.path.exists())
            {
                return Ok(lock);
            }
        }
    }

    /// The unfinished game that was last played and is not open.
    pub(super) fn lock_latest(&self) -> Result<Option<LockedGame>> {
        for name in self.names()?.iter().rev().filter(|name| is_fit_name(name)) {
            if self.read(name).is_ok_and(|saved| !saved.is_over())
                && let Some(lock) = self.try_lock(name)?
            {
                return Ok(Some(lock));
            }
        }
        Ok(None)
    }

    /// The names of the saved games, the latest last.
    pub(super) fn names(&self) -> Result<Vec<String>> {
        let entries = match self.path.read_dir() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.with_context(|| self.cannot_read(&self.path))?,
        };
        let dated = entries.flatten().filter_map(|entry| {
            let name = entry.file_name().to_str()?.strip_suffix(EXTENSION)?.to_owned();
            Some((entry.metadata().and_then(|facts| facts.modified()).ok(), name))
        });
        let mut dated: Vec<_> = dated.collect();
        dated.sort();
        Ok(dated.into_iter().map(|(_, name)| name).collect())
    }

    /// Refuses a file of which a part would be lost by saving it again.
    pub(super) fn read(&self, name: &str) -> Result<SavedGame> {
        let path = self.path_of(name);
        let read = || {
            ensure!(path.is_file(), "it is not a file");
            let mut entries = Reader::open(&path)?;
            let entry = entries.next().context("it holds no game")?;
            ensure!(entries.next().is_none(), "it holds more than one game");
            let record = entry.record?;
            match entry.warnings.into_iter().next() {
                Some(warning) => Err(warning.into()),
                None => SavedGame::from_record(record),
            }
        };
        read().with_context(|| self.cannot_read(&path))
    }

    fn try_lock(&self, name: &str) -> Result<Option<LockedGame>> {
        let lock_folder = self.path.join(LOCK_FOLDER);
        let lock = fs::create_dir_all(&lock_folder)
            .and_then(|()| File::create(lock_folder.join(format!("{name}.lock"))))
            .with_context(|| cannot_write(self.language, &self.path))?;
        // On a file system that has no locks, it is better to play unguarded than not at all.
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Ok(None);
        }
        Ok(Some(LockedGame { name: name.into(), path: self.path_of(name), _lock: lock }))
    }

    fn path_of(&self, name: &str) -> PathBuf {
        self.path.join(format!("{name}{EXTENSION}"))
    }

    fn cannot_read(&self, path: &Path) -> String {
        format!("{} {}", self.language.pick("cannot read", "无法读取"), path.display())
    }
}

impl LockedGame {
    /// At every moment the file is either the whole old game or the whole new one.
    pub fn save(&self, saved: &SavedGame, language: Language) -> Result<()> {
        files::replace(&self.path, saved.to_pgn().as_bytes())
            .with_context(|| cannot_write(language, &self.path))
    }
}

fn cannot_write(language: Language, path: &Path) -> String {
    format!("{} {}", language.pick("cannot write", "无法写入"), path.display())
}

/// Whether it makes a plain file name on every system.
fn is_fit_name(name: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | ' ' | '.');
    let stem =
        name.split('.').next().unwrap_or(name).trim_end_matches(|c: char| c.is_ascii_digit());
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(is_plain)
        && name.chars().count() <= MAX_NAME_LENGTH
        && !DEVICES.iter().any(|device| device.eq_ignore_ascii_case(stem))
}
