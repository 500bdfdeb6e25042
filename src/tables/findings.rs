//! All that the tables say of a position, known or not, and its JSON form. Scripts depend on its names.

use serde_json::json;

use super::probe::ruled_value;
use super::{Material, Probe, ProbedMove, TableResult, Tables, Value};
use crate::board::{Move, Position};
use crate::rules::Game;

const LONGEST_LINE: usize = 300;

#[derive(Default)]
pub(crate) struct Findings {
    pub value: Option<Value>,
    pub is_within_move_limit: bool,
    pub moves: Vec<ProbedMove>,
    pub line: Vec<Move>,
}

impl Findings {
    pub fn of(game: &Game, tables: &Tables) -> Self {
        let Some(Probe { value, is_within_move_limit, moves }) = tables.probe(game) else {
            let moves =
                game.position().legal_moves().into_iter().map(|mv| ProbedMove { mv, value: None });
            return Self { moves: moves.collect(), ..Self::default() };
        };
        if let Some(ruled) = ruled_value(game, game.position().turn()) {
            return Self { value: Some(ruled), is_within_move_limit: true, ..Self::default() };
        }
        Self {
            value: Some(value),
            is_within_move_limit,
            moves,
            line: tables.line(game, LONGEST_LINE),
        }
    }

    pub fn to_json(&self, position: &Position) -> serde_json::Value {
        let is_decided = |value: &Value| value.result != TableResult::Draw;
        let fields = |value: Option<Value>| {
            json!({
                "result": value.map_or("unknown", |value| value.result.code()),
                "distance": value.and_then(Value::distance),
                "by_rule": value.filter(is_decided).is_some_and(|value| value.order > 0),
            })
        };
        let of_move = |&ProbedMove { mv, value }: &ProbedMove| {
            let mut object = fields(value);
            object["move"] = mv.to_string().into();
            object
        };
        let mut object = fields(self.value);
        object["fen"] = position.to_string().into();
        object["material"] = Material::of(position).to_string().into();
        object["within_move_limit"] =
            self.value.filter(is_decided).map(|_| self.is_within_move_limit).into();
        object["moves"] = self.moves.iter().map(of_move).collect();
        object["pv"] = self.line.iter().map(Move::to_string).collect();
        object
    }
}
