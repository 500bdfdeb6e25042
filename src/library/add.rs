//! Changes to a library. Each batch of them is one transaction with its index, so a kill or a full
//! disk loses only the batch under way.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Context, Result};
use rusqlite::params;

use super::identity::{Identity, merge};
use super::index::segment_of;
use super::names::plain;
use super::stored_game::{Facts, StoredGame};
use super::{GameId, Library};
use crate::record::Record;

/// A batch also ends with its segment.
const BATCH_GAMES: usize = 1 << 16;

#[derive(Clone, Copy, Default)]
pub struct Added {
    pub new: u64,
    /// The copies of games that were there.
    pub duplicates: u64,
    /// Those of them that brought tags, comments or variations.
    pub enriching: u64,
}

pub struct Import<'a> {
    library: &'a Library,
    /// What is safely in the file.
    pub saved: Added,
    pub so_far: Added,
    /// The games of the open transaction.
    batch: usize,
    changed_segments: BTreeSet<u32>,
    file: Option<(String, i64)>,
    known_names: HashSet<(&'static str, String)>,
}

impl<'a> Import<'a> {
    pub fn new(library: &'a Library) -> Self {
        let (saved, so_far, changed_segments, known_names) = Default::default();
        Self { library, saved, so_far, batch: 0, changed_segments, file: None, known_names }
    }

    /// `number` is the game's place in its `file`.
    pub fn add(&mut self, record: &Record, file: &str, number: usize) -> Result<()> {
        self.try_add(record, file, number).with_context(|| self.library.cannot_write())
    }

    pub fn commit(&mut self) -> Result<()> {
        self.try_commit().with_context(|| self.library.cannot_write())
    }

    fn try_add(&mut self, record: &Record, file: &str, number: usize) -> Result<()> {
        let connection = &self.library.connection;
        if self.batch == 0 {
            connection.execute_batch("BEGIN IMMEDIATE")?;
        }
        self.batch += 1;
        let (game, fingerprint) = (StoredGame::of(record), Identity::fingerprint(record));
        let source = (self.file_id(file)?, number as i64);
        let id = match self.merge_with_copy(record, &game, fingerprint, source)? {
            Some(id) => id,
            None => {
                self.so_far.new += 1;
                self.write(None, record, &game, fingerprint)?
            }
        };
        connection
            .prepare_cached("INSERT OR IGNORE INTO sources VALUES (?, ?, ?)")?
            .execute(params![id, source.0, source.1])?;
        let ends_segment = segment_of(id + 1) != segment_of(id);
        if ends_segment || self.batch == BATCH_GAMES { self.try_commit() } else { Ok(()) }
    }

    /// The game that `record` is a copy of, if there is one.
    fn merge_with_copy(
        &mut self,
        record: &Record,
        game: &StoredGame,
        fingerprint: i64,
        (file, number): (i64, i64),
    ) -> Result<Option<GameId>> {
        let library = self.library;
        // The game that an earlier import made of this record comes first.
        let sql = "SELECT id, (tags, result, tree) IS (?2, ?3, ?4) AS is_same FROM games
                   WHERE fingerprint = ?1 AND moves = ?5
                   ORDER BY is_same DESC, EXISTS (SELECT * FROM sources WHERE (game, file, number) = (id, ?6, ?7)) DESC, id";
        let mut statement = library.connection.prepare_cached(sql)?;
        let values = params![
            fingerprint,
            game.tags,
            game.result.as_str(),
            game.tree,
            game.moves,
            file,
            number
        ];
        let candidates = statement
            .query_map(values, |row| <(GameId, bool)>::try_from(row))?
            .collect::<Result<Vec<_>, _>>()?;
        for (id, is_same) in candidates {
            if !is_same {
                let mut kept = library.record(id)?;
                let (before, moves) = (StoredGame::of(&kept), kept.move_count());
                // Two trees that are too large together stay two games.
                if !Identity::of(&kept).fits(&Identity::of(record))
                    || merge(&mut kept, record).is_err()
                {
                    continue;
                }
                let after = StoredGame::of(&kept);
                if after != before {
                    let was_changed = self.changed_segments.contains(&segment_of(id));
                    self.so_far.enriching += 1;
                    self.write(Some(id), &kept, &after, fingerprint)?;
                    if !was_changed && kept.move_count() == moves && after.result == before.result {
                        self.changed_segments.remove(&segment_of(id));
                    }
                }
            }
            self.so_far.duplicates += 1;
            return Ok(Some(id));
        }
        Ok(None)
    }

    fn write(
        &mut self,
        id: Option<GameId>,
        record: &Record,
        game: &StoredGame,
        fingerprint: i64,
    ) -> Result<GameId> {
        let connection = &self.library.connection;
        let Facts { players: [red, black], event, day, opening } = Facts::of(record);
        let (name, words) =
            opening.map(|it| (it[0].clone(), it.map(|name| plain(&name)).join(" "))).unzip();
        let values = params![
            id,
            red,
            black,
            event,
            day,
            game.result.as_str(),
            name,
            game.fen,
            game.moves,
            game.tags,
            game.tree,
            fingerprint
        ];
        let id = connection
            .prepare_cached(
                "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            )?
            .insert(values)?;
        for (kind, name, words) in [
            ("player", red, None),
            ("player", black, None),
            ("event", event, None),
            ("opening", name, words),
        ] {
            if let Some(name) = name.filter(|name| self.known_names.insert((kind, name.clone()))) {
                let words = words.unwrap_or_else(|| plain(&name));
                connection
                    .prepare_cached("INSERT OR IGNORE INTO names VALUES (?, ?, ?)")?
                    .execute([kind, &name, &words])?;
            }
        }
        let id = GameId::try_from(id)
            .ok()
            .filter(|&id| id < GameId::MAX)
            .context("it has no room for more games")?;
        self.changed_segments.insert(segment_of(id));
        Ok(id)
    }

    fn file_id(&mut self, path: &str) -> Result<i64> {
        if let Some((_, id)) = self.file.as_ref().filter(|it| it.0 == path) {
            return Ok(*id);
        }
        let sql = "INSERT INTO files (path) VALUES (?) ON CONFLICT DO UPDATE SET path = path RETURNING id";
        let id =
            self.library.connection.prepare_cached(sql)?.query_row([path], |row| row.get(0))?;
        Ok(self.file.insert((path.into(), id)).1)
    }

    fn try_commit(&mut self) -> Result<()> {
        if self.batch > 0 {
            std::mem::take(&mut self.changed_segments)
                .into_iter()
                .try_for_each(|it| self.library.rebuild_index(it))?;
            self.library.connection.execute_batch("COMMIT")?;
            // Between batches, another process may remove names and files.
            (self.saved, self.batch, self.file) = (self.so_far, 0, None);
            self.known_names.clear();
        }
        Ok(())
    }
}

impl Library {
    /// Removes all of `games`, or none.
    pub fn remove(&self, games: &[GameId]) -> Result<()> {
        let remove = || -> Result<()> {
            self.connection.execute_batch("BEGIN IMMEDIATE")?;
            for &id in games {
                self.connection.prepare_cached("DELETE FROM games WHERE id = ?")?.execute([id])?;
                self.connection
                    .prepare_cached("DELETE FROM sources WHERE game = ?")?
                    .execute([id])?;
            }
            BTreeSet::from_iter(games.iter().map(|&id| segment_of(id)))
                .into_iter()
                .try_for_each(|it| self.rebuild_index(it))?;
            Ok(self.connection.execute_batch(
                "DELETE FROM files WHERE id NOT IN (SELECT file FROM sources);
                 DELETE FROM names WHERE CASE kind
                     WHEN 'player' THEN NOT EXISTS (SELECT * FROM games WHERE red = name) AND NOT EXISTS (SELECT * FROM games WHERE black = name)
                     WHEN 'event' THEN NOT EXISTS (SELECT * FROM games WHERE event = name)
                 END;
                 COMMIT",
            )?)
        };
        remove().with_context(|| self.cannot_write())
    }
}
