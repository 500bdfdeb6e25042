//! How replies are spelt. The order of the words in a line is what the strictest GUIs need.

use std::fmt::{Display, Write};

use crate::board::{Move, Ranks};
use crate::explain::{Diagram, Language};
use crate::mate::Solution;
use crate::rules::Game;
use crate::search::{Bound, Line, Phase, Progress, Report, Score, ScoreKind};

/// What a horse is worth in a UCCI score.
const UCCI_HORSE: u16 = 100;
/// Keeps a line under 1,000 bytes, beyond which an adapter overruns its buffer.
const MAX_PRINTED_MOVES: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Uci,
    Ucci,
}

impl Protocol {
    pub fn score(self, score: Score) -> String {
        match (self, score.kind()) {
            (Self::Ucci, _) => score.scaled(UCCI_HORSE).to_string(),
            (Self::Uci, ScoreKind::Mate { wins, plies }) => {
                let moves = i64::from(plies.div_ceil(2));
                format!("mate {}", if wins { moves } else { -moves })
            }
            (Self::Uci, _) => format!("cp {}", score.centipawns()),
        }
    }

    /// The answer to a `go` that has no move.
    pub fn no_move(self) -> &'static str {
        match self {
            Self::Uci => "bestmove (none)",
            Self::Ucci => "nobestmove",
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub protocol: Protocol,
    pub ranks: Ranks,
    pub shows_wdl: bool,
    /// That of the position being searched.
    pub phase: Phase,
}

impl Style {
    /// A line for the user to read.
    pub fn note(self, text: impl Display) -> String {
        let kind = if self.protocol == Protocol::Uci { "string" } else { "message" };
        format!("info {kind} {text}").replace('\n', " ")
    }

    fn score(self, line: &Line, marks_bound: bool) -> String {
        let mut text = self.protocol.score(line.score);
        text += match line.bound {
            Bound::Lower if marks_bound => " lowerbound",
            Bound::Upper if marks_bound => " upperbound",
            _ => "",
        };
        if self.shows_wdl && self.protocol == Protocol::Uci {
            let [wins, draws, losses] = line.wdl(self.phase).per_mille();
            let _ = write!(text, " wdl {wins} {draws} {losses}");
        }
        text
    }

    /// What a search for mate has proved.
    pub fn proof(self, solution: &Solution) -> String {
        let mut text = Language::English.mate_claim(solution);
        if solution.moves().is_some() {
            let keys = Language::English.mate_keys(solution, |key| key.to_text(self.ranks));
            text.extend(["; ", &keys]);
        }
        self.note(text)
    }

    pub fn static_score(self, score: Score) -> String {
        format!("info depth 0 score {}", self.protocol.score(score))
    }

    /// A line for each variation. Bounds are not marked, so that even a client that reads strictly
    /// in pairs gets the last score.
    pub fn report(self, report: &Report) -> String {
        self.variations(report, false)
    }

    fn variations(self, report: &Report, marks_bounds: bool) -> String {
        let mut node_stats = format!("nodes {} nps {}", report.nodes, report.nodes_per_second());
        if self.protocol == Protocol::Uci {
            let _ = write!(node_stats, " hashfull {}", report.hash_full);
        }
        if report.table_hits > 0 {
            let _ = write!(node_stats, " tbhits {}", report.table_hits);
        }
        let mut text = String::new();
        for (rank, line) in (1..).zip(&report.lines) {
            let _ = write!(
                text,
                "info depth {} seldepth {} multipv {rank} score {} {node_stats} time {} pv",
                line.depth,
                line.selective_depth,
                self.score(line, marks_bounds),
                report.elapsed.as_millis(),
            );
            for mv in line.moves.iter().take(MAX_PRINTED_MOVES) {
                text.extend([" ", &mv.to_text(self.ranks)]);
            }
            text.push('\n');
        }
        text
    }

    /// UCCI has no bounds, and no number for a move.
    pub fn progress(self, progress: &Progress) -> String {
        match (progress, self.protocol) {
            (Progress::CurrentMove { depth, mv, number }, Protocol::Uci) => {
                format!(
                    "info depth {depth} currmove {} currmovenumber {number}",
                    mv.to_text(self.ranks)
                )
            }
            (Progress::CurrentMove { mv, .. }, Protocol::Ucci) => {
                format!("info currmove {}", mv.to_text(self.ranks))
            }
            (Progress::Bound(report), Protocol::Uci) => self.variations(report, true),
            (Progress::Bound(_), Protocol::Ucci) => String::new(),
        }
    }

    pub fn best_move(self, best: Move, reply: Option<Move>) -> String {
        let ponder = reply.map(|reply| format!(" ponder {}", reply.to_text(self.ranks)));
        format!("bestmove {}{}", best.to_text(self.ranks), ponder.unwrap_or_default())
    }

    /// The board from Red's side, and what else identifies the position.
    pub fn diagram(self, game: &Game) -> String {
        let (position, last_move) = (game.position(), game.moves().next_back());
        let board = Diagram { ranks: self.ranks, last_move, ..Diagram::default() }.draw(position);
        format!("{board}Fen: {position}\nKey: {:016X}", position.key())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_score_that_leaves_its_window_is_marked_as_a_bound() {
        for (bound, word) in [(Bound::Lower, "lowerbound"), (Bound::Upper, "upperbound")] {
            let line = Line { bound, ..Line::new(vec!["h2e2".parse().unwrap()], Score::DRAW, 9) };
            let (lines, elapsed) = (vec![line], Duration::ZERO);
            let report = Report { lines, nodes: 1, table_hits: 0, elapsed, hash_full: 0 };
            assert!(!Style::default().report(&report).contains(word));
            let text = Style::default().progress(&Progress::Bound(report));
            assert!(text.contains(&format!("score cp 0 {word} nodes")), "{text}");
        }
    }
}
