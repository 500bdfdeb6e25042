//! SGF as PlayStrategy writes it: `W[hheh]` is a move of Red, and `IP` the start as a FEN.

use super::fault::excerpt;
use super::results::result_for;
use super::stored_tree::{play, point_in_row};
use super::{Cause, Damage, Entry, Fault, Foreign, Lines, MAX_GAME_BYTES, MAX_WORDS, Section};
use crate::board::{Move, Position};
use crate::record::{Cursor, GameResult, Record, TreeError};
use crate::rules::Game;

const XIANGQI: &str = "7";
const TAGS: [(&str, &str); 15] = [
    ("GN", "Title"),
    ("EV", "Event"),
    ("PC", "Site"),
    ("DT", "Date"),
    ("RO", "Round"),
    ("PW", "Red"),
    ("PB", "Black"),
    ("WT", "RedTeam"),
    ("BT", "BlackTeam"),
    ("WR", "RedElo"),
    ("BR", "BlackElo"),
    ("TM", "TimeControl"),
    ("ON", "Opening"),
    ("AN", "Annotator"),
    ("SO", "Source"),
];

enum Item {
    Open,
    Close,
    Property(String, String),
}

/// The game trees of a file.
pub struct Games {
    lines: Lines,
    /// What is left of the current line, last first.
    rest: Vec<char>,
    size: usize,
    is_done: bool,
}

impl Games {
    pub fn new(lines: Lines) -> Self {
        Self { lines, rest: Vec::new(), size: 0, is_done: false }
    }

    fn next_char(&mut self) -> Result<Option<char>, Fault> {
        if self.rest.is_empty()
            && let Some(line) = self.lines.next()?
        {
            self.size += line.len() + 1;
            self.rest.extend((line + "\n").chars().rev());
        }
        if self.size > MAX_GAME_BYTES {
            Err(Cause::GameTooLarge.into())
        } else {
            Ok(self.rest.pop())
        }
    }

    /// The items of the next game, each with its line. There are none at the end of the file.
    fn next_tree(&mut self) -> Result<Vec<(usize, Item)>, Fault> {
        let (mut items, mut depth, mut name, mut has_value) =
            (Vec::new(), 0_usize, String::new(), false);
        self.size = 0;
        while let Some(c) = self.next_char()? {
            let line = self.lines.number();
            match c {
                '(' => {
                    depth += 1;
                    items.push((line, Item::Open));
                }
                _ if depth == 0 => {}
                ')' if depth == 1 => return Ok(items),
                ')' => {
                    depth -= 1;
                    items.push((line, Item::Close));
                }
                '[' => {
                    items.push((line, Item::Property(excerpt(&name), self.value()?)));
                    has_value = true;
                }
                'A'..='Z' if std::mem::take(&mut has_value) => name = c.into(),
                'A'..='Z' => name.push(c),
                _ if c == ';' || c.is_whitespace() || c.is_ascii_lowercase() => {}
                _ => {
                    return Err(Fault::on_line(
                        line,
                        Cause::Damaged(Damage::Sgf(excerpt(&c.to_string()))),
                    ));
                }
            }
            if items.len() > MAX_WORDS {
                return Err(Cause::TooManyWords(MAX_WORDS).into());
            }
        }
        if depth == 0 { Ok(items) } else { Err(Cause::Truncated(Section::Moves).into()) }
    }

    fn value(&mut self) -> Result<String, Fault> {
        let mut value = String::new();
        loop {
            match self.next_char()?.ok_or(Cause::Truncated(Section::Field))? {
                ']' => return Ok(value),
                '\\' => value.extend(self.next_char()?.filter(|&c| c != '\n')),
                c => value.push(c),
            }
        }
    }
}

impl Iterator for Games {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        if self.is_done {
            return None;
        }
        let tree = self.next_tree();
        self.is_done = tree.is_err();
        match tree {
            Ok(items) if items.is_empty() => None,
            Ok(items) => Some(Entry::reading(|warnings| read(&items, warnings))),
            Err(fault) => Some(Entry::failed(fault)),
        }
    }
}

fn read(items: &[(usize, Item)], warnings: &mut Vec<Fault>) -> Result<Record, Fault> {
    let property = |wanted: &str| {
        items.iter().find_map(|(_, item)| match item {
            Item::Property(name, value) if name == wanted => Some(value.trim()),
            _ => None,
        })
    };
    let is_full_board = property("SZ").is_none_or(|size| matches!(size, "10" | "9:10"));
    if property("GM") != Some(XIANGQI)
        || !is_full_board
        || property("AW").or(property("AB")).is_some()
    {
        return Err(Cause::Unsupported(Foreign::OtherSgf).into());
    }
    let mut record = Record::new(property("IP").map_or(Ok(Position::start()), str::parse)?);
    for (name, tag) in TAGS {
        record.tags.set(tag, property(name).filter(|&value| value != "?").unwrap_or_default());
    }
    record.result = match property("RE").unwrap_or_default() {
        text if text.starts_with("W+") => GameResult::RedWins,
        text if text.starts_with("B+") => GameResult::BlackWins,
        "0" => GameResult::Draw,
        text => result_for(text).unwrap_or_default(),
    };

    // The first branch of a tree is its main line. A cursor is None below a bad move.
    let (mut at, mut in_variation) = (Some(record.root()), false);
    let mut forks: Vec<Option<Cursor>> = Vec::new();
    for (line, item) in items {
        match (item, &at) {
            (Item::Open, _) if forks.len() > Game::MAX_PLIES => {
                return Err(TreeError::TooLong.into());
            }
            (Item::Open, _) => forks.push(at),
            (Item::Close, _) => (at, in_variation) = (forks.pop().flatten(), true),
            (Item::Property(name, value), Some(before)) if name == "W" || name == "B" => {
                let known = warnings.len();
                at = play(&mut record, before, move_of(value), in_variation, warnings)?;
                warnings[known..].iter_mut().for_each(|fault| fault.line = Some(*line));
            }
            (Item::Property(name, text), Some(at)) if name == "C" || name == "GC" => {
                record.add_comment(at.node(), text);
            }
            (Item::Property(..), _) => {}
        }
    }
    Ok(record)
}

/// Files and rows are letters, counted from a9.
fn move_of(text: &str) -> Option<Move> {
    let numbers: Vec<u8> =
        text.bytes().filter(u8::is_ascii_alphanumeric).map(|it| it.wrapping_sub(b'a')).collect();
    let [from_file, from_row, to_file, to_row] = numbers[..] else { return None };
    Some(Move::new(point_in_row(from_file, from_row)?, point_in_row(to_file, to_row)?))
}
