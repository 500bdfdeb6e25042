//! The pieces that an ending is played with: drawn at random, or named as in `Rnbb`.

use std::str::FromStr;

use rand::prelude::*;

use crate::board::{Color, Piece, PieceKind};

const ATTACKERS: [PieceKind; 4] =
    [PieceKind::Rook, PieceKind::Horse, PieceKind::Cannon, PieceKind::Pawn];
const GUARDS: [PieceKind; 2] = [PieceKind::Advisor, PieceKind::Elephant];

/// Numbers of pieces, each with its weight in a draw.
type Counts = [(usize, u32); 3];
const RED_ATTACKERS: Counts = [(1, 3), (2, 4), (3, 2)];
const BLACK_ATTACKERS: Counts = [(0, 2), (1, 4), (2, 1)];
/// Most fortresses rest on a pair.
const GUARDS_OF_A_KIND: Counts = [(0, 3), (1, 2), (2, 4)];

/// The pieces of both sides, without the kings. Red is the side that tries to win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Material(Vec<Piece>);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MaterialError {
    #[error(
        "{0:?} is not a piece: use R, N, C, P, A and B for the attacker, and lower case for the defender"
    )]
    NotAPiece(char),
    #[error("a side has at most {most} {0}s", most = .0.full_count())]
    TooMany(PieceKind),
    #[error("the attacker, in upper case, needs a rook, a horse, a cannon or a pawn")]
    NoAttacker,
}

impl Material {
    pub fn random(rng: &mut impl Rng) -> Self {
        loop {
            let mut pieces = Vec::new();
            for (color, counts) in [(Color::Red, RED_ATTACKERS), (Color::Black, BLACK_ATTACKERS)] {
                pieces.extend(random_guards(color, rng));
                pieces.extend(random_attackers(color, counts, rng));
            }
            if let Ok(materials) = Self::new(pieces) {
                return materials;
            }
        }
    }

    fn new(pieces: Vec<Piece>) -> Result<Self, MaterialError> {
        let count = |piece: Piece| pieces.iter().filter(|&&other| other == piece).count();
        if let Some(piece) = pieces.iter().find(|piece| count(**piece) > piece.kind().full_count())
        {
            return Err(MaterialError::TooMany(piece.kind()));
        }
        if ATTACKERS.iter().all(|&kind| count(Piece::new(Color::Red, kind)) == 0) {
            return Err(MaterialError::NoAttacker);
        }
        Ok(Self(pieces))
    }

    pub fn with_random_red_guards(&self, rng: &mut impl Rng) -> Self {
        let stays =
            |piece: &Piece| piece.color() == Color::Black || !GUARDS.contains(&piece.kind());
        let mut pieces = random_guards(Color::Red, rng);
        pieces.extend(self.0.iter().copied().filter(stays));
        Self(pieces)
    }

    /// With the kings. Kings and guards come first, so that no other piece takes their few points.
    pub fn pieces(&self) -> Vec<Piece> {
        let mut pieces = Color::ALL.map(|color| Piece::new(color, PieceKind::King)).to_vec();
        pieces.extend(&self.0);
        pieces.sort_by_key(|piece| piece.kind().index());
        pieces
    }
}

impl FromStr for Material {
    type Err = MaterialError;

    /// Reads FEN letters in any order. Kings may be left out.
    fn from_str(text: &str) -> Result<Self, MaterialError> {
        let mut pieces = Vec::new();
        for letter in text.trim().chars() {
            pieces.push(Piece::from_letter(letter).ok_or(MaterialError::NotAPiece(letter))?);
        }
        pieces.retain(|piece| piece.kind() != PieceKind::King);
        Self::new(pieces)
    }
}

fn random_guards(color: Color, rng: &mut impl Rng) -> Vec<Piece> {
    let of_kind =
        |kind| std::iter::repeat_n(Piece::new(color, kind), draw_count(GUARDS_OF_A_KIND, rng));
    GUARDS.into_iter().flat_map(of_kind).collect()
}

fn random_attackers(color: Color, counts: Counts, rng: &mut impl Rng) -> Vec<Piece> {
    let count = draw_count(counts, rng);
    (0..count).filter_map(|_| ATTACKERS.choose(rng)).map(|&kind| Piece::new(color, kind)).collect()
}

fn draw_count(counts: Counts, rng: &mut impl Rng) -> usize {
    counts.choose_weighted(rng, |&(_, weight)| weight).map_or(0, |&(count, _)| count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn material_is_read_from_fen_letters() {
        let letters = |text: &str| {
            let materials: Material = text.parse()?;
            Ok(materials.pieces().into_iter().map(Piece::letter).collect::<String>())
        };
        assert_eq!(letters("Rnbb"), Ok("KkbbnR".into()));
        assert_eq!(letters(" KRkhee"), Ok("KkbbnR".into()));
        assert_eq!(letters("R-n"), Err(MaterialError::NotAPiece('-')));
        assert_eq!(letters("Rbbb"), Err(MaterialError::TooMany(PieceKind::Elephant)));
        assert_eq!(letters("AAr"), Err(MaterialError::NoAttacker));
        assert_eq!(letters(""), Err(MaterialError::NoAttacker));
    }
}
