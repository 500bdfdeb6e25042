//! What a record says about its game: names, dates, the result.

use std::fmt;

use crate::board::Color;
use crate::rules::Outcome;

const NO_BREAK_SPACE: char = '\u{a0}';

/// The result that a record states, which its moves need not bear out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameResult {
    /// `1-0`
    RedWins,
    /// `0-1`
    BlackWins,
    /// `1/2-1/2`
    Draw,
    /// `*`
    #[default]
    Unknown,
}

impl GameResult {
    pub(crate) const fn lost_by(loser: Color) -> Self {
        match loser {
            Color::Red => Self::BlackWins,
            Color::Black => Self::RedWins,
        }
    }

    /// The result as PGN spells it.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::RedWins => "1-0",
            Self::BlackWins => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        outcome.loser.map_or(Self::Draw, Self::lost_by)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// Named values in the order given, under their PGN names: `Event`, `Red`, `Black` and so on.
///
/// Names match in any letter case. The start position and the result are not tags here: the
/// [`Record`](super::Record) holds them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// What the writers derive from the record, so that no tag can contradict it.
    const DERIVED: [&str; 6] = ["Game", "Variant", "FEN", "SetUp", "Format", "Result"];

    /// The value under `name`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Sets a value, as one line. An empty one removes the tag.
    pub fn set(&mut self, name: &str, value: impl AsRef<str>) {
        if name.is_empty() || Self::DERIVED.iter().any(|tag| tag.eq_ignore_ascii_case(name)) {
            return;
        }
        let name = name.replace(|c: char| !c.is_alphanumeric(), "_");
        let value = value
            .as_ref()
            .replace(|c: char| c.is_control() || c == NO_BREAK_SPACE, " ")
            .trim()
            .to_owned();
        match self.0.iter().position(|(known, _)| known.eq_ignore_ascii_case(&name)) {
            Some(index) if value.is_empty() => drop(self.0.remove(index)),
            Some(index) => self.0[index].1 = value,
            None if value.is_empty() => {}
            None => self.0.push((name, value)),
        }
    }

    /// Every name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}
