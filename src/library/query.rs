//! Finds the games that meet some conditions.

use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use rusqlite::{Row, ToSql};
use serde_json::Value;

use super::index::Reach;
use super::names::{day, is_same_player, plain};
use super::scan::Scan;
use super::{BoardPattern, GameId, Library, MaterialPattern};
use crate::board::{Color, Position};
use crate::record::GameResult;

/// Up to this many games, it is quicker to fetch each than to go through them all.
const FEW_GAMES: usize = 50_000;
const SUGGESTIONS: usize = 5;
const LEAST_LIKENESS: f64 = 0.5;

/// Those that an index answers come first.
#[derive(Clone)]
pub enum Condition {
    Ids(Vec<GameId>),
    /// On this side, if one is given.
    Player(String, Option<Color>),
    Event(String),
    Position(Box<Position>, Reach),
    Opening(String),
    Date(DateRange),
    Result(GameResult),
    File(String),
    /// In any tag, or in the name of a file.
    Text(String),
    Board(Option<MaterialPattern>, Option<BoardPattern>, Reach),
}

/// From the first day to the last, as `day` holds them.
#[derive(Clone)]
pub struct DateRange([String; 2]);

impl FromStr for DateRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const EXPECTED: &str = "expected a year, month or day, or a range such as 1990..1995-06";
        let is_year = |part: &str| part.len() == 4 && part.parse::<u16>().is_ok();
        let years = text.split_once('-').filter(|(from, to)| is_year(from) && is_year(to));
        let (from, to) = text.split_once("..").or(years).unwrap_or((text, text));
        let bound = |text: &str| {
            let parts = text.split(|c: char| !c.is_numeric()).filter(|it| !it.is_empty()).count();
            let whole = day(text).filter(|day| day.split('-').count() >= parts);
            if text.trim().is_empty() { Ok(String::new()) } else { whole.context(EXPECTED) }
        };
        // The tilde sorts after all that can follow.
        let [from, to] = [bound(from)?, bound(to)? + "~"];
        ensure!(from <= to, "the range ends before it begins");
        Ok(Self([from, to]))
    }
}

impl Library {
    /// The games that meet all `conditions`, in the order in which they were added.
    pub fn find<'a>(
        &self,
        conditions: impl IntoIterator<Item = &'a Condition>,
    ) -> Result<Vec<GameId>> {
        let mut found: Option<Vec<GameId>> = None;
        for condition in conditions {
            let games = self.meeting(condition, found.as_deref())?;
            found = Some(match found {
                Some(earlier) => common_to(earlier, games),
                None => games,
            });
        }
        found.map_or_else(|| self.select("0", "1", &[], None, |_, _| Ok(true)), Ok)
    }

    /// It may leave out the games that are not `within` those.
    fn meeting(&self, condition: &Condition, within: Option<&[GameId]>) -> Result<Vec<GameId>> {
        let select = |test: &str, values: &[&dyn ToSql], within| {
            self.select("0", test, values, within, |_, _| Ok(true))
        };
        let is_named = |column| format!("{column} IN (SELECT value FROM json_each(?1))");
        let names =
            |kind, text| Ok::<_, Error>(Value::from(self.names_like(kind, text)?).to_string());
        match condition {
            Condition::Ids(ids) => select(
                "id IN (SELECT value FROM json_each(?1))",
                &[&Value::from(ids.clone()).to_string()],
                None,
            ),
            Condition::Player(name, side) => {
                let sides =
                    Color::ALL.into_iter().filter(|&color| side.is_none_or(|side| side == color));
                let tests: Vec<_> =
                    sides.map(|color| is_named(["red", "black"][color.index()])).collect();
                select(&tests.join(" OR "), &[&names("player", name)?], None)
            }
            Condition::Event(name) => select(&is_named("event"), &[&names("event", name)?], None),
            Condition::Position(position, reach) => self.games_with(position, *reach),
            Condition::Opening(name) => {
                let by_tags = "instr(plain(concat(tags ->> 'ECCO', tags ->> 'Opening', tags ->> 'Variation')), ?2)";
                let has_tags = "(instr(tags, '\"ECCO\"') OR instr(tags, '\"Opening\"'))";
                let test = format!("{} OR {has_tags} AND {by_tags}", is_named("opening"));
                select(&test, &[&names("opening", name)?, &plain(name)], within)
            }
            Condition::Date(DateRange([from, to])) => {
                select("day BETWEEN ?1 AND ?2", &[from, to], within)
            }
            Condition::Result(result) => select("result = ?1", &[&result.as_str()], within),
            Condition::File(path) => select(&in_file("instr(path, ?1)"), &[path], None),
            Condition::Text(text) => {
                let in_tag = "EXISTS (SELECT * FROM json_each(tags) WHERE instr(plain(value), ?1))";
                select(
                    &format!("{} OR {in_tag}", in_file("instr(plain(path), ?1)")),
                    &[&plain(text)],
                    None,
                )
            }
            Condition::Board(material, board, reach) => {
                self.scan(&Scan::new(material.as_ref(), board.as_ref(), *reach), within)
            }
        }
    }

    /// The games that pass an SQL `test`, and then `keep`, which gets the id and the other `columns`.
    pub(super) fn select(
        &self,
        columns: &str,
        test: &str,
        values: &[&dyn ToSql],
        within: Option<&[GameId]>,
        keep: impl Fn(GameId, &Row) -> Result<bool>,
    ) -> Result<Vec<GameId>> {
        let few = within
            .filter(|games| games.len() <= FEW_GAMES)
            .map(|games| Value::from(games).to_string());
        let among = few
            .as_ref()
            .map(|_| format!("id IN (SELECT value FROM json_each(?{})) AND", values.len() + 1));
        let sql =
            format!("SELECT id, {columns} FROM games WHERE {} ({test})", among.unwrap_or_default());
        let values: Vec<_> =
            values.iter().copied().chain(few.iter().map(|it| it as &dyn ToSql)).collect();
        let (mut statement, mut games) = (self.connection.prepare(&sql)?, Vec::new());
        let mut rows = statement.query(&*values)?;
        while let Some(row) = rows.next()? {
            let id = row.get(0)?;
            games.extend(keep(id, row)?.then_some(id));
        }
        games.sort_unstable();
        Ok(games)
    }

    /// The names that contain `text`. A player's whole name means that player, and no longer name.
    fn names_like(&self, kind: &str, text: &str) -> Result<Vec<String>> {
        let wanted = plain(text);
        let sql = "SELECT name, plain FROM names WHERE kind = ?1 AND instr(plain, ?2) AND ?2 != ''";
        let mut statement = self.connection.prepare_cached(sql)?;
        let mut names = statement
            .query_map([kind, &wanted], |row| <(String, String)>::try_from(row))?
            .collect::<Result<Vec<_>, _>>()?;
        if kind == "player" && names.iter().any(|it| it.1 == wanted) {
            names.retain(|it| is_same_player(&it.1, &wanted));
        }
        Ok(names.into_iter().map(|it| it.0).collect())
    }

    /// Names that are spelt nearly like the one in `condition`, the nearest first.
    pub fn near_names(&self, condition: &Condition) -> Result<Vec<String>> {
        let (kind, wanted) = match condition {
            Condition::Player(name, _) => ("player", plain(name)),
            Condition::Event(name) => ("event", plain(name)),
            Condition::Opening(name) => ("opening", plain(name)),
            _ => return Ok(Vec::new()),
        };
        let (mut near, length) = (Vec::new(), wanted.chars().count().max(1));
        let mut statement =
            self.connection.prepare("SELECT name, plain FROM names WHERE kind = ?")?;
        for row in statement.query_map([kind], |row| <(String, String)>::try_from(row))? {
            let (name, words) = row?;
            let letters: Vec<_> = words.chars().collect();
            let likeness = |text: &str| strsim::normalized_damerau_levenshtein(text, &wanted);
            let parts = letters.windows(length).map(|part| likeness(&String::from_iter(part)));
            near.push((parts.fold(likeness(&words), f64::max), likeness(&words), name));
        }
        near.retain(|it| it.0 >= LEAST_LIKENESS);
        near.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1)));
        Ok(near.into_iter().take(SUGGESTIONS).map(|it| it.2).collect())
    }
}

fn in_file(test: &str) -> String {
    format!("id IN (SELECT game FROM sources WHERE file IN (SELECT id FROM files WHERE {test}))")
}

/// Both are in order.
pub(super) fn common_to(one: Vec<GameId>, other: Vec<GameId>) -> Vec<GameId> {
    let (mut fewer, more) = if one.len() < other.len() { (one, other) } else { (other, one) };
    fewer.retain(|id| more.binary_search(id).is_ok());
    fewer
}
