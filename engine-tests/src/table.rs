//! Tab-separated tables of cases.

use std::collections::HashMap;
use std::ops::Index;
use std::path::{Path, PathBuf};

use chuhe::rules::{Game, RuleSet, Rules};

/// One case, indexed by column name.
#[derive(Debug)]
pub struct Row(HashMap<String, String>);

impl Index<&str> for Row {
    type Output = str;

    fn index(&self, column: &str) -> &str {
        self.0.get(column).unwrap_or_else(|| panic!("no column {column} in {self:?}"))
    }
}

impl Row {
    /// The game in the columns `fen` and `moves`.
    pub fn game(&self, rules: Rules) -> Game {
        let start = self["fen"].parse().unwrap_or_else(|error| panic!("{error} in {self:?}"));
        let mut game = Game::new(start, rules);
        for text in self["moves"].split_whitespace() {
            let played = game.play(text.parse().expect("a move in ICCS"));
            played.unwrap_or_else(|error| panic!("{text}: {error} in {self:?}"));
        }
        game
    }
}

/// The default rules with another rule set.
pub fn rules(set: RuleSet) -> Rules {
    let mut rules = Rules::default();
    rules.set = set;
    rules
}

/// A table of our own from `cases/`.
pub fn cases(name: &str) -> Vec<Row> {
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("cases").join(name))
}

/// A table from the outside corpus.
pub fn corpus(name: &str) -> Vec<Row> {
    read(&corpus_path(name))
}

/// A path in the outside corpus.
pub fn corpus_path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("CORPUS").expect("CORPUS names the corpus folder")).join(name)
}

fn read(path: &Path) -> Vec<Row> {
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let columns: Vec<_> = lines.next().expect("a header").collect();
    let rows: Vec<_> =
        lines.map(|cells| Row(columns.iter().cloned().zip(cells).collect())).collect();
    assert!(!rows.is_empty(), "{path:?} has no cases");
    rows
}
