//! Games as PGN, with the engines' scores, depths and times in comments, and games from PGN.

use anyhow::{Context, Result, ensure};

use super::PlayedGame;
use super::played_game::{PlayedResult, Termination};
use crate::record::{GameResult, Notation, Record};

impl PlayedGame {
    /// None for a game without a result.
    pub fn from_record(record: &Record) -> Result<Option<Self>> {
        let result = match record.result {
            GameResult::RedWins => PlayedResult::RedWins,
            GameResult::BlackWins => PlayedResult::BlackWins,
            GameResult::Draw => PlayedResult::Draw,
            GameResult::Unknown => return Ok(None),
        };
        let name = |side| {
            record.tags.get(side).with_context(|| format!("it does not name {side}'s player"))
        };
        let (red, black) = (name("Red")?, name("Black")?);
        ensure!(red != black, "both players are named {red}");
        // Other programs number rounds as `3.2` too.
        let round = record.tags.get("Round").unwrap_or_default();
        let reason = record.tags.get("Termination").unwrap_or("unknown").into();
        Ok(Some(Self {
            round: round.parse().unwrap_or_else(|_| crc32fast::hash(round.as_bytes()).into()),
            red: red.into(),
            black: black.into(),
            ending: Termination { result, reason, detail: None },
            ended: String::new(),
            fen: record.start().to_string(),
            moves: record.moves().map(|mv| mv.to_string()).collect(),
            scores: Vec::new(),
            depths: Vec::new(),
            milliseconds: Vec::new(),
        }))
    }

    /// Only in Chuhe's own PGN does a pair share its round. Elsewhere a game pairs with the next one
    /// in which the same engines have the other colours.
    pub fn ready_to_pair(self, record: &Record) -> Self {
        let is_ours = record.tags.get("RedLimit").is_some();
        Self { round: if is_ours { self.round } else { 0 }, ..self }
    }

    pub fn to_pgn(&self, header: &super::Header, notation: Notation) -> Result<String> {
        let mut record = Record::new(self.fen.parse()?);
        record.result = match self.ending.result {
            PlayedResult::RedWins => GameResult::RedWins,
            PlayedResult::BlackWins => GameResult::BlackWins,
            PlayedResult::Draw => GameResult::Draw,
        };
        let limit = |name: &str| {
            let engine = header.engines.iter().find(|engine| engine.name == name);
            engine.map_or("", |engine| &engine.limit)
        };
        for (tag, value) in [
            ("Event", "Engine match"),
            ("Date", &self.ended.split('T').next().unwrap_or_default().replace('-', ".")),
            ("Round", &self.round.to_string()),
            ("Red", &self.red),
            ("Black", &self.black),
            ("RedLimit", limit(&self.red)),
            ("BlackLimit", limit(&self.black)),
            ("RuleSet", header.rules["set"].as_str().unwrap_or_default()),
            ("Termination", &self.ending.reason),
        ] {
            record.tags.set(tag, value);
        }

        let opening_plies = self.moves.len().saturating_sub(self.scores.len());
        let mut at = record.root();
        for (ply, text) in self.moves.iter().enumerate() {
            at = record.play(&at, text.parse()?)?;
            if let Some(index) = ply.checked_sub(opening_plies) {
                record.add_comment(at.node(), &self.comment(index));
            }
        }
        record.add_comment(at.node(), &self.ending.to_string());
        Ok(record.to_pgn(notation))
    }

    /// `+35/12 0.041s`, of the engines' move with this index.
    fn comment(&self, index: usize) -> String {
        let mut text = String::new();
        if let Some(Some(score)) = self.scores.get(index) {
            text += &format!("{score:+}");
            text.extend(self.depths.get(index).copied().flatten().map(|depth| format!("/{depth}")));
        }
        let seconds = self.milliseconds.get(index).map(|&time| time as f64 / 1000.0);
        text.extend(seconds.map(|seconds| format!(" {seconds:.3}s")));
        text
    }
}
