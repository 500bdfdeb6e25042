//! Which puzzles have been solved: a file to which a line is added for each.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::board::Position;
use crate::sys::files::append_whole;

const FILE_NAME: &str = "puzzle-progress.txt";
const HEADER: &str = "chuhe puzzle progress 1";

/// The better comes later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    /// After a hint or a wrong move.
    Helped,
    Unaided,
}

const GRADES: [(Grade, &str); 2] = [(Grade::Helped, "helped"), (Grade::Unaided, "unaided")];

pub(crate) struct PuzzleProgress {
    path: PathBuf,
    /// By the position's key.
    grades: HashMap<u64, Grade>,
}

impl PuzzleProgress {
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let text = crate::encoding::decode(&bytes, None);
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        ensure!(
            lines.next().is_none_or(|line| line == HEADER),
            "{} is not progress that this Chuhe has saved; move it away",
            path.display()
        );
        let mut progress = Self { path, grades: HashMap::new() };
        // A kill may have torn a line.
        for (word, fen) in lines.filter_map(|line| line.split_once(' ')) {
            let grade = GRADES.iter().find(|it| it.1 == word);
            if let (Some(&(grade, _)), Ok(position)) = (grade, fen.parse()) {
                progress.note(&position, grade);
            }
        }
        Ok(progress)
    }

    pub(super) fn grade(&self, position: &Position) -> Option<Grade> {
        self.grades.get(&position.key()).copied()
    }

    pub(super) fn save(&mut self, position: &Position, grade: Grade) -> Result<()> {
        self.note(position, grade);
        let append = || {
            self.path.parent().map(fs::create_dir_all).transpose()?;
            let mut file = File::options().append(true).create(true).open(&self.path)?;
            let header = if file.metadata()?.len() == 0 { HEADER } else { "" };
            // The line break comes first, so that a torn line takes no other with it.
            append_whole(
                &mut file,
                format!("{header}\n{} {position}", GRADES[grade as usize].1).as_bytes(),
            )
        };
        append().with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn note(&mut self, position: &Position, grade: Grade) {
        let known = self.grades.entry(position.key()).or_insert(grade);
        *known = grade.max(*known);
    }
}
