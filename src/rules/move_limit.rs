//! The count towards the draw by moves without a capture.

use crate::board::Position;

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
    pub fn advance(&mut self, position: &Position) {
        if position.plies_since_capture() == 0 {
            *self = Self::starting_at(position);
            return;
        }
        let checks = &mut self.checks[(!position.turn()).index()];
        *checks = checks.saturating_add(u8::from(position.in_check()));
        let excess_check = position.in_check() && *checks > COUNTED_CHECKS;
        self.plies =
            self.plies.saturating_add(u16::from(!excess_check && !self.after_excess_check));
        self.after_excess_check = excess_check;
    }
}
