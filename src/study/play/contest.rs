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
pub(crate) enum Seat {
    Engine(Skill),
    Person(String),
}

impl Seat {
    pub(super) fn describe(&self, language: Language) -> String {
        let skill = match self {
            Self::Person(name) => return name.clone(),
            Self::Engine(skill) => skill,
        };
        let level = language.pick(format!("Chuhe level {skill}"), format!("楚河 {skill} 级"));
        match Skill::STEPS.iter().find(|step| step.skill == *skill) {
            Some(step) => format!("{level} ({})", language.pick(step.english, step.chinese)),
            None => level,
        }
    }
}

/// What is settled before the first move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    /// By [`Color::index`].
    pub seats: [Seat; 2],
    pub start: Position,
    pub rules: Rules,
}

pub(super) struct Contest {
    pub terms: Terms,
    game: Game,
    /// Kept as it was read, so that a user's notes in the file survive further moves.
    record: Record,
}

impl Contest {
    pub fn new(terms: Terms) -> Self {
        let mut record = Record::new(terms.start);
        let tags = &mut record.tags;
        tags.set("Event", "Casual game");
        tags.set("Date", jiff::Timestamp::now().strftime("%Y.%m.%d").to_string());
        for (color, seat) in Color::ALL.iter().zip(&terms.seats) {
            match seat {
                Seat::Person(name) => tags.set(&color.to_string(), name),
                Seat::Engine(skill) => {
                    tags.set(&color.to_string(), ENGINE_NAME);
                    tags.set(&format!("{color}Level"), skill.to_string());
                }
            }
        }
        tags.set("RuleSet", terms.rules.set.name());
        tags.set("MoveLimit", terms.rules.move_limit.to_string());
        tags.set("LenientWindow", terms.rules.lenient_window.to_string());
        tags.set("LenientThreshold", terms.rules.lenient_threshold.to_string());
        tags.set(VERSION_TAG, VERSION);
        Self { game: record.to_game(terms.rules), terms, record }
    }

    pub fn from_record(record: Record) -> Result<Self> {
        let version = record.tags.get(VERSION_TAG).context("it is not a game of chuhe play")?;
        ensure!(version == VERSION, "it is from a later release of Chuhe");
        let seats = [seat(&record, Color::Red)?, seat(&record, Color::Black)?];
        ensure!(seats.iter().any(|seat| matches!(seat, Seat::Person(_))), "no person plays in it");
        let rules = Rules {
            set: tag(&record, "RuleSet")?,
            move_limit: tag(&record, "MoveLimit")?,
            lenient_window: tag(&record, "LenientWindow")?,
            lenient_threshold: tag(&record, "LenientThreshold")?,
        };
        let terms = Terms { seats, start: *record.start(), rules };
        let mut contest = Self { game: record.to_game(rules), terms, record };
        contest.apply_the_rules();
        Ok(contest)
    }

    pub fn to_pgn(&self) -> String {
        self.record.to_pgn(Notation::Iccs)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn seat(&self, color: Color) -> &Seat {
        &self.terms.seats[color.index()]
    }

    /// The engine's side and level, unless two people play.
    pub fn engine(&self) -> Option<(Color, Skill)> {
        Color::ALL.into_iter().find_map(|color| match self.seat(color) {
            Seat::Engine(skill) => Some((color, *skill)),
            Seat::Person(_) => None,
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
        let mut shorter = Record::new(self.terms.start);
        shorter.tags = self.record.tags.clone();
        shorter.add_comment(NodeId::ROOT, self.record.comment(NodeId::ROOT));
        let mut end = shorter.root();
        for (mv, at) in self.record.main_line().take(plies) {
            end = shorter.play(&end, mv)?;
            shorter.add_comment(end.node(), self.record.comment(at.node()));
        }
        self.game = shorter.to_game(self.terms.rules);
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

fn seat(record: &Record, color: Color) -> Result<Seat> {
    let level = format!("{color}Level");
    match record.tags.get(&level) {
        Some(_) => tag(record, &level).map(Seat::Engine),
        None => Ok(Seat::Person(record.tags.get(&color.to_string()).unwrap_or("?").into())),
    }
}

fn tag<T: FromStr>(record: &Record, name: &str) -> Result<T> {
    let value = record.tags.get(name).and_then(|text| text.parse().ok());
    value.with_context(|| format!("its tag {name} is missing or wrong"))
}
