//! The JSON form of a judgement. Scripts depend on every name here.

use serde_json::{Value, json};

use super::Judgement;
use crate::board::Move;
use crate::record::Notation;
use crate::rules::{Excuse, Means, Outcome};

impl Judgement {
    pub(crate) fn to_json(&self, notation: Notation) -> Value {
        let Self { game, grounds, .. } = self;
        let first_verdict = grounds.earlier.map(|(plies, outcome)| {
        json!({"plies": plies, "verdict": Outcome::verdict_code(Some(outcome)), "reason": reason(outcome)})
    });
        let moves = game.moves().enumerate().map(|(ply, mv)| of_move(self, ply, mv, notation));
        json!({
            "rules": game.rules().set.name().to_ascii_lowercase(),
            "verdict": Outcome::verdict_code(grounds.outcome),
            "reason": grounds.outcome.map_or("none", reason),
            "explanation": self.explanation(),
            "cycle_start": grounds.judged_since,
            "earlier_verdict": first_verdict,
            "moves": moves.collect::<Value>(),
        })
    }
}

fn of_move(judgement: &Judgement, ply: usize, mv: Move, notation: Notation) -> Value {
    let conduct = &judgement.grounds.moves[ply];
    let threats = conduct.threats.iter().map(|threat| {
        json!({
            "attacker": threat.attacker.to_string(),
            "victim": threat.victim.to_string(),
            "first_move": threat.first.to_string(),
            "means": means(threat.means),
        })
    });
    json!({
        "move": mv.to_string(),
        "class": conduct.class.code(),
        "victims": conduct.victims().map(|point| point.to_string()).collect::<Value>(),
        "threats": threats.collect::<Value>(),
        "excuses": conduct.exemptions.iter().map(|it| excuse(it.excuse)).collect::<Value>(),
        "explanation": judgement.explanation_of_move(ply, notation),
    })
}

fn reason(outcome: Outcome) -> &'static str {
    outcome.reason.code()
}

fn means(means: Means) -> &'static str {
    match means {
        Means::King => "king",
        Means::Unprotected => "unprotected",
        Means::Outweighs => "worth-more",
        Means::Joint => "joint",
        Means::Checks => "checks",
        Means::JointChecks => "joint-checks",
    }
}

fn excuse(excuse: Excuse) -> &'static str {
    match excuse {
        Excuse::ExchangeOffer => "exchange-offer",
        Excuse::Protected => "protected",
        Excuse::Costly => "costly",
        Excuse::Standing => "standing",
        Excuse::KingOrPawn => "king-or-pawn",
        Excuse::HomePawn => "home-pawn",
        Excuse::LoneDefender => "drawing-post",
        Excuse::KingEvasion => "king-evasion",
        Excuse::Capture => "capture",
        Excuse::Block => "block",
    }
}
