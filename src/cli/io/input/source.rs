//! The place of a game in the input, and warnings about it.

use std::fmt;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use crate::cli::io::streams::print_error;
use crate::explain::Language;

/// Where a game came from. It prints as `games.pgn, game 3`.
#[derive(Clone, Debug)]
pub struct Source {
    /// The file, or none for standard input.
    pub path: Option<Arc<Path>>,
    /// The game's place in it, from 1.
    pub number: usize,
    pub(in crate::cli::io) language: Language,
}

impl Source {
    pub(super) fn file(&self) -> String {
        let stdin = Path::new(self.language.pick("standard input", "标准输入"));
        self.path.as_deref().unwrap_or(stdin).display().to_string()
    }

    /// Says something about this game on stderr, without failing the command.
    pub fn warn(&self, warning: impl Display) {
        warn(self.language, self, warning);
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.language.game_in(&self.file(), self.number))
    }
}

pub(super) fn warn(language: Language, place: impl Display, warning: impl Display) {
    print_error(format_args!("{}: {place}: {warning}", language.pick("warning", "警告")));
}
