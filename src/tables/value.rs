//! What a table says of a position.

use std::ops::Neg;

use crate::board::Color;

/// A win of so many plies to the next capture fits the usual move limit.
pub const PROVED_PLIES: u16 = 120;

/// For the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TableResult {
    /// It loses against the best play.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// It wins against any defence.
    Win,
}

impl TableResult {
    /// The name in JSON, which never changes.
    pub fn code(self) -> &'static str {
        ["loss", "draw", "win"][self as usize]
    }

    /// The side that loses, if this is the result for `mover`.
    pub fn loser(self, mover: Color) -> Option<Color> {
        [Some(mover), None, Some(!mover)][self as usize]
    }
}

impl Neg for TableResult {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// A result, and how far off it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    /// For the side to move.
    pub result: TableResult,
    /// 0, or the round of the generator that decided it. No move of the loser leads to a later one.
    pub(crate) order: u16,
    /// In order 0, to the next capture or mate. In a later order, a count that falls as the winner gets on.
    pub(crate) plies: u16,
    /// What the mover must keep up for ever, if that is why it loses.
    pub(crate) perpetual: Option<Offence>,
}

impl Value {
    pub(crate) const DRAW: Self =
        Self { result: TableResult::Draw, order: 0, plies: 0, perpetual: None };

    /// The plies to the next capture or mate. A draw has none, nor has a result that rests on the
    /// rules on repetition or on a later wait of over 60 moves.
    pub fn distance(self) -> Option<u16> {
        (self.result != TableResult::Draw && self.order == 0).then_some(self.plies)
    }

    /// Whether it holds under the usual move limit, just after a capture.
    pub(crate) fn is_proved(self) -> bool {
        self.order == 0 && self.plies <= PROVED_PLIES
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offence {
    Check,
    Chase,
}

/// A decided position as it is built and stored: the step of the generator that decided it, and who wins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Step(pub u16);

impl Step {
    pub const UNDECIDED: Self = Self(0);
    pub const ILLEGAL: Self = Self(u16::MAX);
    pub const LAST_NUMBER: u16 = u16::MAX / 2 - 2;

    pub const fn new(number: u16, wins: bool) -> Self {
        Self(2 * (number + 1) + wins as u16)
    }

    pub const fn number(self) -> u16 {
        (self.0 / 2).saturating_sub(1)
    }

    pub const fn wins(self) -> bool {
        self.0 % 2 == 1
    }
}

/// The steps of one order after the first.
#[derive(Clone, Copy)]
pub struct Round {
    pub first_step: u16,
    /// The losses before this step are those that must keep up the offence.
    pub perpetual_until: u16,
    pub offence: Offence,
}

impl Step {
    pub fn value(self, rounds: &[Round]) -> Value {
        let number = self.number();
        let order = rounds.partition_point(|round| round.first_step <= number);
        let round = rounds[..order].last();
        Value {
            result: if self.wins() { TableResult::Win } else { TableResult::Loss },
            order: order as u16,
            plies: number - round.map_or(0, |round| round.first_step),
            perpetual: round
                .filter(|round| number < round.perpetual_until)
                .map(|round| round.offence),
        }
    }
}
