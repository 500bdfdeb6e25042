//! Text for people, in English and Chinese. The English is plain ASCII, so protocols may carry it.

mod board;
mod conduct;
mod fault;
pub(crate) mod html;
mod illegal;
mod judgement;
mod judgement_json;
mod language;
mod mate;
mod red_score;
mod verdict;
mod warning;
mod words;

pub(crate) use self::board::Diagram;
pub(crate) use self::illegal::unplayable_move;
pub use self::judgement::Judgement;
pub use self::language::{Language, UnknownLanguage};
pub(crate) use self::mate::SolveCounts;
pub(crate) use self::red_score::RedScore;
pub(crate) use self::warning::warning_of_move;
pub(crate) use self::words::{columns, padded};

/// Text from outside, such as a file's name, with nothing in it that a terminal or a table would obey.
pub(crate) fn printable(text: &str) -> String {
    let escaped = |c: char| {
        if c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            c.escape_default().to_string()
        } else {
            c.into()
        }
    };
    text.chars().map(escaped).collect()
}
