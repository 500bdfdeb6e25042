//! One game with its players, and how it is written as PGN.

use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use crate::board::{Color, Move, Position};
use crate::explain::Language;
use crate::record::{GameResult, NodeId, Notation, Record};
use crate::rules::{Game, Rules};
use crate::search::Skill;

/// The tag that marks a game of `chuhe play`, and the version of the other tags.
const VERSION_TAG: &str = "ChuhePlay";
const VERSION: &str = "1";
const ENGINE_NAME: &str = "Chuhe";
const TERMINATION: &str = "Termination";

/// Who plays a side.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Player {
    Engine(Skill),
    Person(String),
}

impl Player {
    pub(super) fn describe(&self, language: Language) -> String {
        let skill = match self {
            Self::Person(name) => return name.clone(),
            Self::Engine(skill) => skill,
        };
        let level = language.pick(format!("Chuhe level {skill}"), format!("楚河 {skill} 级"));
        match Skill::NAMED.iter().find(|step| step.skill == *skill) {
            Some(step) => format!("{level} ({})", language.pick(step.english, step.chinese)),
            None => level,
        }
    }
}

/// What is settled before the first move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameSettings {
    /// By [`Color::index`].
    pub players: [Player; 2],
    pub start: Position,
    pub rules: Rules,
}

pub(super) struct SavedGame {
    pub settings: GameSettings,
    game: Game,
    /// Kept as it was read, so that a user's notes in the file survive further moves.
    record: Record,
}

impl SavedGame {
    pub fn new(settings: GameSettings) -> Self {
        let mut record = Record::new(settings.start);
        let tags = &mut record.tags;
        tags.set("Event", "Casual game");
        tags.set("Date", jiff::Timestamp::now().strftime("%Y.%m.%d").to_string());
        for (color, player) in Color::ALL.iter().zip(&settings.players) {
            match player {
                Player::Person(name) => tags.set(&color.to_string(), name),
                Player::Engine(skill) => {
                    tags.set(&color.to_string(), ENGINE_NAME);
                    tags.set(&format!("{color}Level"), skill.to_string());
                }
            }
        }
        tags.set("RuleSet", settings.rules.set.name());
        tags.set("MoveLimit", settings.rules.move_limit.to_string());
        tags.set("LenientWindow", settings.rules.lenient_window.to_string());
        tags.set("LenientThreshold", settings.rules.lenient_threshold.to_string());
        tags.set(VERSION_TAG, VERSION);
        Self { game: record.to_game(settings.rules), settings, record }
    }

    pub fn from_record(record: Record) -> Result<Self> {
        let version = record.tags.get(VERSION_TAG).context("it is not a game of chuhe play")?;
        ensure!(version == VERSION, "it is from a later release of Chuhe");
        let players = [player(&record, Color::Red)?, player(&record, Color::Black)?];
        ensure!(
            players.iter().any(|player| matches!(player, Player::Person(_))),
            "no person plays in it"
        );
        let rules = Rules {
            set: tag(&record, "RuleSet")?,
            move_limit: tag(&record, "MoveLimit")?,
            lenient_window: tag(&record, "LenientWindow")?,
            lenient_threshold: tag(&record, "LenientThreshold")?,
        };
        let settings = GameSettings { players, start: *record.start(), rules };
        let mut saved = Self { game: record.to_game(rules), settings, record };
        saved.apply_the_rules();
        Ok(saved)
    }

    pub fn to_pgn(&self) -> String {
        self.record.to_pgn(Notation::FOR_PGN)
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn player(&self, color: Color) -> &Player {
        &self.settings.players[color.index()]
    }

    /// The engine's side and level, unless two people play.
    pub fn engine(&self) -> Option<(Color, Skill)> {
        Color::ALL.into_iter().find_map(|color| match self.player(color) {
            Player::Engine(skill) => Some((color, *skill)),
            Player::Person(_) => None,
        })
    }

    pub fn result(&self) -> GameResult {
        self.record.result
    }

    pub fn is_over(&self) -> bool {
        self.result() != GameResult::Unknown
    }

    pub fn play(&mut self, mv: Move) -> Result<()> {
        let end = self.record.main_line().last().map_or(self.record.root(), |(_, at)| at);
        self.record.play(&end, mv)?;
        self.game.play(mv)?;
        self.apply_the_rules();
        Ok(())
    }

    /// Goes back to the position after so many plies. The comments up to there are kept.
    pub fn go_back_to(&mut self, plies: usize) -> Result<()> {
        let mut shorter = Record::new(self.settings.start);
        shorter.tags = self.record.tags.clone();
        shorter.add_comment(NodeId::ROOT, self.record.comment(NodeId::ROOT));
        let mut end = shorter.root();
        for (mv, at) in self.record.main_line().take(plies) {
            end = shorter.play(&end, mv)?;
            shorter.add_comment(end.node(), self.record.comment(at.node()));
        }
        self.game = shorter.to_game(self.settings.rules);
        self.record = shorter;
        Ok(())
    }

    pub fn resign(&mut self, loser: Color) {
        self.end(GameResult::lost_by(loser), "resignation");
    }

    pub fn agree_to_a_draw(&mut self) {
        self.end(GameResult::Draw, "agreement");
    }

    fn apply_the_rules(&mut self) {
        if let Some(outcome) = self.game.outcome().filter(|_| !self.is_over()) {
            self.end(outcome.into(), outcome.reason.code());
        }
    }

    fn end(&mut self, result: GameResult, termination: &str) {
        self.record.result = result;
        self.record.tags.set(TERMINATION, termination);
    }
}

fn player(record: &Record, color: Color) -> Result<Player> {
    let level = format!("{color}Level");
    match record.tags.get(&level) {
        Some(_) => tag(record, &level).map(Player::Engine),
        None => Ok(Player::Person(record.tags.get(&color.to_string()).unwrap_or("?").into())),
    }
}

fn tag<T: FromStr>(record: &Record, name: &str) -> Result<T> {
    let value = record.tags.get(name).and_then(|text| text.parse().ok());
    value.with_context(|| format!("its tag {name} is missing or wrong"))
}
