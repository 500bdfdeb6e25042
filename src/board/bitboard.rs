//! Sets of points.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::Point;

/// A set of points, one bit each. As an iterator it yields them in order of index.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub(super) u128);

/// A load is cheaper than a variable shift of 128 bits.
static SINGLES: [Bitboard; Point::COUNT] = {
    let mut singles = [Bitboard::EMPTY; Point::COUNT];
    let mut index = 0;
    while index < Point::COUNT {
        singles[index] = Bitboard(1 << index);
        index += 1;
    }
    singles
};

impl Bitboard {
    /// No point.
    pub const EMPTY: Self = Self(0);
    /// Every point.
    pub const ALL: Self = Self((1 << Point::COUNT) - 1);

    /// The set of one point.
    #[inline]
    pub const fn of(point: Point) -> Self {
        SINGLES[point.index()]
    }

    /// The set with `point` in it.
    pub const fn with(self, point: Point) -> Self {
        Self(self.0 | Self::of(point).0)
    }

    /// Whether there is no point in the set.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the two sets share a point.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether `point` is in the set.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        self.intersects(Self::of(point))
    }

    /// The number of points in the set.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The point of lowest index.
    #[inline]
    pub const fn first(self) -> Option<Point> {
        if self.is_empty() {
            None
        } else {
            Some(Point::from_index(self.0.trailing_zeros() as usize))
        }
    }

    /// The low word and the high one, in which a bit is cheaper to test.
    #[inline(always)]
    pub const fn halves(self) -> [u64; 2] {
        [self.0 as u64, (self.0 >> u64::BITS) as u64]
    }

    /// The set less its point of lowest index.
    #[inline]
    pub const fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }
}

/// WebAssembly shifts 128 bits by a call, so there these work on the halves.
impl Bitboard {
    /// The 64 bits from bit `first` on.
    #[inline(always)]
    pub(super) const fn word_at(self, first: usize) -> u64 {
        if !cfg!(target_family = "wasm") {
            return (self.0 >> first) as u64;
        }
        let (low, high, by) = (self.0 as u64, (self.0 >> 64) as u64, first % 64);
        if first < 64 { low >> by | high << 1 << (63 - by) } else { high >> by }
    }

    /// The reverse of [`word_at`](Self::word_at).
    #[inline(always)]
    pub(super) const fn of_word_at(word: u64, first: usize) -> Self {
        if !cfg!(target_family = "wasm") {
            return Self((word as u128) << first);
        }
        let (near, far) = (word << (first % 64), word >> 1 >> (63 - first % 64));
        let (low, high) = if first < 64 { (near, far) } else { (0, near) };
        Self((high as u128) << 64 | low as u128)
    }
}

impl Iterator for Bitboard {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        let point = self.first()?;
        *self = self.without_first();
        Some(point)
    }

    /// A word at a time, which makes `for_each` much cheaper than a `for` loop over many points.
    #[inline(always)]
    fn fold<B, F: FnMut(B, Point) -> B>(self, mut folded: B, mut step: F) -> B {
        for first_bit in [0, u64::BITS] {
            let mut word = (self.0 >> first_bit) as u64;
            while word != 0 {
                folded =
                    step(folded, Point::from_index((first_bit + word.trailing_zeros()) as usize));
                word &= word - 1;
            }
        }
        folded
    }
}

impl FromIterator<Point> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        points.into_iter().fold(Self::EMPTY, |set, point| set | Self::of(point))
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

macro_rules! set_operator {
    ($Operator:ident $apply:ident, $Assigning:ident $assign:ident) => {
        impl $Operator for Bitboard {
            type Output = Self;

            #[inline]
            fn $apply(self, other: Self) -> Self {
                Self(self.0.$apply(other.0))
            }
        }

        impl $Assigning for Bitboard {
            #[inline]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign);
set_operator!(BitOr bitor, BitOrAssign bitor_assign);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign);

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
