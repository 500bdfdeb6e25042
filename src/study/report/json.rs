//! The JSON form of an analysis. Scripts depend on every name here.

use serde_json::{Map, Value, json};

use super::Report;
use crate::board::{Color, Move};
use crate::explain::Standing;
use crate::rules::Outcome;
use crate::search::Line;
use crate::study::analysis::Turn;
use crate::study::assessment::Mark;
use crate::study::summary::Summary;

/// Rises when a field changes its meaning, not when one is added.
const VERSION: u32 = 1;

impl Report<'_> {
    /// One line. Moves are ICCS, and scores are from Red's side.
    pub fn json(&self) -> String {
        let (analysis, record) = (self.analysis, &self.analysis.record);
        let tags = record.tags.iter().map(|(name, value)| (name.to_owned(), value.into()));
        let mut object = json!({
            "version": VERSION,
            "file": self.file.map(|file| file.to_string_lossy()),
            "game": self.number,
            "fen": record.start().to_string(),
            "moves": texts(record.moves()),
            "result": record.result.as_str(),
            "tags": tags.collect::<Map<_, _>>(),
            "rules": analysis.game.rules().set.name().to_ascii_lowercase(),
            "verdict": Outcome::verdict_code(analysis.review.outcome),
            "complete": analysis.is_complete(),
        });
        if analysis.is_position() {
            let line = |line| self.json_line(line, analysis.standing_of(line));
            object["lines"] = analysis.lines.iter().map(line).collect();
        } else {
            let [red, black] = Color::ALL.map(|side| summary(&Summary::of(analysis, side)));
            object["opening"] = self.opening().into();
            object["plies"] = analysis.turns().map(|turn| self.json_turn(&turn)).collect();
            object["summary"] = json!({"red": red, "black": black});
            object["turning_point"] = analysis.turning_point().map(|(ply, _)| ply + 1).into();
        }
        format!("{object}\n")
    }

    fn json_turn(&self, turn: &Turn) -> Value {
        let assessment = turn.assessment;
        json!({
            "ply": turn.ply + 1,
            "side": side(turn.position().turn()),
            "move": turn.mv.to_string(),
            "text": self.notation.write(turn.position(), turn.mv),
            "score": assessment.map(|it| self.json_score(it.after())),
            "depth": assessment.map(|it| it.played.depth),
            "pv": assessment.map(|it| texts(it.played.moves.iter().copied())),
            "best": assessment.map(|it| self.json_line(&it.best, it.before())),
            "loss": assessment.map(|it| rounded(it.loss())),
            "mark": assessment.and_then(|it| it.mark()).map(Mark::code),
            "missed_mate": assessment.and_then(|it| it.missed_mate()),
            "class": turn.class.map(|class| class.code()),
        })
    }

    fn json_line(&self, line: &Line, standing: Standing) -> Value {
        json!({
            "move": line.moves[0].to_string(),
            "score": self.json_score(standing),
            "depth": line.depth,
            "pv": texts(line.moves.iter().copied()),
        })
    }

    fn json_score(&self, standing: Standing) -> Value {
        let chances = standing.chances();
        json!({
            "cp": standing.centipawns(),
            "mate": standing.mate().map(|(_, moves)| moves),
            "winner": standing.centipawns().is_none().then(|| side(standing.leader())),
            "expectation": rounded(standing.expectation(Color::Red)),
            "wdl": ([chances.win, chances.draw, chances.loss].map(rounded)),
            "words": standing.words(self.language),
        })
    }
}

fn summary(summary: &Summary) -> Value {
    json!({
        "analysed": summary.moves,
        "accuracy": summary.accuracy().map(rounded),
        "mean_loss": summary.mean_loss().map(rounded),
        "best_moves": summary.best_moves,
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
