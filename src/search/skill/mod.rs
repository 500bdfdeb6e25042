//! The levels of play below full strength.

pub(super) mod sampling;

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use super::score::Value;

/// How well to play, from 0 to 20, which is full strength and the default.
///
/// ```
/// use chuhe::search::Skill;
///
/// assert_eq!("club".parse::<Skill>()?, Skill::new(9).unwrap());
/// assert_eq!("20".parse::<Skill>()?, Skill::FULL);
/// # Ok::<(), chuhe::search::UnknownSkill>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Skill(u8);

/// A level that has a name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NamedLevel {
    pub skill: Skill,
    pub english: &'static str,
    pub chinese: &'static str,
    traditional: &'static str,
}

/// What keeps a level weak.
#[derive(Clone, Copy, Debug)]
pub(super) struct Handicap {
    /// It starts no deeper iteration after this many nodes.
    pub soft_nodes: u64,
    /// A move that is worse by this much, in the net's units, is e times less likely.
    pub temperature: Value,
}

const fn handicap(soft_nodes: u64, temperature: Value) -> Handicap {
    Handicap { soft_nodes, temperature }
}

/// By level. `docs/levels.md` has the matches that spaced them.
const HANDICAPS: [Handicap; Skill::FULL.0 as usize] = [
    handicap(20, 125),
    handicap(26, 112),
    handicap(33, 100),
    handicap(42, 89),
    handicap(52, 81),
    handicap(65, 74),
    handicap(80, 68),
    handicap(100, 62),
    handicap(122, 57),
    handicap(150, 53),
    handicap(186, 48),
    handicap(230, 44),
    handicap(285, 41),
    handicap(350, 37),
    handicap(435, 34),
    handicap(540, 31),
    handicap(1_400, 20),
    handicap(4_000, 12),
    handicap(11_000, 7),
    handicap(32_000, 4),
];

const fn named_level(level: u8, [english, chinese, traditional]: [&'static str; 3]) -> NamedLevel {
    NamedLevel { skill: Skill(level), english, chinese, traditional }
}

impl Skill {
    /// Level 20: no handicap.
    pub const FULL: Self = Self(20);

    /// The named levels, weakest first.
    pub(crate) const NAMED: [NamedLevel; 6] = [
        named_level(0, ["beginner", "新手", "新手"]),
        named_level(3, ["novice", "入门", "入門"]),
        named_level(6, ["amateur", "业余", "業餘"]),
        named_level(9, ["club", "俱乐部", "俱樂部"]),
        named_level(12, ["expert", "高手", "高手"]),
        named_level(15, ["master", "大师", "大師"]),
    ];

    /// The skill of a level from 0 to 20.
    pub fn new(level: u8) -> Option<Self> {
        (level <= Self::FULL.0).then_some(Self(level))
    }

    /// From 0 to 20.
    pub fn level(self) -> u8 {
        self.0
    }

    /// How far into a game a level knows the built-in book.
    pub(crate) fn book_plies(self) -> usize {
        2 * (usize::from(self.0) + 1)
    }

    /// The handicap of a level so many higher, but no higher than the best that has a name.
    pub(super) fn handicap_raised_by(self, levels: u16) -> Handicap {
        let master = Self::NAMED[Self::NAMED.len() - 1].skill.0;
        let raised = (u16::from(self.0) + levels).min(self.0.max(master).into());
        HANDICAPS[usize::from(raised)]
    }
}

impl Default for Skill {
    fn default() -> Self {
        Self::FULL
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Text that is neither a level nor the name of one.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error(
    "expected a level from 0 to {}, or {}",
    Skill::FULL,
    Skill::NAMED.map(|named_level| named_level.english).join(", ")
)]
#[non_exhaustive]
pub struct UnknownSkill;

impl FromStr for Skill {
    type Err = UnknownSkill;

    /// Reads a number, or a level's name in English or Chinese.
    fn from_str(text: &str) -> Result<Self, UnknownSkill> {
        let is_meant = |named_level: &NamedLevel| {
            let names = [named_level.english, named_level.chinese, named_level.traditional];
            names.iter().any(|name| name.eq_ignore_ascii_case(text))
        };
        let named = Self::NAMED.into_iter().find(is_meant).map(|named_level| named_level.skill);
        named.or_else(|| Self::new(text.parse().ok()?)).ok_or(UnknownSkill)
    }
}
