//! The lenient rules: a side loses when too many of its last moves were checks, or chases.

use super::conduct::{Class, Conduct, Excuse, Means, Threat};
use super::cycle::CyclePly;
use super::history::{HistoryEntry, LenientState};
use super::{Outcome, Reason, Rules, chase};
use crate::board::{Bitboard, Move, Position};

/// The count that a side may not reach.
#[derive(Clone, Copy)]
pub(super) struct LenientLimit {
    window: usize,
    threshold: usize,
}

impl LenientLimit {
    pub fn of(rules: Rules) -> Self {
        let window = rules.lenient_window.clamp(1, Rules::MAX_LENIENT_WINDOW).into();
        Self { window, threshold: rules.lenient_threshold.max(1).into() }
    }

    /// The ply before the first move of the window that ends at `ply`, if there are enough moves.
    pub fn window_start(self, ply: usize) -> Option<usize> {
        (ply + 1).checked_sub(2 * self.window)
    }

    /// Whether enough moves of the window that ends at `ply` offend. The oldest are asked about
    /// first: their answers are shared by the most lines of a search, and usually settle it.
    fn is_reached(self, ply: usize, mut offends: impl FnMut(usize) -> bool) -> bool {
        let (Some(start), Some(allowed)) =
            (self.window_start(ply), self.window.checked_sub(self.threshold))
        else {
            return false;
        };
        let mut harmless = (start + 1..=ply).step_by(2).filter(|&ply| !offends(ply));
        harmless.nth(allowed).is_none()
    }

    /// Marks the move that has just been added to `entries`.
    pub fn judge_last(self, entries: &mut [HistoryEntry]) {
        let last = entries.len() - 1;
        entries[last].lenient = LenientState::default();
        entries[last].lenient.forfeit =
            if self.is_reached(last, |ply| entries[ply].position.in_check()) {
                Some(Reason::PerpetualCheck)
            } else {
                let is_reached = self.is_reached(last, |ply| {
                    let chases = chases(entries, ply);
                    entries[ply].lenient.chases = Some(chases);
                    chases
                });
                is_reached.then_some(Reason::PerpetualChase)
            };
    }

    /// The first forfeit, and its ply, if both sides kept up the moves since ply `start` for ever.
    pub fn project(self, entries: &[HistoryEntry], start: usize) -> Option<(usize, Outcome)> {
        let last = entries.len() - 1;
        let played = |ply: usize| {
            if ply <= last { ply } else { start + 1 + (ply - start - 1) % (last - start) }
        };
        let mut known = vec![None; last + 1 - start.min(self.window_start(last).unwrap_or(0))];
        // Once the window lies within the cycle and has gone round it, nothing new can happen.
        (last + 1..=last + 2 * self.window + (last - start)).find_map(|end| {
            let mut chased =
                |ply: usize| *known[last - ply].get_or_insert_with(|| chases(entries, ply));
            let reason = if self.is_reached(end, |ply| entries[played(ply)].position.in_check()) {
                Reason::PerpetualCheck
            } else if self.is_reached(end, |ply| chased(played(ply))) {
                Reason::PerpetualChase
            } else {
                return None;
            };
            Some((end, Outcome::loss(!entries[played(end)].position.turn(), reason)))
        })
    }
}

fn chases(entries: &[HistoryEntry], ply: usize) -> bool {
    entries[ply].lenient.chases.unwrap_or_else(|| {
        CyclePly::between(&entries[ply - 1], &entries[ply])
            .is_some_and(|step| new_threats(step).next().is_some())
    })
}

fn new_threats(CyclePly { before, mv, after }: CyclePly) -> impl Iterator<Item = Move> {
    let is_quiet = !after.in_check() && !before.is_capture(mv);
    let own = before.side(before.turn());
    let was_threatened = move |victim| {
        let attackers = before.attackers(victim, before.occupied()) & own;
        attackers
            .map(|attacker| Move::new(attacker, victim))
            .any(|capture| is_threat(before, capture))
    };
    let attackers = if is_quiet { after.side(before.turn()) } else { Bitboard::EMPTY };
    chase::captures(after, attackers)
        .filter(move |&capture| is_threat(after, capture) && !was_threatened(capture.to()))
}

fn is_threat(position: &Position, capture: Move) -> bool {
    chase::exposes_nothing_new(position, capture) && !chase::can_recapture(position, capture)
}

pub(super) fn conduct(step: CyclePly) -> Conduct {
    Conduct::check(step.after).unwrap_or_else(|| {
        let threats = new_threats(step).map(|capture| Threat::direct(capture, Means::Unprotected));
        Conduct::new(Class::Chase, threats.collect())
    })
}

/// Why `capture`, which the idle move of `step` leaves possible, is no chase.
pub(super) fn excuse(step: CyclePly, capture: Move) -> Excuse {
    if !is_threat(step.after, capture) {
        Excuse::Protected
    } else if step.before.is_capture(step.mv) {
        Excuse::Capture
    } else {
        Excuse::Standing
    }
}
