//! A score in numbers and in words, always from Red's side.

use std::fmt;

use serde_json::{Value, json};

use super::Language;
use crate::board::Color;
use crate::search::{Line, Phase, Score, ScoreKind, Wdl};

/// The expected result from which the leader has each degree of advantage, and its names.
const DEGREES: [(f64, &str, &str); 4] = [
    (0.90, "is winning", "胜势"),
    (0.80, "is much better", "大优"),
    (0.68, "is better", "占优"),
    (0.58, "is slightly better", "稍优"),
];

/// How a game stands. It prints as `+0.35` in pawns, `-M3` for a mate, `+R` for a win by rule,
/// or `+T` for a win by the endgame tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RedScore {
    for_red: Score,
    /// How many plies of the line that gave the score are on the board already.
    plies_played: u32,
    is_table_draw: bool,
    phase: Phase,
}

impl RedScore {
    /// In the position that was searched.
    pub fn new(line: &Line, mover: Color, phase: Phase) -> Self {
        let for_red = if mover == Color::Red { line.score } else { -line.score };
        Self { for_red, plies_played: 0, is_table_draw: line.is_table_draw, phase }
    }

    /// Once the first move of the line is made, which brings a mate nearer.
    pub fn after_move(self) -> Self {
        Self { plies_played: self.plies_played + 1, ..self }
    }

    /// The points that `side` can expect, from 0 to 1.
    pub fn expectation(self, side: Color) -> f64 {
        if side == Color::Red { self.for_red } else { -self.for_red }.expectation()
    }

    /// Red's wins, the draws and Red's losses.
    pub fn wdl(self) -> Wdl {
        if self.is_table_draw { Wdl::DRAWN } else { self.for_red.wdl(self.phase) }
    }

    /// Whether the endgame tables give the result.
    pub fn is_by_table(self) -> bool {
        self.is_table_draw || matches!(self.for_red.kind(), ScoreKind::Table { .. })
    }

    /// Hundredths of a pawn, if nothing is decided.
    pub fn centipawns(self) -> Option<i32> {
        (self.for_red.kind() == ScoreKind::Evaluation).then(|| self.for_red.centipawns())
    }

    /// The side that mates, and the moves that it has yet to make.
    pub fn mate(self) -> Option<(Color, u32)> {
        let ScoreKind::Mate { plies, .. } = self.for_red.kind() else { return None };
        Some((self.leader(), plies.saturating_sub(self.plies_played).div_ceil(2)))
    }

    /// The side that is ahead, by however little.
    pub fn leader(self) -> Color {
        if self.for_red < Score::DRAW { Color::Black } else { Color::Red }
    }

    /// Whether `side` is more than slightly worse.
    pub fn is_bad_for(self, side: Color) -> bool {
        let [.., (better, ..), _] = DEGREES;
        self.expectation(!side) >= better
    }

    /// Whether the other side is much better, or more.
    pub fn is_nearly_lost_for(self, side: Color) -> bool {
        let [_, (much_better, ..), ..] = DEGREES;
        self.expectation(!side) >= much_better
    }

    /// Scripts depend on every name here.
    pub fn to_json(self, language: Language) -> Value {
        let rounded = |share: f64| (share * 1000.0).round() / 1000.0;
        let wdl = self.wdl();
        json!({
            "cp": self.centipawns(),
            "mate": self.mate().map(|(_, moves)| moves),
            "winner": self.centipawns().is_none().then(|| self.leader().to_string().to_lowercase()),
            "table": self.is_by_table(),
            "expectation": rounded(self.expectation(Color::Red)),
            "wdl": ([wdl.win, wdl.draw, wdl.loss].map(rounded)),
            "text": self.to_string(),
            "words": self.words(language),
        })
    }

    /// "Red is slightly better", "红方稍优".
    pub fn words(self, language: Language) -> String {
        let side = language.side(self.leader());
        let (english, chinese) = match (self.mate(), self.centipawns()) {
            (Some((_, 0)), _) => ("has won".to_owned(), "获胜".to_owned()),
            (Some((_, moves)), _) => (format!("mates in {moves}"), format!("{moves}步杀")),
            _ if self.is_table_draw => {
                return language.pick("a draw by the tables", "残局库判和").into();
            }
            _ if self.is_by_table() => ("wins by the tables".to_owned(), "依残局库必胜".to_owned()),
            (None, None) => ("wins by rule".to_owned(), "依棋规胜".to_owned()),
            (None, Some(_)) => {
                let expectation = self.expectation(self.leader());
                match DEGREES.iter().find(|(least, ..)| expectation >= *least) {
                    Some(&(_, english, chinese)) => (english.to_owned(), chinese.to_owned()),
                    None => return language.pick("level", "均势").to_owned(),
                }
            }
        };
        language.pick(format!("{side} {english}"), format!("{side}{chinese}"))
    }
}

impl fmt::Display for RedScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.leader() == Color::Red { '+' } else { '-' };
        f.pad(&match (self.mate(), self.centipawns()) {
            (Some((Color::Red, 0)), _) => "1-0".to_owned(),
            (Some((Color::Black, 0)), _) => "0-1".to_owned(),
            (Some((_, moves)), _) => format!("{sign}M{moves}"),
            (None, None) if self.is_by_table() => format!("{sign}T"),
            (None, None) => format!("{sign}R"),
            (None, Some(0)) => "0.00".to_owned(),
            (None, Some(hundredths)) => format!("{:+.2}", f64::from(hundredths) / 100.0),
        })
    }
}
