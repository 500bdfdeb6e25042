//! Remembers the severities of moves.
//!
//! A severity depends on nothing but the position and the move, so the copies of a game that
//! search threads hold can share one table, and what it holds never changes a verdict.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use once_cell::sync::OnceCell;

use crate::rules::cycle::CyclePly;

/// What is known about a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Severity {
    Idle,
    /// Whether it is joint or solo is only worked out when both sides are at fault.
    Chase,
    JointChase,
    SoloChase,
    MateThreat,
    Check,
}

impl Severity {
    const ALL: [Self; 6] =
        [Self::Idle, Self::Chase, Self::JointChase, Self::SoloChase, Self::MateThreat, Self::Check];
}

const SLOTS: usize = 1 << 16;
/// A slot holds a key with its low bits, which chose the slot, replaced by the severity.
const WEIGHT_MASK: u64 = 0b111;

#[derive(Clone, Default)]
pub(in crate::rules) struct Cache(Arc<OnceCell<Box<[AtomicU64]>>>);

impl Cache {
    pub(super) fn get(&self, step: CyclePly) -> Option<Severity> {
        let key = key(step);
        let stored = self.0.get()?[key as usize % SLOTS].load(Ordering::Relaxed);
        let severity = Severity::ALL.get((stored & WEIGHT_MASK) as usize).copied();
        severity.filter(|_| (stored ^ key) & !WEIGHT_MASK == 0)
    }

    pub(super) fn put(&self, step: CyclePly, severity: Severity) {
        let key = key(step);
        let slots = self.0.get_or_init(|| bytemuck::zeroed_slice_box(SLOTS));
        slots[key as usize % SLOTS].store(key & !WEIGHT_MASK | severity as u64, Ordering::Relaxed);
    }
}

/// The rotation keeps a move apart from its reverse, and from the same move elsewhere.
fn key(step: CyclePly) -> u64 {
    step.before.key() ^ step.after.key().rotate_left(1)
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memo").finish_non_exhaustive()
    }
}
