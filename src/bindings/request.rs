//! The fields of a request. One that is null counts as missing.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;

use crate::board::{Move, Position};
use crate::explain::{Language, unplayable_move};
use crate::record::{Notation, Record};
use crate::rules::{Game, Rules};
use crate::search::Limits;

/// A misspelt limit would otherwise mean no limit.
const FIELDS: &str = "ask checks_only depth encoding fen format game goal hash keys language level line lines \
    max_moves move move_limit moves nodes notation only rules seed solution table_folders threads time use_tables";

pub struct Request {
    pub fields: Value,
    pub language: Language,
    pub notation: Notation,
}

impl Request {
    pub fn parse(text: &str) -> Result<Self> {
        let fields: Value = serde_json::from_str(text)?;
        for name in fields.as_object().into_iter().flat_map(|it| it.keys()) {
            ensure!(FIELDS.split(' ').any(|it| it == name), "there is no option {name:?}");
        }
        let mut request = Self { fields, language: Language::English, notation: Notation::Iccs };
        request.language = request.get("language")?.unwrap_or(request.language);
        request.notation = request.get("notation")?.unwrap_or(request.language.notation());
        Ok(request)
    }

    pub fn ask(&self) -> &str {
        self.text("ask")
    }

    pub fn text(&self, name: &str) -> &str {
        self.fields[name].as_str().unwrap_or_default()
    }

    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        let text = match &self.fields[name] {
            Value::Null => return Ok(None),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        text.parse().map(Some).map_err(|error| anyhow!("{name} cannot be {text:?}: {error}"))
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.fields[name] == true
    }

    pub fn read_fen(&self, fen: &Value) -> Result<Position> {
        match fen {
            Value::Null => Ok(Position::start()),
            fen => (fen.as_str().context("a FEN is text")?.parse())
                .map_err(|error| anyhow!(self.language.bad_fen(error))),
        }
    }

    pub fn rules(&self) -> Result<Rules> {
        let usual = Rules::default();
        let set = self.get("rules")?.unwrap_or(usual.set);
        Ok(Rules { set, move_limit: self.get("move_limit")?.unwrap_or(usual.move_limit), ..usual })
    }

    /// Unless a set was asked for, a record is judged by the one that its tag `RuleSet` names.
    pub fn rules_of(&self, record: &Record) -> Result<Rules> {
        let tagged = record.tags.get("RuleSet").and_then(|it| it.parse().ok());
        let rules = self.rules()?;
        Ok(Rules { set: self.get("rules")?.or(tagged).unwrap_or(rules.set), ..rules })
    }

    /// From `fen`, by `moves`.
    pub fn game(&self) -> Result<Game> {
        let mut game = Game::new(self.read_fen(&self.fields["fen"])?, self.rules()?);
        for mv in self.line("moves", game.position())? {
            game.play(mv)?;
        }
        Ok(game)
    }

    /// A legal move, in any notation.
    pub fn read_move(&self, position: &Position, text: &Value) -> Result<Move> {
        let text = text.as_str().context("a move is text")?;
        let read = self.notation.read(position, text);
        read.map_err(|error| anyhow!(unplayable_move(self.language, position, text, error)))
    }

    /// Moves that follow one another from `start`.
    pub fn line(&self, name: &str, start: &Position) -> Result<Vec<Move>> {
        let mut position = *start;
        let play =
            |text| self.read_move(&position, text).inspect(|&mv| position = position.after(mv));
        items(&self.fields[name]).map(play).collect()
    }

    pub fn limits(&self) -> Result<Limits> {
        let move_time = self.get::<f64>("time")?.map(|it| Duration::try_from_secs_f64(it / 1000.0));
        let move_time = move_time.transpose().ok().context("time cannot be negative or endless")?;
        Ok(Limits {
            depth: self.get("depth")?,
            nodes: self.get("nodes")?,
            move_time,
            ..Limits::default()
        })
    }
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub fn texts(moves: &[Move]) -> Value {
    moves.iter().map(Move::to_string).collect()
}
