//! A finished game, as the match file stores it.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::board::Color;
use crate::rules::Outcome;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayedGame {
    /// The two games of a pair share a round, and with it an opening. Counted from 1.
    pub round: u64,
    pub red: String,
    pub black: String,
    #[serde(flatten)]
    pub ending: Termination,
    /// In UTC, as `2026-01-31T23:59:59Z`.
    pub ended: String,
    /// The start.
    pub fen: String,
    /// The opening's moves and then the engines'.
    pub moves: Vec<String>,
    /// This and the next two have an entry for each move of the engines. Scores are Red's.
    pub scores: Vec<Option<i32>>,
    pub depths: Vec<Option<u32>>,
    pub milliseconds: Vec<u64>,
}

/// A round and a [fingerprint](PlayedGame::fingerprint).
pub type GameIdentity = (u64, u64);

impl PlayedGame {
    /// Equal for games with the same players, moves and result.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.red, &self.black, &self.fen, &self.moves, self.ending.result).hash(&mut hasher);
        hasher.finish()
    }

    /// Equal for two copies of one game.
    pub fn identity(&self) -> GameIdentity {
        (self.round, self.fingerprint())
    }

    pub fn name_of(&self, color: Color) -> &str {
        match color {
            Color::Red => &self.red,
            Color::Black => &self.black,
        }
    }

    /// The engine that lost by misbehaving, and how.
    pub fn offender(&self) -> Option<(&str, Forfeit)> {
        Some((self.name_of(self.ending.result.loser()?), self.ending.fault()?))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PlayedResult {
    #[serde(rename = "1-0")]
    RedWins,
    #[serde(rename = "0-1")]
    BlackWins,
    #[serde(rename = "1/2-1/2")]
    Draw,
}

impl PlayedResult {
    pub fn loser(self) -> Option<Color> {
        match self {
            Self::RedWins => Some(Color::Black),
            Self::BlackWins => Some(Color::Red),
            Self::Draw => None,
        }
    }

    /// 2 for a win, 1 for a draw.
    pub fn half_points(self, color: Color) -> usize {
        self.loser().map_or(1, |loser| if loser == color { 0 } else { 2 })
    }
}

/// The ways to lose that get an engine restarted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    Time,
    IllegalMove,
    Crash,
    Hang,
    Flood,
}

impl Forfeit {
    pub const ALL: [Self; 5] =
        [Self::Time, Self::IllegalMove, Self::Crash, Self::Hang, Self::Flood];

    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::IllegalMove => "illegal-move",
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Flood => "flood",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Termination {
    pub result: PlayedResult,
    /// Text, so that a file with a reason from a later version can still be added up.
    pub reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

impl Termination {
    fn new(loser: Option<Color>, reason: &str) -> Self {
        let result = match loser {
            Some(Color::Red) => PlayedResult::BlackWins,
            Some(Color::Black) => PlayedResult::RedWins,
            None => PlayedResult::Draw,
        };
        Self { result, reason: reason.into(), detail: None }
    }

    pub(super) fn by_rule(outcome: Outcome) -> Self {
        Self::new(outcome.loser, outcome.reason.code())
    }

    pub(super) fn adjudicated(loser: Option<Color>) -> Self {
        Self::new(loser, "adjudication")
    }

    pub(super) fn by_tables(loser: Option<Color>) -> Self {
        Self { detail: Some("by the endgame tables".into()), ..Self::adjudicated(loser) }
    }

    pub(super) fn too_long() -> Self {
        Self::new(None, "max-moves")
    }

    pub(super) fn resigned(loser: Color) -> Self {
        Self::new(Some(loser), "resignation")
    }

    pub(super) fn forfeit(loser: Color, fault: Forfeit, detail: String) -> Self {
        Self { detail: Some(detail), ..Self::new(Some(loser), fault.name()) }
    }

    pub fn fault(&self) -> Option<Forfeit> {
        Forfeit::ALL.into_iter().find(|fault| fault.name() == self.reason)
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.result.loser() {
            Some(loser) => write!(f, "{loser} loses: {}", self.reason)?,
            None => write!(f, "Draw: {}", self.reason)?,
        }
        self.detail.iter().try_for_each(|detail| write!(f, ", {detail}"))
    }
}
