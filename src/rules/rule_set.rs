//! The choice of rules.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

/// A body of rules on repetition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleSet {
    /// For casual play: it counts checks and chases, and looks for no cycle.
    Lenient,
    /// The rules of the Asian and World Xiangqi Federations.
    #[default]
    Asian,
    /// The rules of the Chinese Xiangqi Association, 2020.
    Chinese,
}

impl RuleSet {
    /// Every rule set.
    pub const ALL: &[Self] = &[Self::Lenient, Self::Asian, Self::Chinese];

    /// The name by which options and flags choose it, in any letter case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Lenient => "Lenient",
            Self::Asian => "Asian",
            Self::Chinese => "Chinese",
        }
    }

    /// The Chinese names that choose it too, the usual one first. 规则 may follow any of them.
    pub(crate) const fn chinese_names(self) -> &'static [&'static str] {
        match self {
            Self::Lenient => &["宽松", "寬鬆"],
            Self::Asian => &["亚洲", "亞洲", "亚规", "亞規"],
            Self::Chinese => &["中国", "中國", "中规", "中規"],
        }
    }
}

/// A name that is no rule set's.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("unknown rule set; choose from {}", RuleSet::ALL.iter().map(|set| set.name()).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct UnknownRuleSet;

impl FromStr for RuleSet {
    type Err = UnknownRuleSet;

    /// Reads an English name, or a Chinese one such as 亚洲 or 中国规则.
    fn from_str(name: &str) -> Result<Self, UnknownRuleSet> {
        let short = name.trim_end_matches("规则").trim_end_matches("規則");
        let is_meant = |set: &Self| {
            set.name().eq_ignore_ascii_case(name) || set.chinese_names().contains(&short)
        };
        Self::ALL.iter().copied().find(is_meant).ok_or(UnknownRuleSet)
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Everything that a referee must be told. Start from the default and change the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// How repetition is judged.
    pub set: RuleSet,
    /// The moves by each side without a capture that draw the game; 0 for no limit.
    pub move_limit: u16,
    /// How many of a side's last moves the lenient rules look at.
    pub lenient_window: u8,
    /// How many checks, or chases, among those moves lose under the lenient rules.
    pub lenient_threshold: u8,
}

impl Rules {
    /// A longer lenient window is taken to be this long.
    pub const MAX_LENIENT_WINDOW: u8 = 32;
}

impl Default for Rules {
    fn default() -> Self {
        Self { set: RuleSet::default(), move_limit: 60, lenient_window: 12, lenient_threshold: 10 }
    }
}
