//! The tree as XQF and CCBridge store it: a node, everything below its reply, then its alternative.

use super::{Cause, Fault, Section};
use crate::board::{Move, Point, Position, Setup};
use crate::record::{Cursor, NodeId, Record, TreeError};
use crate::rules::Game;

/// A stored node. The first is a placeholder that carries the opening comment.
#[derive(Default)]
pub struct StoredNode {
    /// None if either point is off the board.
    pub mv: Option<Move>,
    pub has_reply: bool,
    pub has_alternative: bool,
    pub comment: String,
}

/// The point on `file`, in the row counted down from Black's side.
pub fn point_in_row(file: u8, row: u8) -> Option<Point> {
    Point::new(file, row).map(Point::flipped)
}

/// A move as digits: the file and row of its origin, then those of its destination.
pub fn move_from_digits(digits: &[u8]) -> Option<Move> {
    let (from, to) = digits.split_at_checked(2)?;
    Some(Move::new(point_from_digits(from)?, point_from_digits(to)?))
}

pub fn point_from_digits(digits: &[u8]) -> Option<Point> {
    let &[file, row] = digits else { return None };
    point_in_row(file.wrapping_sub(b'0'), row.wrapping_sub(b'0'))
}

/// An empty record. Files often misstate the side to move, so the first move decides. A title card,
/// which has no moves and an impossible board, gets the usual start.
pub fn begin(
    mut setup: Setup,
    first: Option<Option<Move>>,
    warnings: &mut Vec<Fault>,
) -> Result<Record, Fault> {
    let Some(first) = first else {
        let other_side = Setup { turn: !setup.turn, ..setup.clone() };
        let start = setup.to_position().or_else(|error| other_side.to_position().or(Err(error)));
        return Ok(Record::new(start.unwrap_or_else(|error| {
            warnings.push(Fault::from(Cause::TitleCard(error)).cutting());
            Position::start()
        })));
    };
    if let Some(piece) = first.and_then(|mv| setup.board[mv.from().index()]) {
        setup.turn = piece.color();
    }
    Ok(Record::new(setup.to_position()?))
}

/// Adds a stored move. Gives None, with a warning, if it is a bad move.
pub fn play(
    record: &mut Record,
    at: &Cursor,
    mv: Option<Move>,
    in_variation: bool,
    warnings: &mut Vec<Fault>,
) -> Result<Option<Cursor>, Fault> {
    match mv.ok_or(Cause::OffBoard).and_then(|mv| Ok(record.play(at, mv)?)) {
        Ok(next) => Ok(Some(next)),
        Err(cause) => {
            let text = mv.map_or("?".into(), |mv| mv.to_string());
            Fault::in_move(at, &text, in_variation, cause).or_warn(warnings).map(|()| None)
        }
    }
}

/// Builds the record from as many of `nodes` as the tree asks for.
pub fn build_tree(
    setup: Setup,
    nodes: impl Iterator<Item = StoredNode>,
    warnings: &mut Vec<Fault>,
) -> Result<Record, Fault> {
    let mut nodes = nodes.peekable();
    let root = nodes.next().ok_or(Cause::Truncated(Section::Moves))?;
    let first = nodes.peek().filter(|_| root.has_reply).map(|node| node.mv);
    let mut record = begin(setup, first, warnings)?;
    record.add_comment(NodeId::ROOT, &root.comment);
    if first.is_none() {
        if root.has_reply {
            warnings.push(Cause::Truncated(Section::Moves).into());
        }
        return Ok(record);
    }

    // A cursor is None below a bad move, where nodes are only skipped.
    let mut at = Some(record.root());
    let mut forks: Vec<Option<Cursor>> = Vec::new();
    let mut in_variation = false;
    for node in nodes {
        if node.has_alternative {
            forks.push(at);
        }
        if forks.len() > Game::MAX_PLIES {
            return Err(TreeError::TooLong.into());
        }
        if let Some(before) = at {
            at = play(&mut record, &before, node.mv, in_variation, warnings)?;
        }
        if let Some(at) = &at {
            record.add_comment(at.node(), &node.comment);
        }
        if !node.has_reply {
            let Some(fork) = forks.pop() else { return Ok(record) };
            (at, in_variation) = (fork, true);
        }
    }
    warnings.push(match at {
        Some(at) if !in_variation => {
            Fault::in_move(&at, "?", false, Cause::Truncated(Section::MainLine)).cutting()
        }
        _ => Cause::Truncated(Section::Variations).into(),
    });
    Ok(record)
}

/// Splits a little-endian `u32` from the front of `bytes`.
pub fn take_u32(bytes: &mut &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?))
}
