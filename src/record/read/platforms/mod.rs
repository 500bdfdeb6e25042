//! The files of four sites for online play. Each holds one game from the usual start, with no variations.

mod ccm;
mod che;
mod chn;
mod mxq;

use std::path::Path;

use super::stored_tree::{self, point_in_row};
use super::{Cause, Entry, Fault, Section};
use crate::board::{Move, Point, Position};
use crate::encoding::Encoding;
use crate::record::Record;

#[derive(Clone, Copy)]
pub enum Platform {
    Mxq,
    Che,
    Ccm,
    Chn,
}

impl Platform {
    /// Some have no signature, and are known by their shape.
    pub fn of(head: &[u8]) -> Option<Self> {
        type Test = fn(&[u8]) -> bool;
        let tests: [(Self, Test); 4] = [
            (Self::Chn, chn::fits),
            (Self::Ccm, ccm::fits),
            (Self::Che, che::fits),
            (Self::Mxq, mxq::fits),
        ];
        tests.into_iter().find(|(_, fits)| fits(head)).map(|it| it.0)
    }

    /// The format that a file's name claims.
    pub fn name_of(path: &Path) -> Option<&'static str> {
        let extension = path.extension()?.to_str()?;
        ["MXQ", "CHE", "CCM", "CHN", "XQI"]
            .into_iter()
            .find(|it| it.eq_ignore_ascii_case(extension))
    }

    pub fn read(self, bytes: &[u8], encoding: Option<Encoding>) -> Entry {
        Entry::reading(|warnings| match self {
            Self::Mxq => mxq::read(bytes, encoding, warnings),
            Self::Che => che::read(bytes, warnings),
            Self::Ccm => ccm::read(bytes, warnings),
            Self::Chn => chn::read(bytes, encoding, warnings),
        })
    }
}

/// The file and the row of a move's origin, and those of its target.
type Coordinates = [u8; 4];

/// Some clients save the board as Black sees it, which shows in Red's first move.
fn upright(moves: impl Iterator<Item = Coordinates>) -> impl Iterator<Item = Option<Move>> {
    let mut moves = moves.peekable();
    let is_turned = moves.peek().is_some_and(|first| first[1] < Point::RANKS / 2);
    moves.map(move |[x, row, to_x, to_row]| {
        let mv = Move::new(point_in_row(x, row)?, point_in_row(to_x, to_row)?);
        Some(if is_turned { mv.flipped().mirrored() } else { mv })
    })
}

/// Whether the first of `moves` can begin a game.
fn begins_game(moves: impl Iterator<Item = Coordinates>) -> bool {
    upright(moves).next().flatten().is_some_and(|mv| Position::start().is_legal(mv))
}

/// The game of `moves`. If the file `is_cut`, it ends in a fault.
fn main_line(
    moves: impl Iterator<Item = Option<Move>>,
    is_cut: bool,
    warnings: &mut Vec<Fault>,
) -> Result<Record, Fault> {
    let mut record = Record::new(Position::start());
    let (mut at, mut moves) = (record.root(), moves.peekable());
    while let Some(mv) = moves.next() {
        // These sites let a player overlook a check, and the other take the king.
        let king = at.position().king(at.position().turn());
        let takes_king = |(mv, reply): (Move, Move)| {
            reply.to() == if mv.from() == king { mv.to() } else { king }
        };
        let is_illegal = mv.is_some_and(|mv| !at.position().is_legal(mv));
        if is_illegal
            && mv.zip(moves.peek().copied().flatten()).is_some_and(takes_king)
            && moves.nth(1).is_none()
        {
            warnings.push(Cause::KingTaken.into());
            return Ok(record);
        }
        let Some(next) = stored_tree::play(&mut record, &at, mv, false, warnings)? else {
            return Ok(record);
        };
        at = next;
    }
    warnings.extend(
        is_cut.then(|| {
            Fault::in_move(&at, "?", false, Cause::Truncated(Section::MainLine)).cutting()
        }),
    );
    Ok(record)
}

fn u32_at(bytes: &[u8], offset: usize) -> Result<usize, Cause> {
    let number = bytes.get(offset..).and_then(|mut rest| stored_tree::take_u32(&mut rest));
    number.map(|it| it as usize).ok_or(Cause::Truncated(Section::Header))
}
