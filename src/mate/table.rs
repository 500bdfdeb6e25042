//! What is known about positions. Keys are kept whole, since a false match would be a false proof.

use super::dfpn::StoredNumbers;
use super::length::{Bounds, Length, MateBound, Scope};
use crate::board::Move;
use crate::search::HashError;
use crate::sys;
use crate::sys::MEBIBYTE;

const WAYS: usize = 4;
/// The table starts this small and doubles as it fills, so an easy problem stays in the cache.
const FIRST_BUCKETS: usize = 1 << 9;
/// A proof is needed again for the line, so it counts as this many doublings of its cost.
const PROOF_WORTH: u8 = 4;

#[derive(Clone, Copy, Default)]
pub struct Entry {
    bounds: [Bounds; 2],
    /// The move that last mated, or last held out.
    pub best: Option<Move>,
    /// The logarithm of the most nodes that one visit took.
    cost: u8,
    /// Whether the proof-number search has come to the quiet moves here.
    pub is_widened: bool,
    pub stored_numbers: [StoredNumbers; 2],
}

impl Entry {
    #[inline]
    pub fn bounds(&self, scope: Scope) -> Bounds {
        self.bounds[scope.index()]
    }

    /// The answer to whether there is a mate within `left` moves, if it is known.
    #[inline]
    pub fn bound(&self, scope: Scope, left: Length) -> Option<MateBound> {
        self.bounds(scope).bound(left)
    }

    /// A mate by checks is a mate, and where there is no mate there is none by checks.
    #[inline]
    pub fn learn(&mut self, scope: Scope, bound: MateBound) {
        self.bounds[scope.index()].learn(bound);
        let implied = if bound.is_mate() { Scope::All } else { Scope::Checks };
        self.bounds[implied.index()].learn(bound);
    }

    fn worth(&self) -> u8 {
        self.cost + if self.bounds(Scope::All).has_mate() { PROOF_WORTH } else { 0 }
    }
}

/// A key of zero marks a free place.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Bucket {
    keys: [u64; WAYS],
    entries: [Entry; WAYS],
}

pub struct ProofTable {
    /// A power of two of them. All the room that they may need is reserved at the start.
    buckets: Vec<Bucket>,
    most_buckets: usize,
    filled: usize,
}

impl ProofTable {
    pub fn new(mebibytes: usize) -> Result<Self, HashError> {
        let bytes = mebibytes.max(1).checked_mul(MEBIBYTE).ok_or(HashError(mebibytes))?;
        let most_buckets = 1 << (bytes / size_of::<Bucket>()).ilog2();
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(most_buckets).map_err(|_| HashError(mebibytes))?;
        sys::advise_huge_pages(buckets.spare_capacity_mut());
        let mut table = Self { buckets, most_buckets, filled: 0 };
        table.clear();
        Ok(table)
    }

    /// A table that forgets nearly everything.
    #[cfg(test)]
    pub fn tiny() -> Self {
        Self { most_buckets: 16, ..Self::new(1).unwrap() }
    }

    /// Loses a quarter of the entries, however dear.
    #[cfg(test)]
    pub fn thin_out(&mut self) {
        self.buckets.iter_mut().step_by(4).for_each(|bucket| *bucket = Bucket::default());
    }

    pub fn clear(&mut self) {
        self.buckets.clear();
        self.buckets.resize(FIRST_BUCKETS.min(self.most_buckets), Bucket::default());
        self.filled = 0;
    }

    /// In thousandths of the size that it may grow to.
    pub fn fullness(&self) -> u32 {
        (self.filled as u64 * 1000 / (self.most_buckets * WAYS) as u64) as u32
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        sys::prefetch(&self.buckets[self.index(key)]);
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<&Entry> {
        let bucket = &self.buckets[self.index(key)];
        bucket.keys.iter().position(|&stored| stored == key).map(|way| &bucket.entries[way])
    }

    /// The entry to write to after spending `nodes` on a position. A new one displaces the cheapest.
    #[inline]
    pub fn entry(&mut self, key: u64, nodes: u64) -> &mut Entry {
        if self.filled > self.buckets.len() * WAYS / 2 && self.buckets.len() < self.most_buckets {
            self.double();
        }
        let index = self.index(key);
        let bucket = &mut self.buckets[index];
        let way = bucket.keys.iter().position(|&stored| stored == key).unwrap_or_else(|| {
            let free = bucket.keys.iter().position(|&stored| stored == 0);
            self.filled += usize::from(free.is_some());
            let cheapest = || (0..WAYS).min_by_key(|&way| bucket.entries[way].worth());
            let way = free.or_else(cheapest).unwrap_or_default();
            (bucket.keys[way], bucket.entries[way]) = (key, Entry::default());
            way
        });
        let entry = &mut bucket.entries[way];
        entry.cost = entry.cost.max((nodes + 1).ilog2() as u8);
        entry
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        key as usize & (self.buckets.len() - 1)
    }

    /// One more bit of each key now chooses between its bucket and a copy of that.
    #[cold]
    fn double(&mut self) {
        let half = self.buckets.len();
        for index in 0..half {
            let (low, mut high) = (&mut self.buckets[index], Bucket::default());
            for way in 0..WAYS {
                if low.keys[way] as usize & half != 0 {
                    high.keys[way] = std::mem::take(&mut low.keys[way]);
                    high.entries[way] = std::mem::take(&mut low.entries[way]);
                }
            }
            self.buckets.push(high);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_grows_to_its_size_and_no_further_and_keeps_what_was_dear() {
        let mut table = ProofTable::new(1).unwrap();
        let key = |number: u64| number.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32);
        for number in 1..200_000 {
            let nodes = if number < 100 { 1_000 } else { 1 };
            table.entry(key(number), nodes).learn(Scope::All, MateBound::AtLeast(number as Length));
        }
        assert_eq!(table.buckets.capacity() * size_of::<Bucket>(), MEBIBYTE);
        assert_eq!(table.fullness(), 1000);
        for number in 1..100 {
            let bounds = table.get(key(number)).unwrap().bounds(Scope::Checks);
            assert_eq!(u64::from(bounds.least), number);
        }
    }
}
