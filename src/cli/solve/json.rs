//! The JSON of `chuhe solve`. Its fields are promised: add to them, but change none.

use serde_json::{Value, json};

use super::task::Attempt;
use crate::board::Move;
use crate::mate::{Scope, Status};

pub fn of(attempt: &Attempt, has_keys: bool) -> Value {
    let solution = &attempt.solution;
    let status = match solution.status() {
        Status::Mate => "mate",
        Status::NoMate => "no-mate",
        Status::Unknown => "unknown",
    };
    let is_mate = solution.moves().is_some();
    let (scope, max_moves) = (solution.asked_scope, solution.asked_length);
    json!({
        "id": attempt.task.name,
        "fen": attempt.position.to_string(),
        "status": status,
        "moves": solution.moves(),
        "shortest": is_mate.then(|| among(solution.shortest_among())),
        "pv": texts(&solution.line),
        "keys": if has_keys { texts(&solution.keys()) } else { Vec::new() },
        "keys_complete": (is_mate && has_keys).then(|| among(solution.keys_among)),
        "max_moves": max_moves,
        "checks_only": scope == Scope::Checks,
        "no_mate_within": solution.no_mate_within(Scope::All),
        "no_checking_mate_within": solution.no_mate_within(Scope::Checks),
        "game_over": attempt.outcome.is_some(),
        "verified": attempt.check.as_ref().map(Result::is_ok),
        "nodes": solution.nodes,
        "seconds": attempt.time.as_millis() as f64 / 1000.0,
    })
}

fn among(scope: Option<Scope>) -> &'static str {
    match scope {
        Some(Scope::All) => "overall",
        Some(Scope::Checks) => "among-checks",
        None => "unproven",
    }
}

fn texts(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}
