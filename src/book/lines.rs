//! Reads the named lines of `book/lines.txt`.

use anyhow::{Context, Result, bail};

use crate::board::{Move, Position};
use crate::record::read_move;

/// The name of an opening.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpeningName {
    /// In plain ASCII: "Central Cannon vs Screen Horses".
    pub english: String,
    /// 中炮对屏风马
    pub chinese: String,
}

/// Moves from the start to a position that has a name.
pub(super) struct NamedLine {
    pub opening: OpeningName,
    /// Each move with the position in which it is made.
    pub steps: Vec<(Position, Move)>,
}

impl NamedLine {
    pub fn end(&self) -> Position {
        self.steps.last().map_or_else(Position::start, |(position, mv)| position.after(*mv))
    }
}

pub(super) fn parse(text: &str) -> Result<Vec<NamedLine>> {
    let mut lines = Vec::new();
    let mut opening = None;
    for (number, row) in rows(text) {
        if let Some((chinese, english)) = row.split_once(" = ") {
            opening = Some(OpeningName { english: english.into(), chinese: chinese.into() });
            continue;
        }
        let Some(opening) = opening.clone() else { bail!("line {number}: expected a name") };
        let steps = read_steps(row).with_context(|| format!("line {number}"))?;
        lines.push(NamedLine { opening, steps });
    }
    Ok(lines)
}

/// The lines of a source file that are neither blank nor comments, with their numbers.
pub(super) fn rows(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(|(_, row)| !row.trim().is_empty() && !row.starts_with('#'))
}

/// Reads moves from the start position.
pub(super) fn read_steps(moves: &str) -> Result<Vec<(Position, Move)>> {
    let mut position = Position::start();
    let step = |text| {
        let mv = read_move(&position, text).with_context(|| format!("cannot play {text}"))?;
        let next = position.after(mv);
        Ok((std::mem::replace(&mut position, next), mv))
    };
    moves.split_whitespace().map(step).collect()
}
