//! Remembers the weights of moves.
//!
//! A weight depends on nothing but the position and the move, so the copies of a game that
//! search threads hold can share one table, and what it holds never changes a verdict.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use once_cell::sync::OnceCell;

use super::Weight;
use crate::rules::cycle::Step;

const SLOTS: usize = 1 << 16;
/// A slot holds a key with its low bits, which chose the slot, replaced by the weight.
const WEIGHT_MASK: u64 = 0b111;

#[derive(Clone, Default)]
pub(in crate::rules) struct Cache(Arc<OnceCell<Box<[AtomicU64]>>>);

impl Cache {
    pub(super) fn get(&self, step: Step) -> Option<Weight> {
        let key = key(step);
        let stored = self.0.get()?[key as usize % SLOTS].load(Ordering::Relaxed);
        let weight = Weight::ALL.get((stored & WEIGHT_MASK) as usize).copied();
        weight.filter(|_| (stored ^ key) & !WEIGHT_MASK == 0)
    }

    pub(super) fn put(&self, step: Step, weight: Weight) {
        let key = key(step);
        let slots = self.0.get_or_init(|| bytemuck::zeroed_slice_box(SLOTS));
        slots[key as usize % SLOTS].store(key & !WEIGHT_MASK | weight as u64, Ordering::Relaxed);
    }
}

/// The rotation keeps a move apart from its reverse, and from the same move elsewhere.
fn key(step: Step) -> u64 {
    step.before.key() ^ step.after.key().rotate_left(1)
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memo").finish_non_exhaustive()
    }
}
