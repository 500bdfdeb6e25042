//! The count towards the draw by moves without a capture.

use super::RuleSet;
use crate::board::{Color, Position};

/// A side's checks beyond this many do not count, nor do the replies to them.
const COUNTED_CHECKS: u8 = 10;

#[derive(Clone, Copy, Debug)]
pub(super) struct LimitCount {
    pub plies: u16,
    checks: [u8; 2],
    after_excess_check: bool,
}

impl LimitCount {
    /// A FEN says nothing of checks, so their counts start at zero.
    pub fn starting_at(position: &Position) -> Self {
        Self { plies: position.plies_since_capture(), checks: [0; 2], after_excess_check: false }
    }

    /// Counts the move that led to `position`.
    #[inline]
    pub fn advance(&mut self, position: &Position, set: RuleSet) {
        if position.plies_since_capture() == 0 {
            *self = Self::starting_at(position);
            return;
        }
        let excess_check = position.in_check() && self.add_check(!position.turn(), set);
        self.plies =
            self.plies.saturating_add(u16::from(!excess_check && !self.after_excess_check));
        self.after_excess_check = excess_check;
    }

    /// Whether the check is one too many. Under the Chinese rules each side's claim is set back
    /// by its own checks alone, and the game ends when the side with more of them could claim.
    fn add_check(&mut self, color: Color, set: RuleSet) -> bool {
        let others = if set == RuleSet::Chinese { self.checks[(!color).index()] } else { 0 };
        let checks = &mut self.checks[color.index()];
        *checks = checks.saturating_add(1);
        *checks > COUNTED_CHECKS.max(others)
    }
}
