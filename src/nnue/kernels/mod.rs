//! The inner loops of the net, for each instruction set, and the choice among them at run time.
//!
//! Every path gives the same integers, so a search is the same on every CPU.

#![allow(unsafe_code, reason = "SIMD needs instructions that not every CPU has")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod plain;
mod row_list;
#[cfg(target_feature = "simd128")]
mod simd128;

use std::fmt;
use std::ops::{Add, Sub};

use bytemuck::{Pod, Zeroable};

pub use self::row_list::{RowGroup, RowList};

/// The numbers in a cache line.
pub const LANES: usize = 32;

/// A cache line of weights or sums. Its arithmetic wraps, and compiles to whole vectors.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

impl Block {
    pub const ZERO: Self = Self([0; LANES]);

    /// Each number, kept between 0 and `most`.
    #[inline(always)]
    pub fn clipped(self, most: i16) -> Self {
        self.combine(Self([most; LANES]), |number, most| number.max(0).min(most))
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(i16, i16) -> i16) -> Self {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl Add for Block {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.combine(other, i16::wrapping_add)
    }
}

impl Sub for Block {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combine(other, i16::wrapping_sub)
    }
}

/// The rows of weights by which one move changes one accumulator.
pub struct Change<'a> {
    pub placed: &'a [Block],
    pub lifted: &'a [Block],
    pub captured: Option<&'a [Block]>,
}

impl Change<'_> {
    /// Reads the parent and writes the child in one pass.
    #[inline(always)]
    pub fn apply(&self, parent: &[Block], child: &mut [Block]) {
        let blocks = child.iter_mut().zip(parent).zip(self.placed).zip(self.lifted);
        if let Some(captured) = self.captured {
            for ((((child, &parent), &placed), &lifted), &captured) in blocks.zip(captured) {
                *child = parent + placed - lifted - captured;
            }
        } else {
            for (((child, &parent), &placed), &lifted) in blocks {
                *child = parent + placed - lifted;
            }
        }
    }
}

/// As many weights as a [`Block`] has, in half the room.
pub type NarrowBlock = [i8; LANES];

/// Rows of narrow weights to add to some sums, and rows to take out of them.
#[derive(Clone, Copy)]
pub struct NarrowChange<'a> {
    /// Each row is as long as the sums.
    pub weights: &'a [NarrowBlock],
    pub added: &'a [u16],
    pub removed: &'a [u16],
}

impl NarrowChange<'_> {
    /// The `N` blocks from `start` on, in a row of `length`.
    #[inline(always)]
    fn tile<const N: usize>(&self, row: u16, start: usize, length: usize) -> &[NarrowBlock] {
        // In 32 bits the compiler sees that nothing overflows, and tests only one bound.
        let first = (u32::from(row) * length as u32 + start as u32) as usize;
        &self.weights[first..first + N]
    }
}

/// An instruction set that this CPU is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Path);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Path {
    Plain,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl Simd {
    /// Portable code, which any CPU runs.
    pub const PLAIN: Self = Self(Path::Plain);

    /// The fastest path for this CPU.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if avx2::is_detected() {
            return Self(if avx512::is_detected() { Path::Avx512 } else { Path::Avx2 });
        }
        #[cfg(target_arch = "aarch64")]
        if std::arch::is_aarch64_feature_detected!("neon") {
            return Self(Path::Neon);
        }
        #[cfg(target_feature = "simd128")]
        return Self(Path::Simd128);
        #[cfg(not(target_feature = "simd128"))]
        Self::PLAIN
    }

    /// Every path that this CPU runs, some of them twice.
    #[cfg(test)]
    pub(super) fn all() -> [Self; 3] {
        [Self::PLAIN, Self::detect().run(|simd| simd), Self::detect()]
    }

    /// Calls `work`, which should be inlined so that it is compiled for this instruction set.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce(Self) -> R) -> R {
        match self.0 {
            // SAFETY: only `detect` makes these paths, after finding AVX2.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 | Path::Avx512 => unsafe { avx2::run(work) },
            _ => plain::run(self, work),
        }
    }

    /// The same for work on whole rows of the net. Nothing else gains from AVX-512.
    #[inline(always)]
    pub(super) fn run_on_rows<R>(self, work: impl FnOnce(Self) -> R) -> R {
        match self.0 {
            // SAFETY: only `detect` makes this path, after finding AVX-512.
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => unsafe { avx512::run(work) },
            _ => self.run(work),
        }
    }

    #[inline(always)]
    pub(super) fn apply_narrow(self, change: NarrowChange, sums: &mut [Block]) {
        match self.0 {
            // SAFETY: only `detect` makes this path, after finding AVX2.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => unsafe { avx2::apply_narrow(change, sums) },
            // SAFETY: only `detect` makes this path, after finding AVX-512.
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => unsafe { avx512::apply_narrow(change, sums) },
            #[cfg(target_feature = "simd128")]
            Path::Simd128 => simd128::apply_narrow(change, sums),
            _ => plain::apply_narrow(change, sums),
        }
    }

    /// Appends each of `rows` that is neither 0 nor the same as its like in `others`.
    #[inline(always)]
    pub(super) fn list_differing(self, list: &mut RowList, rows: RowGroup, others: RowGroup) {
        match self.0 {
            // SAFETY: only `detect` makes these paths, after finding AVX2.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 | Path::Avx512 => unsafe { avx2::list_differing(list, rows, others) },
            #[cfg(target_feature = "simd128")]
            Path::Simd128 => simd128::list_differing(list, rows, others),
            _ => plain::list_differing(list, rows, others),
        }
    }

    /// Over both perspectives, the sum of each clipped accumulator squared times its weight.
    #[inline(always)]
    pub(super) fn weighted_squares(
        self,
        perspectives: [&[Block]; 2],
        weights: [&[Block]; 2],
    ) -> i32 {
        match self.0 {
            Path::Plain => plain::weighted_squares(perspectives, weights),
            // SAFETY: only `detect` makes this path, after finding AVX2.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => unsafe { avx2::weighted_squares(perspectives, weights) },
            // SAFETY: only `detect` makes this path, after finding AVX-512.
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => unsafe { avx512::weighted_squares(perspectives, weights) },
            // SAFETY: only `detect` makes this path, after finding NEON.
            #[cfg(target_arch = "aarch64")]
            Path::Neon => unsafe { neon::weighted_squares(perspectives, weights) },
            #[cfg(target_feature = "simd128")]
            Path::Simd128 => simd128::weighted_squares(perspectives, weights),
        }
    }

    /// The sum of the products of two rows' numbers.
    #[inline(always)]
    pub(super) fn product<const N: usize>(self, first: [Block; N], second: [Block; N]) -> i32 {
        match self.0 {
            // SAFETY: only `detect` makes these paths, after finding AVX2.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 | Path::Avx512 => unsafe { avx2::product(first, second) },
            #[cfg(target_feature = "simd128")]
            Path::Simd128 => simd128::product(first, second),
            _ => plain::product(first, second),
        }
    }
}

/// Runs a closure through [`Simd::run`], as one function however many places it is inlined into.
/// The search's hot code hardly fits the instruction cache, so copies cost more than calls.
macro_rules! compiled_once {
    ($simd:expr, $work:expr) => {
        $simd.run(
            #[inline(always)]
            $work,
        )
    };
}
pub(crate) use compiled_once;

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{:?}", self.0).to_ascii_lowercase())
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn every_path_gives_the_sum_by_its_definition() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut row = |length: usize, limit: i16| -> Vec<Block> {
            (0..length)
                .map(|_| Block(std::array::from_fn(|_| rng.random_range(-limit..=limit))))
                .collect()
        };
        for (length, limit) in [(1, 300), (3, 300), (8, 300), (4, i16::MAX)] {
            let perspectives = [row(length, limit), row(length, limit)];
            let weights = [row(length, 128), row(length, 128)];
            let numbers = |rows: &[Vec<Block>]| {
                rows.concat().into_iter().flat_map(|block| block.0).map(i32::from)
            };
            let terms = numbers(&perspectives).zip(numbers(&weights));
            let expected: i32 = terms.map(|(sum, weight)| sum.clamp(0, 255).pow(2) * weight).sum();
            for simd in Simd::all() {
                let sum = simd.weighted_squares(
                    [&perspectives[0], &perspectives[1]],
                    [&weights[0], &weights[1]],
                );
                assert_eq!(sum, expected, "{simd}");
            }
        }
    }
}
