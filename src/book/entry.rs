//! What a book knows about a move, and the key under which it is stored.

use crate::board::{Color, Move, Position};
use crate::record::GameResult;

/// A move in a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// The move.
    pub mv: Move,
    /// It is played in proportion to this.
    pub weight: u32,
    /// All zero where the book has no counts.
    pub results: Results,
}

/// The results of the games in which a move was played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Results {
    /// The games that Red won.
    pub red_wins: u32,
    /// The games drawn.
    pub draws: u32,
    /// The games that Black won.
    pub black_wins: u32,
    /// The games with no result, and those that have the move in a variation.
    pub unknown: u32,
}

impl Results {
    /// The number of games.
    pub fn games(self) -> u64 {
        [self.red_wins, self.draws, self.black_wins, self.unknown].map(u64::from).iter().sum()
    }

    /// The share of the points that `side` made in the games with a result, if there are any.
    pub fn score(self, side: Color) -> Option<f64> {
        let decided = self.games() - u64::from(self.unknown);
        let points = f64::from(self.wins(side)) + f64::from(self.draws) / 2.0;
        (decided > 0).then(|| points / decided as f64)
    }

    pub(crate) fn add_all(&mut self, other: Self) {
        self.red_wins += other.red_wins;
        self.draws += other.draws;
        self.black_wins += other.black_wins;
        self.unknown += other.unknown;
    }

    pub(crate) fn add(&mut self, result: GameResult) {
        let count = match result {
            GameResult::RedWins => &mut self.red_wins,
            GameResult::Draw => &mut self.draws,
            GameResult::BlackWins => &mut self.black_wins,
            GameResult::Unknown => &mut self.unknown,
        };
        *count = count.saturating_add(1);
    }

    /// The half points that the move earned, so that both fashion and success count.
    pub(crate) fn weight(self, mover: Color) -> u32 {
        let from_wins = self.wins(mover).saturating_mul(2);
        from_wins.saturating_add(self.draws).saturating_add(self.unknown).max(1)
    }

    fn wins(self, side: Color) -> u32 {
        if side == Color::Red { self.red_wins } else { self.black_wins }
    }
}

/// Whichever of a position and its mirror image has the lesser Zobrist key.
#[derive(Clone, Copy, Debug)]
pub(super) struct SymmetricKey {
    pub key: u64,
    is_mirrored: bool,
}

impl SymmetricKey {
    pub fn of(position: &Position) -> Self {
        let (own, mirrored) = (position.key(), position.mirrored().key());
        Self { key: own.min(mirrored), is_mirrored: mirrored < own }
    }

    /// Turns a move of the position into the stored one, or back. In a position that is its own
    /// mirror image, moves stay on the wing where they were played.
    pub fn turn(self, mv: Move) -> Move {
        if self.is_mirrored { mv.mirrored() } else { mv }
    }
}
