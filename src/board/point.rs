//! The 90 points of the board.

use std::fmt;

use super::Color;

/// A point of the board. Files run a to i from Red's left, ranks 0 to 9 from Red's side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u8);

impl Point {
    /// The number of files.
    pub const FILES: u8 = 9;
    /// The number of ranks.
    pub const RANKS: u8 = 10;
    /// The number of points.
    pub const COUNT: usize = 90;

    /// The point on `file` and `rank`, if that is on the board.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < Self::FILES && rank < Self::RANKS {
            Some(Self(file * Self::RANKS + rank))
        } else {
            None
        }
    }

    /// The point with this [`index`](Self::index), which must be below [`COUNT`](Self::COUNT).
    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < Self::COUNT);
        Self(index as u8)
    }

    /// Every point, in order of index.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::from_index)
    }

    /// File × 10 + rank.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// 0 for file a, up to 8 for file i.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 / Self::RANKS
    }

    /// 0 for Red's back rank, up to 9 for Black's.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 % Self::RANKS
    }

    /// The point so many files to Red's right and ranks towards Black, if that is on the board.
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// The same point with left and right exchanged.
    pub const fn mirrored(self) -> Self {
        Self((Self::FILES - 1 - self.file()) * Self::RANKS + self.rank())
    }

    /// The same point on the other side of the river.
    pub const fn flipped(self) -> Self {
        Self(self.file() * Self::RANKS + (Self::RANKS - 1 - self.rank()))
    }

    /// The point that is to Red what this one is to `color`.
    pub const fn relative_to(self, color: Color) -> Self {
        match color {
            Color::Red => self,
            Color::Black => self.flipped(),
        }
    }

    /// Whether the point lies on `color`'s side of the river.
    #[inline]
    pub const fn is_home_of(self, color: Color) -> bool {
        (self.rank() < Self::RANKS / 2) == matches!(color, Color::Red)
    }

    /// Whether the point lies in `color`'s palace.
    pub const fn is_in_palace_of(self, color: Color) -> bool {
        matches!((self.file(), self.relative_to(color).rank()), (3..=5, 0..=2))
    }

    /// The file as a letter, `a` to `i`.
    pub const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank())
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
