//! Which pieces a table has: `KR-KAABB`.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use crate::board::PieceKind::{Advisor, Cannon, Elephant, Horse, King, Pawn, Rook};
use crate::board::{Color, Piece, PieceKind, Position};

/// Of a table's file.
pub const EXTENSION: &str = "cht";
pub const ATTACKERS: [PieceKind; 4] = [Rook, Cannon, Horse, Pawn];
const SPELLING_ORDER: [PieceKind; PieceKind::COUNT] =
    [King, Rook, Cannon, Horse, Pawn, Advisor, Elephant];

/// The number of each piece, by side and kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material([[u8; PieceKind::COUNT]; 2]);

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("expected each side's king and pieces, no more than it starts with, as in KR-KAABB")]
pub struct BadMaterial;

impl Material {
    pub fn of(position: &Position) -> Self {
        Self(
            Color::ALL.map(|color| {
                PieceKind::ALL.map(|kind| position.points_of(color, kind).len() as u8)
            }),
        )
    }

    pub fn count(self, piece: Piece) -> usize {
        self.0[piece.color().index()][piece.kind().index()].into()
    }

    pub fn file_name(self) -> String {
        format!("{}.{EXTENSION}", self.canonical().0)
    }

    pub fn attackers(self) -> usize {
        let pieces = Piece::ALL.into_iter().filter(|piece| ATTACKERS.contains(&piece.kind()));
        pieces.map(|piece| self.count(piece)).sum()
    }

    pub fn is_armed(self, color: Color) -> bool {
        ATTACKERS.iter().any(|&kind| self.count(Piece::new(color, kind)) > 0)
    }

    /// With no attacker on either side the game is drawn, and there is no table.
    pub fn has_table(self) -> bool {
        Color::ALL.iter().any(|&color| self.is_armed(color))
    }

    /// Whether the rules on repetition can decide a game.
    pub fn are_both_armed(self) -> bool {
        Color::ALL.iter().all(|&color| self.is_armed(color))
    }

    /// The material of its table, in which Red is the stronger side, and whether that swaps the colours.
    pub fn canonical(self) -> (Self, bool) {
        let strength = |side: [u8; PieceKind::COUNT]| SPELLING_ORDER.map(|kind| side[kind.index()]);
        let [red, black] = self.0;
        if strength(red) >= strength(black) { (self, false) } else { (Self([black, red]), true) }
    }

    /// What is left when `piece` is captured, if there is one that can be.
    pub fn without(mut self, piece: Piece) -> Option<Self> {
        let count = &mut self.0[piece.color().index()][piece.kind().index()];
        *count = count.checked_sub(1).filter(|_| piece.kind() != King)?;
        Some(self)
    }

    pub fn pieces(self) -> usize {
        self.0.iter().flatten().map(|&count| usize::from(count)).sum()
    }

    /// The tables of `wanted`, and all that captures lead to. Each comes after those that it needs.
    pub fn with_sub_tables(wanted: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let (mut found, mut waiting) = (BTreeSet::new(), Vec::from_iter(wanted));
        while let Some(material) = waiting.pop() {
            if material.has_table() && found.insert((material.pieces(), material.canonical().0)) {
                waiting.extend(Piece::ALL.into_iter().filter_map(|piece| material.without(piece)));
            }
        }
        found.into_iter().map(|(_, material)| material).collect()
    }

    /// Every material that has a table of its own.
    pub fn all() -> impl Iterator<Item = Self> {
        let mut sides = vec![[1; PieceKind::COUNT]];
        for kind in SPELLING_ORDER.into_iter().skip(1) {
            let with_count = |(mut side, count): ([u8; PieceKind::COUNT], usize)| {
                side[kind.index()] = count as u8;
                side
            };
            let counts = sides
                .iter()
                .flat_map(|&side| (0..=kind.full_count()).map(move |count| (side, count)));
            sides = counts.map(with_count).collect();
        }
        let count = sides.len();
        let pairs =
            (0..count * count).map(move |pair| Self([sides[pair / count], sides[pair % count]]));
        pairs.filter(|material| material.has_table() && !material.canonical().1)
    }

    pub fn to_bytes(self) -> impl Iterator<Item = u8> {
        self.0.into_iter().flatten()
    }
}

impl FromStr for Material {
    type Err = BadMaterial;

    fn from_str(text: &str) -> Result<Self, BadMaterial> {
        let side = |letters: &str| {
            let mut counts = [0; PieceKind::COUNT];
            for letter in letters.trim().chars() {
                let kind = PieceKind::from_letter(letter)?;
                counts[kind.index()] += 1;
                (usize::from(counts[kind.index()]) <= kind.full_count()).then_some(())?;
            }
            (counts[King.index()] == 1).then_some(counts)
        };
        let (red, black) = text.split_once(['-', 'v']).ok_or(BadMaterial)?;
        side(red).zip(side(black)).map(|sides| Self(sides.into())).ok_or(BadMaterial)
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |side: [u8; PieceKind::COUNT]| -> String {
            let of_kind =
                |kind: PieceKind| std::iter::repeat_n(kind.letter(), side[kind.index()].into());
            SPELLING_ORDER.into_iter().flat_map(of_kind).collect()
        };
        f.pad(&self.0.map(letters).join("-"))
    }
}
