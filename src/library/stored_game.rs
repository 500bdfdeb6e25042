//! A record as a row of `games`, and back.

use anyhow::{Context, Result};
use rusqlite::Row;
use serde_json::{Value, json};

use super::{GameId, Library, names};
use crate::board::{Move, Point, Position};
use crate::book::OpeningName;
use crate::record::{GameResult, Glyph, NodeId, Record};
use crate::rules::{Game, Rules};

/// No named opening is longer.
const OPENING_PLIES: usize = 40;
const RESULTS: [GameResult; 3] = [GameResult::RedWins, GameResult::BlackWins, GameResult::Draw];

/// The columns that hold the game itself. The others are made from them.
#[derive(PartialEq, Eq)]
pub struct StoredGame {
    pub result: GameResult,
    pub fen: Option<String>,
    pub moves: String,
    pub tree: Option<String>,
    pub tags: String,
}

/// What a list shows of a game.
pub struct Summary {
    pub id: GameId,
    pub red: Option<String>,
    pub black: Option<String>,
    /// The event; without players, the title or else the file's name comes first.
    pub occasion: String,
    pub day: Option<String>,
    pub result: String,
    pub plies: u32,
}

impl StoredGame {
    pub const COLUMNS: &str = "result, fen, moves, tree, tags";

    pub fn of(record: &Record) -> Self {
        let mut moves = String::new();
        for mv in record.moves() {
            let [from, to] =
                [mv.from(), mv.to()].map(|at| [at.file_letter(), char::from(b'0' + at.rank())]);
            moves.extend(from.into_iter().chain(to).chain([' ']));
        }
        moves.pop();
        let tags = record
            .tags
            .iter()
            .map(|(name, value)| format!("{}:{}", Value::from(name), Value::from(value)));
        Self {
            result: record.result,
            fen: (*record.start() != Position::start()).then(|| record.start().to_string()),
            moves,
            tree: record.is_annotated().then(|| tree_of(record)),
            tags: format!("{{{}}}", tags.collect::<Vec<_>>().join(",")),
        }
    }

    /// The row must begin with the [`COLUMNS`](Self::COLUMNS).
    pub fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let result = row.get_ref(0)?.as_str()?;
        let result = RESULTS.into_iter().find(|it| it.as_str() == result).unwrap_or_default();
        Ok(Self {
            result,
            fen: row.get(1)?,
            moves: row.get(2)?,
            tree: row.get(3)?,
            tags: row.get(4)?,
        })
    }

    /// All but the tags. Other tools may have written to the file, so every move is checked.
    pub fn to_tree(&self) -> Result<Record> {
        let start = self.fen.as_deref().map_or(Ok(Position::start()), str::parse)?;
        let mut record = match &self.tree {
            Some(tree) => read_tree(start, tree)?,
            None => {
                let moves = moves_in(self.moves.as_bytes()).collect::<Option<Vec<_>>>();
                Record::from_moves(start, moves.context("its moves are not ICCS")?)?
            }
        };
        record.result = self.result;
        Ok(record)
    }
}

/// The moves of the column `moves`.
#[inline]
pub fn moves_in(text: &[u8]) -> impl Iterator<Item = Option<Move>> {
    let point = |file: u8, rank: u8| Point::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'0'));
    text.chunks("h2e2 ".len()).map(move |word| {
        let &[a, b, c, d, ..] = word else { return None };
        Some(Move::new(point(a, b)?, point(c, d)?))
    })
}

fn tree_of(record: &Record) -> String {
    let node = |parent: Option<usize>, mv: Option<Move>, id| {
        let marks: Vec<_> = record.glyphs(id).iter().map(|glyph| glyph.0).collect();
        json!([parent, mv.map(|mv| mv.to_string()), record.comment(id), marks])
    };
    let (mut nodes, mut waiting) = (vec![node(None, None, NodeId::ROOT)], vec![(0, record.root())]);
    while let Some((parent, at)) = waiting.pop() {
        for (mv, next) in record.children(at) {
            waiting.push((nodes.len(), next));
            nodes.push(node(Some(parent), Some(mv), next.node()));
        }
    }
    Value::from(nodes).to_string()
}

fn read_tree(start: Position, text: &str) -> Result<Record> {
    type Node = (Option<usize>, Option<String>, String, Vec<u8>);
    let (mut record, mut places) = (Record::new(start), Vec::new());
    for (parent, mv, comment, marks) in serde_json::from_str::<Vec<Node>>(text)? {
        let at = match parent.zip(mv) {
            Some((parent, mv)) => {
                record.play(places.get(parent).context("a move has no parent")?, mv.parse()?)?
            }
            None => record.root(),
        };
        record.add_comment(at.node(), &comment);
        marks.into_iter().for_each(|mark| record.add_glyph(at.node(), Glyph(mark)));
        places.push(at);
    }
    Ok(record)
}

/// The columns that are there for searching: `red`, `black`, `event`, `day` and `opening`.
pub struct Facts {
    pub players: [Option<String>; 2],
    pub event: Option<String>,
    pub day: Option<String>,
    /// In Chinese and in English.
    pub opening: Option<[String; 2]>,
}

impl Facts {
    pub fn of(record: &Record) -> Self {
        let tag = |name| {
            record.tags.get(name).filter(|it| it.contains(char::is_alphanumeric)).map(String::from)
        };
        let mut game = Game::new(*record.start(), Rules::default());
        record.moves().take(OPENING_PLIES).for_each(|mv| game.push(mv));
        let named = OpeningName::of_game(&game).map(|it| [it.chinese.clone(), it.english.clone()]);
        Self {
            players: ["Red", "Black"].map(tag),
            event: tag("Event"),
            day: record.tags.get("Date").and_then(names::day),
            opening: named.or_else(|| Some([tag("Opening")?, String::new()])),
        }
    }
}

impl Library {
    pub(super) fn stored(&self, id: GameId) -> Result<StoredGame> {
        let sql = format!("SELECT {} FROM games WHERE id = ?", StoredGame::COLUMNS);
        Ok(self.connection.prepare_cached(&sql)?.query_row([id], StoredGame::from_row)?)
    }

    pub(super) fn tree(&self, id: GameId) -> Result<Record> {
        self.stored(id)?.to_tree().with_context(|| format!("game {id} is damaged"))
    }

    pub fn record(&self, id: GameId) -> Result<Record> {
        let mut record = self.tree(id)?;
        // Unlike a map of ours, SQLite keeps their order.
        let sql = "SELECT key, CAST(value AS TEXT) FROM games, json_each(tags) WHERE games.id = ?";
        for tag in self
            .connection
            .prepare_cached(sql)?
            .query_map([id], |row| <(String, String)>::try_from(row))?
        {
            let (name, value) = tag?;
            record.tags.set(&name, value);
        }
        Ok(record)
    }

    /// Each file that the game came from, with its place there.
    pub fn sources(&self, id: GameId) -> Result<Vec<(String, u32)>> {
        let sql = "SELECT path, number FROM sources JOIN files ON file = files.id WHERE game = ?";
        let mut statement = self.connection.prepare_cached(sql)?;
        Ok(statement.query_map([id], |row| row.try_into())?.collect::<Result<_, _>>()?)
    }

    pub fn summary(&self, id: GameId) -> Result<Summary> {
        let sql = "SELECT red, black, event, tags ->> 'Title', day, result, (length(moves) + 1) / 5 FROM games WHERE id = ?";
        type Text = Option<String>;
        let (red, black, event, mut title, day, result, plies): (Text, Text, Text, Text, _, _, _) =
            self.connection.prepare_cached(sql)?.query_row([id], |row| row.try_into())?;
        let has_players = red.is_some() || black.is_some();
        if !has_players && title.is_none() {
            let stem = |(path, _): (String, u32)| Some(path.rsplit(['/', '\\']).next()?.to_owned());
            title = self.sources(id)?.pop().and_then(stem);
        }
        let title = title.filter(|_| !has_players || event.is_none());
        let occasion = title.into_iter().chain(event).collect::<Vec<_>>().join(", ");
        Ok(Summary { id, red, black, occasion, day, result, plies })
    }
}
