//! The JSON form of a solution. Scripts depend on every name here.

use serde_json::{Value, json};

use super::{Scope, Solution, Status};
use crate::board::Move;
use crate::tables::TableResult;

impl Solution {
    pub(crate) fn to_json(&self, has_keys: bool) -> Value {
        let status = match self.status() {
            Status::Mate => "mate",
            Status::NoMate => "no-mate",
            Status::Unknown => "unknown",
        };
        let texts = |moves: &[Move]| Vec::from_iter(moves.iter().map(Move::to_string));
        let is_mate = self.moves().is_some();
        json!({
            "status": status,
            "moves": self.moves(),
            "shortest": is_mate.then(|| among(self.shortest_among())),
            "pv": texts(&self.line),
            "keys": if has_keys { texts(&self.keys()) } else { Vec::new() },
            "keys_complete": (is_mate && has_keys).then(|| among(self.keys_among)),
            "max_moves": self.asked_length,
            "checks_only": self.asked_scope == Scope::Checks,
            "no_mate_within": self.no_mate_within(Scope::All),
            "no_checking_mate_within": self.no_mate_within(Scope::Checks),
            "table": self.table_result.map(TableResult::code),
            "nodes": self.nodes,
        })
    }
}

fn among(scope: Option<Scope>) -> &'static str {
    match scope {
        Some(Scope::All) => "overall",
        Some(Scope::Checks) => "among-checks",
        None => "unproven",
    }
}
