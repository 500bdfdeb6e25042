//! The kernels for x86-64 with AVX2.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::row_list::SHUFFLES;
use super::{Block, NarrowChange, Path, RowGroup, RowList, Simd};
use crate::nnue::HIDDEN_ONE;

/// CPUs with AVX2 have the instructions for bits too, unless a virtual machine hides them.
pub fn is_detected() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn run<R>(work: impl FnOnce(Simd) -> R) -> R {
    work(Simd(Path::Avx2))
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn apply_narrow(change: NarrowChange, sums: &mut [Block]) {
    /// So many blocks fill half of the registers.
    const TILE: usize = 4;
    let length = sums.len();
    let (tiles, rest) = sums.as_chunks_mut::<TILE>();
    for (index, tile) in tiles.iter_mut().enumerate() {
        apply_to_tile(change, tile, index * TILE, length);
    }
    for (start, block) in (length - rest.len()..).zip(rest) {
        apply_to_tile(change, std::array::from_mut(block), start, length);
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn apply_to_tile<const N: usize>(
    change: NarrowChange,
    tile: &mut [Block; N],
    start: usize,
    length: usize,
) {
    let mut sums = [[_mm256_setzero_si256(); 2]; N];
    for block in 0..N {
        sums[block] = cast(tile[block]);
    }
    macro_rules! apply {
        ($rows:expr, $operation:ident) => {
            for &row in $rows {
                let weights = change.tile::<N>(row, start, length);
                for block in 0..N {
                    let [low, high]: [__m128i; 2] = cast(weights[block]);
                    sums[block][0] = $operation(sums[block][0], _mm256_cvtepi8_epi16(low));
                    sums[block][1] = $operation(sums[block][1], _mm256_cvtepi8_epi16(high));
                }
            }
        };
    }
    apply!(change.added, _mm256_add_epi16);
    apply!(change.removed, _mm256_sub_epi16);
    for block in 0..N {
        tile[block] = cast(sums[block]);
    }
}

#[inline]
#[target_feature(enable = "avx2,popcnt")]
pub fn list_differing(list: &mut RowList, rows: RowGroup, others: RowGroup) {
    let (rows, zero) = (cast(rows), _mm_setzero_si128());
    let unwanted = _mm_or_si128(_mm_cmpeq_epi16(rows, cast(others)), _mm_cmpeq_epi16(rows, zero));
    let wanted = !_mm_movemask_epi8(_mm_packs_epi16(unwanted, unwanted)) as u8;
    let packed = _mm_shuffle_epi8(rows, cast(SHUFFLES[usize::from(wanted)]));
    list.append(cast::<_, RowGroup>(packed), wanted.count_ones() as u8);
}

/// Multiplies by the weight before squaring, so that the first product still fits 16 bits.
#[inline]
#[target_feature(enable = "avx2")]
pub fn weighted_squares(perspectives: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE));
    let weigh = |sums: Block, weights: Block| {
        let (sums, weights): ([__m256i; 2], [__m256i; 2]) = (cast(sums), cast(weights));
        let half = |index: usize| {
            let clipped = _mm256_min_epi16(_mm256_max_epi16(sums[index], zero), one);
            _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weights[index]), clipped)
        };
        _mm256_add_epi32(half(0), half(1))
    };

    let mut totals = zero;
    let (own, other) =
        (perspectives[0].iter().zip(weights[0]), perspectives[1].iter().zip(weights[1]));
    for ((&own, &own_weights), (&other, &other_weights)) in own.zip(other) {
        let both = _mm256_add_epi32(weigh(own, own_weights), weigh(other, other_weights));
        totals = _mm256_add_epi32(totals, both);
    }
    cast::<_, [i32; 8]>(totals).into_iter().fold(0, i32::wrapping_add)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn product<const N: usize>(first: [Block; N], second: [Block; N]) -> i32 {
    let mut totals = _mm256_setzero_si256();
    for (first, second) in first.into_iter().zip(second) {
        let (first, second): ([__m256i; 2], [__m256i; 2]) = (cast(first), cast(second));
        totals = _mm256_add_epi32(totals, _mm256_madd_epi16(first[0], second[0]));
        totals = _mm256_add_epi32(totals, _mm256_madd_epi16(first[1], second[1]));
    }
    cast::<_, [i32; 8]>(totals).into_iter().fold(0, i32::wrapping_add)
}
