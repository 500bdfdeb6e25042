//! Searches by material and by a partial board, for which no index helps: each game is replayed on a
//! bare array of points.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

use super::index::{Reach, visit};
use super::stored_game::moves_in;
use super::{GameId, Library};
use crate::board::{Color, Piece, PieceKind, Point, Position, Setup};

/// So many of each piece, as in `KR-KAABB`. A `*` stands for any further advisors and elephants.
#[derive(Clone)]
pub struct MaterialPattern([RangeInclusive<u8>; Piece::COUNT]);

/// What must stand on some points. None is an empty point.
#[derive(Clone)]
pub struct BoardPattern(Vec<(Point, Option<Piece>)>);

impl FromStr for MaterialPattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const EXPECTED: &str = "expected each side's king and pieces, as in KR-KAABB or KRP*-KR*";
        let (red, black) = text.split_once(['-', 'v']).context(EXPECTED)?;
        let mut counts = [0; Piece::COUNT];
        for (color, letters) in Color::ALL.into_iter().zip([red, black]) {
            for letter in letters.trim().chars().filter(|&c| c != '*') {
                let kind = PieceKind::from_letter(letter).context(EXPECTED)?;
                counts[Piece::new(color, kind).index()] += 1;
                ensure!(
                    usize::from(counts[Piece::new(color, kind).index()]) <= kind.full_count(),
                    EXPECTED
                );
            }
            ensure!(counts[Piece::new(color, PieceKind::King).index()] == 1, EXPECTED);
        }
        Ok(Self(Piece::ALL.map(|piece| {
            let is_guard = matches!(piece.kind(), PieceKind::Advisor | PieceKind::Elephant);
            let is_open = is_guard && [red, black][piece.color().index()].contains('*');
            counts[piece.index()]..=if is_open { u8::MAX } else { counts[piece.index()] }
        })))
    }
}

impl FromStr for BoardPattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const EXPECTED: &str =
            "expected pieces on points, as in \"Ce2 ng7 .e6\", or a FEN with some of the pieces";
        if text.contains('/') {
            let setup: Setup = text.parse()?;
            return Ok(Self(setup.pieces().map(|(point, piece)| (point, Some(piece))).collect()));
        }
        let word = |word: &str| {
            let &[letter, file, rank] = word.as_bytes() else { return None };
            let point =
                Point::new(file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'0'))?;
            Some((
                point,
                if letter == b'.' { None } else { Some(Piece::from_letter(letter.into())?) },
            ))
        };
        let words = text.split([' ', ',']).filter(|word| !word.is_empty()).map(word);
        words.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty()).map(Self).context(EXPECTED)
    }
}

/// A position as a scan keeps it.
#[derive(Clone, Copy)]
struct Board {
    points: [Option<Piece>; Point::COUNT],
    counts: [u8; Piece::COUNT],
}

impl Board {
    fn of(position: &Position) -> Self {
        let mut counts = [0; Piece::COUNT];
        position.pieces().for_each(|(_, piece)| counts[piece.index()] += 1);
        Self { points: position.to_setup().board, counts }
    }
}

/// One position must fit one of the `materials` and one of the `boards`, where there are any.
pub(super) struct Scan {
    materials: Vec<MaterialPattern>,
    boards: Vec<BoardPattern>,
    has_variations: bool,
}

impl Scan {
    /// A material counts for either colour, unless a board says which is which.
    pub fn new(
        material: Option<&MaterialPattern>,
        board: Option<&BoardPattern>,
        reach: Reach,
    ) -> Self {
        let swapped = |it: &MaterialPattern| {
            MaterialPattern(Piece::ALL.map(|piece| it.0[piece.recolored().index()].clone()))
        };
        let mirrored = |it: &BoardPattern| {
            BoardPattern(it.0.iter().map(|&(at, piece)| (at.mirrored(), piece)).collect())
        };
        Self {
            materials: material
                .cloned()
                .into_iter()
                .chain(material.filter(|_| board.is_none()).map(swapped))
                .collect(),
            boards: board
                .cloned()
                .into_iter()
                .chain(board.filter(|_| reach.mirror_images).map(mirrored))
                .collect(),
            has_variations: reach.variations,
        }
    }

    #[inline]
    fn has_material(&self, board: &Board) -> bool {
        let fits = |it: &MaterialPattern| {
            it.0.iter().zip(board.counts).all(|(range, count)| range.contains(&count))
        };
        self.materials.is_empty() || self.materials.iter().any(fits)
    }

    #[inline]
    fn has_pieces(&self, board: &Board) -> bool {
        let fits = |it: &BoardPattern| {
            it.0.iter().all(|&(point, piece)| board.points[point.index()] == piece)
        };
        self.boards.is_empty() || self.boards.iter().any(fits)
    }

    fn is_in_line(&self, mut board: Board, moves: &[u8]) -> bool {
        let mut has_material = self.has_material(&board);
        for mv in moves_in(moves).map_while(|mv| mv) {
            if has_material && self.has_pieces(&board) {
                return true;
            }
            let mover = board.points[mv.from().index()].take();
            if let Some(victim) = std::mem::replace(&mut board.points[mv.to().index()], mover) {
                board.counts[victim.index()] -= 1;
                has_material = self.has_material(&board);
            }
        }
        has_material && self.has_pieces(&board)
    }
}

impl Library {
    pub(super) fn scan(&self, scan: &Scan, within: Option<&[GameId]>) -> Result<Vec<GameId>> {
        let start = Board::of(&Position::start());
        // Whether a game has a tree shows only past its moves and tags, so that is asked only if it matters.
        let columns =
            if scan.has_variations { "fen, moves, tree NOT NULL" } else { "fen, moves, 0" };
        self.select(columns, "1", &[], within, |id, row| {
            if row.get(3)? {
                let mut is_there = false;
                visit(&self.tree(id)?, |position, _, _| {
                    is_there |= scan.is_in_line(Board::of(position), b"")
                });
                return Ok(is_there);
            }
            let set_up = row.get_ref(1)?.as_str_or_null()?.map(str::parse).transpose()?;
            Ok(scan
                .is_in_line(set_up.as_ref().map_or(start, Board::of), row.get_ref(2)?.as_bytes()?))
        })
    }
}
