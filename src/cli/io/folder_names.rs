//! The names of the files in a folder that gets a file for each game.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use super::input::Source;

/// Games are read one at a time, so it shows only in the end whether so many digits are enough.
const USUAL_DIGITS: usize = 4;

pub struct FolderNames {
    extension: &'static str,
    /// The names that this run has used, in lower case.
    taken: HashSet<String>,
    numbered: Vec<Numbered>,
}

/// `stem-0012 (2).pgn`
struct Numbered {
    stem: String,
    number: usize,
    ending: String,
}

impl Numbered {
    fn name(&self, digits: usize) -> String {
        format!("{}-{:0digits$}{}", self.stem, self.number, self.ending)
    }
}

impl FolderNames {
    pub fn new(extension: &'static str) -> Self {
        Self { extension, taken: HashSet::new(), numbered: Vec::new() }
    }

    /// A game is named after its file, with its number if that file has others. The name is one
    /// that this run has not used, even where letter case does not count.
    pub fn next(&mut self, source: &Source, is_alone: bool) -> String {
        let stem = source.path.as_ref().and_then(|path| path.file_stem());
        let stem = stem.map_or(Cow::from("game"), |stem| stem.to_string_lossy()).into_owned();
        let mut game =
            Numbered { stem, number: source.number, ending: format!(".{}", self.extension) };
        for copy in 2.. {
            let name =
                if is_alone { game.stem.clone() + &game.ending } else { game.name(USUAL_DIGITS) };
            if self.taken.insert(name.to_lowercase()) {
                self.numbered.extend((!is_alone).then_some(game));
                return name;
            }
            game.ending = format!(" ({copy}).{}", self.extension);
        }
        unreachable!("some copy's name is free")
    }

    /// Pads the numbers of each input's games to the longest, so that the names sort in their order.
    pub fn pad_numbers(&self, folder: &Path, overwrite: bool) -> io::Result<()> {
        for games in self.numbered.chunk_by(|a, b| a.stem == b.stem && a.number < b.number) {
            let digits = games[games.len() - 1].number.to_string().len();
            for game in games.iter().filter(|_| digits > USUAL_DIGITS) {
                let [old, new] =
                    [USUAL_DIGITS, digits].map(|digits| folder.join(game.name(digits)));
                let is_there = old != new && old.exists();
                if is_there && (overwrite || !new.exists() || fs::read(&old)? == fs::read(&new)?) {
                    fs::rename(old, new)?;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::io::input::Games;
    use crate::explain::Language;
    use crate::record::Record;

    #[test]
    fn names_sort_in_the_order_of_the_games_however_many_there_are() {
        let folder = tempfile::tempdir().unwrap();
        let record = Record::new(crate::board::Position::start());
        let (mut source, _) = Games::only(record, Language::English).next().unwrap();
        let mut names = FolderNames::new("pgn");
        for number in [1, 1001, 10_000] {
            source.number = number;
            fs::write(folder.path().join(names.next(&source, false)), "").unwrap();
        }
        names.pad_numbers(folder.path(), false).unwrap();
        let mut found: Vec<_> =
            folder.path().read_dir().unwrap().map(|it| it.unwrap().file_name()).collect();
        found.sort();
        assert_eq!(found, ["game-00001.pgn", "game-01001.pgn", "game-10000.pgn"]);
    }
}
