//! The transposition table. An entry is one atomic word, so threads share it without locks or torn
//! reads. The net's scores of a bucket's positions share one more word. Two threads that write a bucket
//! at once may leave a wrong one there, which does no more harm than a collision.

mod view;

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64};

use thiserror::Error;

pub use self::view::{Probed, TtView};
use super::params::{TT_AGING, TT_REPLACEMENT_SLACK};
use super::score::Value;
use super::{Bound, score};
use crate::board::Move;
use crate::rules::Game;
use crate::sys;
use crate::sys::{HelperThreads, MEBIBYTE};

const WAYS: usize = 3;
const EVAL_BITS: usize = 16;
const NO_EVAL: i16 = i16::MIN;
const HUGE_PAGE: usize = 2 * MEBIBYTE;

/// The entries, and then their evaluations.
type Bucket = [AtomicU64; WAYS + 1];

/// A run of bits in an entry.
#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    width: u32,
}

const VALUE: Field = Field { shift: 0, width: 16 };
const MOVE: Field = VALUE.followed_by(Move::BITS);
const DEPTH: Field = MOVE.followed_by(7);
const BOUND: Field = DEPTH.followed_by(2);
const TT_PV: Field = BOUND.followed_by(1);
const AGE: Field = TT_PV.followed_by(5);
const TAG: Field = AGE.followed_by(u64::BITS - AGE.shift - AGE.width);

impl Field {
    const fn followed_by(self, width: u32) -> Self {
        Self { shift: self.shift + self.width, width }
    }

    const fn max(self) -> u64 {
        (1 << self.width) - 1
    }

    const fn mask(self) -> u64 {
        self.max() << self.shift
    }

    const fn get(self, word: u64) -> u64 {
        (word >> self.shift) & self.max()
    }

    const fn put(self, value: u64) -> u64 {
        (value & self.max()) << self.shift
    }
}

/// Any number with many bits set would do.
const REPEATED: u64 = 0xA5C3_96E1_5B7D_2F49;

/// A position that has stood before has a key of its own, since the rules may end the game there.
#[inline(always)]
pub fn key_of(game: &Game) -> u64 {
    game.position().key() ^ if game.is_repeated() { REPEATED } else { 0 }
}

/// What is known of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// Another position with the same tag may have stored it, so it need not be legal.
    pub best: Option<Move>,
    /// None if there is no score to go by.
    pub bound: Option<Bound>,
    pub value: Value,
    pub depth: i32,
    /// Whether the position has been on a principal variation.
    pub tt_pv: bool,
    /// The net's own score.
    pub eval: Option<Value>,
}

impl Entry {
    #[inline(always)]
    fn pack(self) -> u64 {
        VALUE.put(self.value as u64)
            | MOVE.put(self.best.map_or(0, Move::to_bits).into())
            | DEPTH.put((self.depth as u64).min(DEPTH.max()))
            | BOUND.put(self.bound.map_or(BOUND.max(), |bound| bound as u64))
            | TT_PV.put(self.tt_pv.into())
    }

    #[inline(always)]
    fn unpack(word: u64, eval: i16) -> Self {
        const BOUNDS: [Option<Bound>; 4] =
            [Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact), None];
        Self {
            best: Move::from_bits(MOVE.get(word) as u16),
            bound: BOUNDS[BOUND.get(word) as usize],
            value: (VALUE.get(word) as i16).into(),
            depth: DEPTH.get(word) as i32,
            tt_pv: TT_PV.get(word) != 0,
            eval: (eval != NO_EVAL).then_some(eval.into()),
        }
    }

    /// Whether the true score is known to lie on the same side of `threshold` as the stored one.
    #[inline(always)]
    pub fn decides(&self, threshold: Value) -> bool {
        let needed = if self.value >= threshold { Bound::Lower } else { Bound::Upper };
        self.bound == Some(needed) || self.bound == Some(Bound::Exact)
    }

    /// The stored score where it is known to be nearer the truth than `eval`, and else `eval`.
    #[inline(always)]
    pub fn refine(&self, eval: Value) -> Value {
        if self.decides(eval) && !score::is_decisive(self.value) { self.value } else { eval }
    }
}

/// The memory for a hash table of this many mebibytes is not to be had.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("there is not enough memory for a hash table of {0} MiB")]
pub struct HashError(pub(crate) usize);

pub struct TranspositionTable {
    words: Box<[AtomicU64]>,
    /// The part of `words` that is used, which starts on a huge page.
    aligned: Range<usize>,
    age: AtomicU8,
    used: AtomicBool,
}

impl TranspositionTable {
    /// The system zeroes the pages as they are first touched, so a new table costs no time.
    pub fn new(mebibytes: usize) -> Result<Self, HashError> {
        let word = size_of::<AtomicU64>();
        let length = mebibytes.max(1).checked_mul(MEBIBYTE / word).ok_or(HashError(mebibytes))?;
        let words =
            bytemuck::try_zeroed_slice_box::<AtomicU64>(length.saturating_add(HUGE_PAGE / word))
                .map_err(|()| HashError(mebibytes))?;
        let start = words.as_ptr().addr().wrapping_neg() % HUGE_PAGE / word;
        let aligned = start..start + length;
        sys::advise_huge_pages(&words[aligned.clone()]);
        Ok(Self { words, aligned, age: AtomicU8::new(0), used: AtomicBool::new(false) })
    }

    /// Writes to every page, so that no search has to wait for the system to provide one.
    pub fn touch(&self, helpers: &HelperThreads) {
        const PAGE: usize = 4096;
        self.share_out(helpers, |words| {
            let words = words.iter().step_by(PAGE / size_of::<AtomicU64>());
            words.for_each(|word| word.store(std::hint::black_box(word.load(Relaxed)), Relaxed));
        });
    }

    pub fn clear(&self, helpers: &HelperThreads) {
        if self.used.swap(false, Relaxed) {
            self.share_out(helpers, |words| words.iter().for_each(|word| word.store(0, Relaxed)));
        }
        self.age.store(0, Relaxed);
    }

    /// Has each thread do `work` on a part of the table.
    fn share_out(&self, helpers: &HelperThreads, work: impl Fn(&[AtomicU64]) + Sync) {
        let words = &self.words[self.aligned.clone()];
        let (own, rest) = words.split_at(words.len().div_ceil(1 + helpers.count()));
        helpers.run(rest.chunks(own.len()), &work, || work(own));
    }

    /// Makes what is stored so far older than what the coming search stores.
    pub fn begin_search(&self) -> TtAccess<'_> {
        self.used.store(true, Relaxed);
        self.age.fetch_add(1, Relaxed);
        self.access()
    }

    pub fn access(&self) -> TtAccess<'_> {
        let age = u64::from(self.age.load(Relaxed)) & AGE.max();
        TtAccess { buckets: self.words[self.aligned.clone()].as_chunks().0, age }
    }
}

/// The table as one search uses it.
#[derive(Clone, Copy)]
pub struct TtAccess<'a> {
    buckets: &'a [Bucket],
    age: u64,
}

impl TtAccess<'_> {
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        sys::prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let (bucket, mut found) = (self.bucket(key), (0, 0));
        for (way, slot) in bucket[..WAYS].iter().enumerate() {
            let word = slot.load(Relaxed);
            let is_match = TAG.get(word) == key & TAG.max();
            found = std::hint::select_unpredictable(is_match, (word, way), found);
        }
        let (word, way) = found;
        let eval = bucket[WAYS].load(Relaxed) >> (way * EVAL_BITS);
        (word != 0).then(|| Entry::unpack(word, eval as i16))
    }

    /// Takes the position's own slot if it has one, and otherwise the one of least worth.
    #[inline(always)]
    pub fn store(&self, key: u64, entry: Entry) {
        let bucket = self.bucket(key);
        let is_same_position = |word| TAG.get(word) == key & TAG.max() && word != 0;
        let rank = |way: usize| {
            let word = bucket[way].load(Relaxed);
            let worth =
                std::hint::select_unpredictable(is_same_position(word), 0, self.worth(word));
            worth * bucket.len() + way
        };
        let way = (0..WAYS).map(rank).fold(usize::MAX, usize::min) % bucket.len();
        let (slot, evals) = (&bucket[way], &bucket[WAYS]);
        let eval_field = Field { shift: (way * EVAL_BITS) as u32, width: EVAL_BITS as u32 };
        let eval = eval_field.put(entry.eval.unwrap_or(NO_EVAL.into()) as u64);
        evals.store(evals.load(Relaxed) & !eval_field.mask() | eval, Relaxed);

        let old = slot.load(Relaxed);
        let mut word = entry.pack() | AGE.put(self.age) | TAG.put(key);
        if is_same_position(old) {
            let keeps_old_entry = AGE.get(old) == self.age
                && entry.depth + TT_REPLACEMENT_SLACK < DEPTH.get(old) as i32;
            if entry.bound.is_none() || keeps_old_entry && entry.bound != Some(Bound::Exact) {
                word = old & !MOVE.mask() | word & MOVE.mask();
            }
            if entry.best.is_none() {
                word |= old & MOVE.mask();
            }
        }
        slot.store(word, Relaxed);
    }

    /// The thousandths of the table that this search has written, from a sample.
    pub fn fullness(&self) -> u32 {
        const SAMPLE: usize = 1000;
        let slots = self.buckets.iter().flat_map(|bucket| &bucket[..WAYS]);
        let sample = slots.take(SAMPLE).map(|slot| slot.load(Relaxed));
        sample.filter(|&word| word != 0 && AGE.get(word) == self.age).count() as u32
    }

    /// How much an entry deserves its place: more than 0, and least if it is empty.
    #[inline(always)]
    fn worth(&self, word: u64) -> usize {
        const EMPTY: u64 = 1;
        let recency = AGE.max() - (self.age.wrapping_sub(AGE.get(word)) & AGE.max());
        let worth = EMPTY + 1 + DEPTH.get(word) + recency * TT_AGING as u64;
        std::hint::select_unpredictable(word == 0, EMPTY, worth) as usize
    }

    /// The high bits of the key choose the bucket, and the low bits are the tag.
    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> u64::BITS) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(depth: i32, bound: Option<Bound>, best: Option<&str>) -> Entry {
        Entry {
            best: best.map(|text| text.parse().unwrap()),
            bound,
            value: -29_990,
            depth,
            tt_pv: true,
            eval: (depth < 9).then_some(-5 - depth),
        }
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let tt = TranspositionTable::new(1).unwrap();
        let access = tt.begin_search();
        let stored = [(1, 9), (2, 3), (3, 127), (4, 0)].map(|(key, depth)| {
            access.store(key, entry(depth, Some(Bound::Lower), Some("i9i8")));
            (key != 2).then_some(entry(depth, Some(Bound::Lower), Some("i9i8")))
        });
        assert_eq!([1, 2, 3, 4].map(|key| access.probe(key)), stored);
    }

    #[test]
    fn any_number_of_threads_clear_the_whole_table() {
        let tt = TranspositionTable::new(1).unwrap();
        for helpers in [0, 2, 6] {
            tt.begin_search();
            tt.words[tt.aligned.clone()].iter().for_each(|word| word.store(1, Relaxed));
            tt.clear(&HelperThreads::new(helpers));
            assert!(tt.words.iter().all(|word| word.load(Relaxed) == 0));
        }
    }

    #[test]
    fn a_poorer_entry_keeps_what_it_lacks() {
        let tt = TranspositionTable::new(1).unwrap();
        let access = tt.begin_search();
        access.store(7, entry(10, Some(Bound::Lower), Some("a0a1")));
        access.store(7, entry(11, Some(Bound::Upper), None));
        assert_eq!(access.probe(7), Some(entry(11, Some(Bound::Upper), Some("a0a1"))));
        access.store(7, entry(12, None, Some("b0c2")));
        assert_eq!(access.probe(7), Some(entry(11, Some(Bound::Upper), Some("b0c2"))));
    }

    #[test]
    fn an_impossible_size_is_an_error() {
        assert!(
            TranspositionTable::new(usize::MAX).is_err()
                && TranspositionTable::new(1 << 40).is_err()
        );
    }
}
