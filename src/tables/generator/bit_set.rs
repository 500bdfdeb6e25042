//! A set of entries that many threads fill at once.

use std::sync::atomic::{AtomicUsize, Ordering};

use bitvec::prelude::*;
use rayon::prelude::*;

const WORD_BITS: usize = usize::BITS as usize;
/// So many words make a job worth handing to another thread.
const WORDS_PER_JOB: usize = 512;

pub struct BitSet(BitBox<AtomicUsize, Lsb0>);

impl BitSet {
    pub fn new(entries: usize) -> Self {
        Self(BitVec::repeat(false, entries.next_multiple_of(WORD_BITS)).into_boxed_bitslice())
    }

    #[inline]
    pub fn contains(&self, entry: usize) -> bool {
        self.0[entry]
    }

    #[inline]
    pub fn set(&self, entry: usize, is_in: bool) {
        // Reading first spares most of the locked writes.
        if self.0[entry] != is_in {
            self.0.set_aliased(entry, is_in);
        }
    }

    /// Empties the set, and visits what it had on all threads. Tells whether it had anything.
    pub fn drain(&self, visit: impl Fn(usize) + Sync) -> bool {
        let jobs = self.0.as_raw_slice().par_chunks(WORDS_PER_JOB).enumerate();
        let drain_job = |(job, words): (usize, &[AtomicUsize])| {
            let mut had_any = false;
            for (number, word) in (job * WORDS_PER_JOB..).zip(words) {
                let mut bits = word.load(Ordering::Relaxed);
                if bits != 0 {
                    word.store(0, Ordering::Relaxed);
                    had_any = true;
                }
                while bits != 0 {
                    visit(number * WORD_BITS + bits.trailing_zeros() as usize);
                    bits &= bits - 1;
                }
            }
            had_any
        };
        jobs.map(drain_job).reduce(|| false, |one, other| one || other)
    }
}
