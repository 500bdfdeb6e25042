//! Reading what engines print.

use super::dialect::Protocol;
use crate::board::MAX_MOVES;

/// A mate is this less the plies to it, as under UCCI.
pub const MATE: i32 = 30_000;

/// What an engine last said about its search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SearchInfo {
    /// For the side to move.
    pub score: Option<i32>,
    pub depth: Option<u32>,
    /// The latest line with an exact score, for each rank of MultiPV.
    pub lines: Vec<InfoLine>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InfoLine {
    pub score: i32,
    /// Its moves as the engine wrote them, which may be anything.
    pub text: String,
}

impl SearchInfo {
    /// Takes in an `info` line that has a score.
    pub(super) fn update(&mut self, line: &str) {
        let (mut score, mut depth, mut rank, mut is_exact) = (None, None, Some(1), true);
        let (head, moves) = line.split_once(" pv ").unwrap_or((line, ""));
        let mut words = head.split_ascii_whitespace();
        while let Some(word) = words.next() {
            match word {
                "depth" => depth = words.next().and_then(|depth| depth.parse().ok()),
                "score" => score = read_score(&mut words),
                "multipv" => rank = words.next().and_then(|rank| rank.parse::<usize>().ok()),
                "lowerbound" | "upperbound" => is_exact = false,
                "string" | "message" => break,
                _ => {}
            }
        }
        let (Some(score), Some(index)) = (score, rank.and_then(|it| it.checked_sub(1))) else {
            return;
        };
        if index == 0 {
            (self.score, self.depth) = (Some(score), depth.or(self.depth));
        }
        if is_exact && index <= self.lines.len().min(MAX_MOVES) {
            let line = InfoLine { score, text: moves.into() };
            self.lines.splice(index..self.lines.len().min(index + 1), [line]);
        }
    }
}

fn read_score<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<i32> {
    let number = |word: &str| word.parse::<i32>().ok().map(|value| value.clamp(-MATE, MATE));
    match words.next()? {
        "cp" => number(words.next()?),
        "mate" => match number(words.next()?)?.clamp(-MATE / 4, MATE / 4) {
            moves @ 1.. => Some(MATE - (2 * moves - 1)),
            moves => Some(-MATE - 2 * moves),
        },
        bare => number(bare),
    }
}

/// The line that ends a search.
#[derive(Debug, PartialEq, Eq)]
pub enum BestMove {
    /// What stands in the places of the move and of the expected reply, which may be anything.
    Move {
        best: String,
        reply: Option<String>,
    },
    Resign,
}

impl BestMove {
    pub(super) fn read(line: &str) -> Option<Self> {
        let mut words = line.split_ascii_whitespace();
        match words.next()? {
            "bestmove" if line.ends_with(" resign") => Some(Self::Resign),
            "bestmove" => {
                let best = words.next().unwrap_or_default().into();
                let reply = words.skip_while(|&word| word != "ponder").nth(1).map(String::from);
                Some(Self::Move { best, reply })
            }
            "nobestmove" => Some(Self::Move { best: "nobestmove".into(), reply: None }),
            _ => None,
        }
    }
}

/// What an engine says of itself before `uciok` or `ucciok`.
#[derive(Debug, Default)]
pub(super) struct Greeting {
    pub name: Option<String>,
    pub options: Vec<String>,
}

impl Greeting {
    pub fn update(&mut self, line: &str, protocol: Protocol) {
        let words: Vec<_> = line.split_ascii_whitespace().collect();
        let before_type = |words: &[&str]| {
            words.iter().copied().take_while(|&word| word != "type").collect::<Vec<_>>().join(" ")
        };
        match (words.as_slice(), protocol) {
            (["id", "name", name @ ..], _) if !name.is_empty() => self.name = Some(name.join(" ")),
            (["option", "name", rest @ ..], _) | (["option", rest @ ..], Protocol::Ucci) => {
                self.options.push(before_type(rest));
            }
            _ => {}
        }
    }

    /// The engine's own spelling of an option, if it lists it.
    pub fn listed(&self, name: &str) -> Option<&str> {
        self.options.iter().map(String::as_str).find(|own| super::spec::same_option(own, name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_scores_in_every_spelling() {
        for (line, score) in [
            ("info depth 9 multipv 1 score cp -35 lowerbound nodes 5 pv h2e2", Some(-35)),
            ("info depth 9 score 120 pv h2e2", Some(120)),
            ("info score mate 3", Some(29_995)),
            ("info score mate -2", Some(-29_996)),
            ("info score mate 0", Some(-30_000)),
            ("info score cp -2147483648", Some(-30_000)),
            ("info depth 9 multipv 2 score cp 7", None),
            ("info string score cp 7", None),
            ("info score", None),
        ] {
            let mut info = SearchInfo::default();
            info.update(line);
            assert_eq!(info.score, score, "{line}");
        }
    }

    #[test]
    fn reads_answers() {
        let h2e2 = Some(BestMove::Move { best: "h2e2".into(), reply: Some("h9g7".into()) });
        assert_eq!(BestMove::read("bestmove h2e2 ponder h9g7 draw"), h2e2);
        assert_eq!(BestMove::read("bestmove h2e2 resign"), Some(BestMove::Resign));
        assert_eq!(BestMove::read("bestmoves h2e2"), None);
    }
}
