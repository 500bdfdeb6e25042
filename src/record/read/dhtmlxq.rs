//! DhtmlXQ, the markup of dpxq.com, bare or within a web page.

use std::collections::{BTreeMap, VecDeque};

use quick_xml::escape::unescape;

use super::stored_tree::{move_from_digits, point_from_digits};
use super::{
    Cause, Damage, Entry, Fault, Lines, MAX_GAME_BYTES, Section, fields, stored_tree, xqf,
};
use crate::board::{Move, Position, Setup};
use crate::record::xqf_layout::SLOTS;
use crate::record::{Cursor, GameResult, Record};

const MARK: &str = "dhtmlxq";
const DIGITS_PER_MOVE: usize = 4;

/// The fields of one game, under their names in lower case.
#[derive(Default)]
struct GameFields {
    fields: Vec<(String, String)>,
    has_wrapper: bool,
    has_moves: bool,
    size: usize,
}

pub struct Games {
    lines: Lines,
    block: GameFields,
    /// The field being read.
    open: Option<(String, String)>,
    ready: VecDeque<GameFields>,
    is_done: bool,
}

impl Games {
    pub fn new(lines: Lines) -> Self {
        Self {
            lines,
            block: GameFields::default(),
            open: None,
            ready: VecDeque::new(),
            is_done: false,
        }
    }

    fn fill(&mut self) -> Result<(), Fault> {
        while self.ready.is_empty() && !self.is_done {
            match self.lines.next()? {
                Some(line) => self.scan(&line),
                None if self.open.is_some() => return Err(Cause::Truncated(Section::Field).into()),
                None => {
                    self.end_block();
                    self.is_done = true;
                }
            }
            if self.block.size > MAX_GAME_BYTES {
                return Err(Cause::GameTooLarge.into());
            }
        }
        Ok(())
    }

    /// Closing tags often name the wrong field, so any tag ends the open one.
    fn scan(&mut self, line: &str) {
        let mut parts = line.split('[');
        self.append(parts.next().unwrap_or_default());
        for part in parts {
            let tag = part.split_once(']').map(|(tag, text)| (tag.to_ascii_lowercase(), text));
            let Some((tag, text)) = tag.filter(|it| it.0.trim_start_matches('/').starts_with(MARK))
            else {
                self.append("[");
                self.append(part);
                continue;
            };
            self.close_field();
            match tag.strip_prefix(MARK).map(|rest| rest.strip_prefix('_')) {
                Some(Some(name)) => self.open = Some((name.into(), String::new())),
                Some(None) if self.block.has_wrapper => self.end_block(),
                _ => {}
            }
            self.block.has_wrapper |= self.open.is_none() && !tag.starts_with('/');
            self.append(text);
        }
        self.append("\n");
    }

    fn append(&mut self, text: &str) {
        if let Some((_, value)) = &mut self.open {
            value.push_str(text);
            self.block.size += text.len();
        }
    }

    fn close_field(&mut self) {
        let Some(field) = self.open.take().filter(|field| !field.1.trim().is_empty()) else {
            return;
        };
        if field.0 == "movelist" {
            if self.block.has_moves {
                self.end_block();
            }
            self.block.has_moves = true;
        }
        self.block.size += field.0.len() + size_of_val(&field);
        self.block.fields.push(field);
    }

    fn end_block(&mut self) {
        let block = std::mem::take(&mut self.block);
        if !block.fields.is_empty() {
            self.ready.push_back(block);
        }
    }
}

impl Iterator for Games {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        if let Err(fault) = self.fill() {
            self.is_done = true;
            return Some(Entry::failed(fault));
        }
        let block = self.ready.pop_front()?;
        Some(Entry::reading(|warnings| block.read(warnings)))
    }
}

/// A line of play, as far as it is legal. The first place is the one that it branches from.
struct Variation {
    parent: Option<usize>,
    places: Vec<Cursor>,
}

/// The lines by their numbers; the main line is 0.
#[derive(Default)]
struct Variations(BTreeMap<usize, Variation>);

impl Variations {
    /// The place after `ply` plies on the way along line `number`.
    fn place(&self, number: usize, ply: usize) -> Option<Cursor> {
        let mut line = self.0.get(&number)?;
        while ply < line.places[0].ply() {
            line = &self.0[&line.parent?];
        }
        line.places.get(ply - line.places[0].ply()).copied()
    }

    fn end(&self, number: usize) -> Option<Cursor> {
        self.0.get(&number)?.places.last().copied()
    }
}

impl GameFields {
    fn field(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|field| field.0 == name).map(|field| field.1.trim())
    }

    /// The fields named by `prefix` and numbers, such as `move_0_5_1`.
    fn numbered(&self, prefix: &str) -> impl Iterator<Item = (Vec<usize>, &str)> {
        self.fields.iter().filter_map(move |(name, value)| {
            let numbers = name.strip_prefix(prefix)?.split('_').map(|number| number.parse().ok());
            Some((numbers.collect::<Option<_>>()?, value.as_str()))
        })
    }

    fn read(&self, warnings: &mut Vec<Fault>) -> Result<Record, Fault> {
        let main_line = moves(self.field("movelist").unwrap_or_default());
        let mut record = stored_tree::begin(self.setup()?, main_line.first().copied(), warnings)?;
        let root = record.root();
        let mut tree = Variations::default();
        tree.0.insert(0, play_line(&mut record, None, root, &main_line, warnings)?);
        self.add_variations(&mut record, &mut tree, warnings)?;

        for (numbers, text) in self.numbered("comment") {
            let (line, ply) = match numbers[..] {
                [line, ply] => (line, ply),
                _ => (0, numbers[0]),
            };
            if let Some(at) = tree.place(line, ply).or_else(|| tree.end(line)) {
                record.add_comment(at.node(), &plain_text(text));
            }
        }
        for (name, value) in &self.fields {
            if let Some(tag) = fields::tag_for(name) {
                record.tags.set(tag, plain_text(value));
            }
        }
        record.result = match self.field("result").unwrap_or_default() {
            "W" => GameResult::RedWins,
            "L" => GameResult::BlackWins,
            "D" => GameResult::Draw,
            word => super::results::result_for(word).unwrap_or_default(),
        };
        Ok(record)
    }

    fn setup(&self) -> Result<Setup, Cause> {
        match (self.field("fen"), self.field("binit").map(digits)) {
            (Some(fen), _) => Ok(fen.parse()?),
            (None, None) => Ok(Position::start().to_setup()),
            (None, Some(digits)) if digits.len() == 2 * SLOTS => {
                xqf::place_slots(digits.chunks(2).map(point_from_digits))
            }
            _ => Err(Cause::Damaged(Damage::BoardLength(2 * SLOTS))),
        }
    }

    fn add_variations(
        &self,
        record: &mut Record,
        tree: &mut Variations,
        warnings: &mut Vec<Fault>,
    ) -> Result<(), Fault> {
        let mut by_parent: BTreeMap<usize, BTreeMap<usize, (usize, &str)>> = BTreeMap::new();
        for (numbers, text) in self.numbered("move_") {
            if let [parent, ply, number] = numbers[..] {
                by_parent.entry(parent).or_default().insert(number, (ply, text));
            }
        }
        let mut parents = VecDeque::from([0]);
        while let Some(parent) = parents.pop_front() {
            for (number, (ply, text)) in by_parent.remove(&parent).unwrap_or_default() {
                let fork = ply.checked_sub(1).and_then(|ply| tree.place(parent, ply));
                let Some(fork) = fork.filter(|_| !tree.0.contains_key(&number)) else {
                    warnings.push(Cause::LooseVariation.into());
                    continue;
                };
                let line = play_line(record, Some(parent), fork, &moves(text), warnings)?;
                tree.0.insert(number, line);
                parents.push_back(number);
            }
        }
        warnings.extend(by_parent.values().flatten().map(|_| Cause::LooseVariation.into()));
        Ok(())
    }
}

fn play_line(
    record: &mut Record,
    parent: Option<usize>,
    mut at: Cursor,
    moves: &[Option<Move>],
    warnings: &mut Vec<Fault>,
) -> Result<Variation, Fault> {
    let mut places = vec![at];
    for &mv in moves {
        let Some(next) = stored_tree::play(record, &at, mv, parent.is_some(), warnings)? else {
            break;
        };
        at = next;
        places.push(at);
    }
    Ok(Variation { parent, places })
}

fn digits(text: &str) -> Vec<u8> {
    text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect()
}

fn moves(text: &str) -> Vec<Option<Move>> {
    digits(text).chunks(DIGITS_PER_MOVE).map(move_from_digits).collect()
}

fn plain_text(text: &str) -> String {
    let text = text.replace("||", "\n").replace("<br>", "\n").replace("&nbsp;", " ");
    unescape(&text).map_or_else(|_| text.clone(), String::from)
}
