//! The JSON form of an analysis. Scripts depend on every name here.

use serde_json::{Map, Value, json};

use super::ReviewReport;
use crate::board::{Color, Move};
use crate::explain::RedScore;
use crate::review::game_review::MainLineMove;
use crate::review::move_review::Mark;
use crate::review::summary::{Phase, SideSummary};
use crate::rules::Outcome;
use crate::search::Line;

/// Rises when a field changes its meaning, not when one is added.
const VERSION: u32 = 1;

impl ReviewReport<'_> {
    /// One line. Moves are ICCS, and scores are from Red's side.
    pub fn json(&self) -> String {
        format!("{}\n", self.json_value())
    }

    /// The same, with the sentences that a page shows.
    pub fn json_with_remarks(&self) -> Value {
        let mut object = self.json_value();
        for (ply, it) in self.review.moves() {
            object["plies"][ply]["remark"] =
                Vec::from_iter(self.fault(it).into_iter().chain(self.missed_mate(it)))
                    .join(" ")
                    .into();
        }
        object["remark"] = self.turning_point().unwrap_or_default().into();
        object
    }

    fn json_value(&self) -> Value {
        let (review, record) = (self.review, &self.review.record);
        let tags = record.tags.iter().map(|(name, value)| (name.to_owned(), value.into()));
        let mut object = json!({
            "version": VERSION,
            "file": self.file.map(|file| file.to_string_lossy()),
            "game": self.number,
            "fen": record.start().to_string(),
            "moves": texts(record.moves()),
            "result": record.result.as_str(),
            "tags": tags.collect::<Map<_, _>>(),
            "rules": review.game.rules().set.name().to_ascii_lowercase(),
            "verdict": Outcome::verdict_code(review.grounds.outcome),
            "engine": review.engine,
            "complete": review.is_complete(),
        });
        if review.is_position() {
            let line = |line| self.json_line(line, review.red_score_of(line));
            object["lines"] = review.lines.iter().map(line).collect();
        } else {
            let [red, black] = Color::ALL.map(|side| self.json_summary(side));
            object["opening"] = self.opening().into();
            object["plies"] = review.main_line().map(|turn| self.json_turn(&turn)).collect();
            object["summary"] = json!({"red": red, "black": black});
            object["turning_point"] = review.turning_point().map(|(ply, _)| ply + 1).into();
        }
        object
    }

    fn json_summary(&self, side: Color) -> Value {
        let mut object = summary(&SideSummary::of(self.review, side));
        for phase in Phase::ALL {
            let mut part = SideSummary::default();
            part.add_game(self.review, side, Some(phase));
            object[phase.code()] = summary(&part);
        }
        object
    }

    fn json_turn(&self, turn: &MainLineMove) -> Value {
        let move_review = turn.move_review;
        json!({
            "ply": turn.ply + 1,
            "side": side(turn.position().turn()),
            "move": turn.mv.to_string(),
            "text": self.notation.write(turn.position(), turn.mv),
            "score": move_review.map(|it| it.after().to_json(self.language)),
            "depth": move_review.map(|it| it.played.depth),
            "pv": move_review.map(|it| texts(it.played.moves.iter().copied())),
            "best": move_review.map(|it| self.json_line(&it.best, it.before())),
            "book": move_review.is_some_and(|it| it.is_book),
            "phase": Phase::of(turn.position()).code(),
            "loss": move_review.map(|it| rounded(it.loss())),
            "mark": move_review.and_then(|it| it.mark()).map(Mark::code),
            "missed_mate": move_review.and_then(|it| it.missed_mate()),
            "class": turn.class.map(|class| class.code()),
        })
    }

    fn json_line(&self, line: &Line, red_score: RedScore) -> Value {
        json!({
            "move": line.moves[0].to_string(),
            "score": red_score.to_json(self.language),
            "depth": line.depth,
            "pv": texts(line.moves.iter().copied()),
        })
    }
}

fn summary(summary: &SideSummary) -> Value {
    json!({
        "analysed": summary.moves,
        "accuracy": summary.accuracy().map(rounded),
        "mean_loss": summary.mean_loss().map(rounded),
        "best_moves": summary.best_moves,
        "book_moves": summary.book_moves,
        "inaccuracies": summary.count(Mark::Inaccuracy),
        "mistakes": summary.count(Mark::Mistake),
        "blunders": summary.count(Mark::Blunder),
        "missed_mates": summary.missed_mates,
    })
}

fn side(color: Color) -> &'static str {
    if color == Color::Red { "red" } else { "black" }
}

fn texts(moves: impl Iterator<Item = Move>) -> Value {
    moves.map(|mv| mv.to_string()).collect()
}

fn rounded(share: f64) -> f64 {
    (share * 1000.0).round() / 1000.0
}
