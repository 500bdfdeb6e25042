//! The lengths of mates, and what can be known about them.

/// The moves that the attacker has yet to make, whoever's turn it is.
pub type Length = u8;

/// The length of a mate that does not exist.
pub const NEVER: Length = Length::MAX;

/// The moves that the attacker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Every move gives check (连将杀).
    Checks,
    /// Any legal move.
    All,
}

impl Scope {
    #[inline]
    pub(super) fn index(self) -> usize {
        self as usize
    }
}

/// The proved answer to whether there is a mate within some length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MateBound {
    /// Yes, and it takes no more than this.
    Mate(Length),
    /// No: any mate takes at least this.
    AtLeast(Length),
}

impl MateBound {
    #[inline]
    pub fn is_mate(self) -> bool {
        matches!(self, Self::Mate(_))
    }

    #[inline]
    pub fn mate(self) -> Option<Length> {
        if let Self::Mate(length) = self { Some(length) } else { None }
    }
}

/// The range in which the length of the shortest mate lies.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub least: Length,
    pub most: Length,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { least: 0, most: NEVER }
    }
}

impl Bounds {
    #[inline]
    pub fn has_mate(self) -> bool {
        self.most != NEVER
    }

    #[inline]
    pub fn bound(self, left: Length) -> Option<MateBound> {
        if self.most <= left {
            Some(MateBound::Mate(self.most))
        } else {
            (self.least > left).then_some(MateBound::AtLeast(self.least))
        }
    }

    #[inline]
    pub fn learn(&mut self, bound: MateBound) {
        match bound {
            MateBound::Mate(length) => self.most = self.most.min(length),
            MateBound::AtLeast(length) => self.least = self.least.max(length),
        }
    }
}
