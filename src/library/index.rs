//! The index of positions.
//!
//! Games fall into *segments* by their ids, and a segment's index is made anew whenever one of its
//! games changes. A *posting* is a game's place in its segment, with a bit that says that the
//! position is only in a variation.
//!
//! A position that is common in a segment has a row with its whole key, its postings, and the results
//! of each move. The many others share 4,096 rows by the top of their keys, and keep 32 more bits.
//! That is not enough to be sure, so the few games that such a row names are replayed.

use anyhow::{Context, Result};
use rayon::prelude::*;
use rusqlite::{OptionalExtension, params};

use super::stored_game::StoredGame;
use super::{GameId, Library};
use crate::board::{Move, Point, Position};
use crate::book::Results;
use crate::record::{GameResult, Record};

const SEGMENT_BITS: u32 = 15;
const IN_VARIATION: u16 = 1 << SEGMENT_BITS;
const BUCKET_BITS: u32 = 12;
const RARE_BYTES: usize = 6;
/// A move, its four counts of results, and a game.
const MOVE_BYTES: usize = 12;
const COMMON_GAMES: usize = 8;

/// Where in a game a position is looked for.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    pub mirror_images: bool,
    pub variations: bool,
}

/// The games in which a move was played.
#[derive(Clone, Copy)]
pub struct MoveCount {
    pub mv: Move,
    pub results: Results,
    /// The latest that was added.
    pub example: GameId,
}

/// A position in a game, and a move that was made from it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Occurrence {
    key: u64,
    place: u16,
    is_in_variation: bool,
    /// Only the main line's moves are counted.
    mv: Option<Move>,
}

pub fn segment_of(id: GameId) -> u32 {
    id >> SEGMENT_BITS
}

fn bucket_row(segment: u32, key: u64) -> i64 {
    i64::from(segment) << BUCKET_BITS | (key >> (u64::BITS - BUCKET_BITS)) as i64
}

/// Each position of a record, with whether it is in a variation and the moves made from it.
pub fn visit(record: &Record, mut visit: impl FnMut(&Position, bool, &[(Move, bool)])) {
    let (mut waiting, mut moves) = (vec![record.root()], Vec::new());
    while let Some(at) = waiting.pop() {
        moves.clear();
        for (mv, next) in record.children(at) {
            moves.push((mv, next.nesting() > 0));
            waiting.push(next);
        }
        visit(at.position(), at.nesting() > 0, &moves);
    }
}

fn occurrences(place: u16, record: &Record) -> Vec<Occurrence> {
    let mut found = Vec::new();
    visit(record, |position, is_in_variation, moves| {
        let mv = moves.first().filter(|it| !it.1).map(|it| it.0);
        found.push(Occurrence { key: position.key(), place, is_in_variation, mv });
    });
    found
}

impl Library {
    pub(super) fn rebuild_index(&self, segment: u32) -> Result<()> {
        let (first, mut results) =
            (segment << SEGMENT_BITS, vec![GameResult::Unknown; 1 << SEGMENT_BITS]);
        let sql = format!("SELECT {}, id FROM games WHERE id BETWEEN ? AND ?", StoredGame::COLUMNS);
        let mut statement = self.connection.prepare_cached(&sql)?;
        let read =
            |row: &rusqlite::Row| Ok((row.get::<_, GameId>("id")?, StoredGame::from_row(row)?));
        let games = statement
            .query_map([first, first + u32::from(IN_VARIATION - 1)], read)?
            .collect::<Result<Vec<_>, _>>()?;
        games.iter().for_each(|(id, game)| results[(id - first) as usize] = game.result);
        let of_game = |(id, game): (GameId, StoredGame)| {
            let record = game.to_tree().with_context(|| format!("game {id} is damaged"))?;
            Ok(occurrences((id - first) as u16, &record))
        };
        let mut all = games.into_par_iter().map(of_game).collect::<Result<Vec<_>>>()?.concat();
        all.par_sort_unstable();
        all.dedup();

        let rows = [0, u64::MAX].map(|key| bucket_row(segment, key));
        self.connection.execute("DELETE FROM rare_positions WHERE id BETWEEN ? AND ?", rows)?;
        self.connection.execute("DELETE FROM common_positions WHERE segment = ?", [segment])?;
        let mut add_rare =
            self.connection.prepare_cached("INSERT INTO rare_positions VALUES (?, ?)")?;
        let mut add_common =
            self.connection.prepare_cached("INSERT INTO common_positions VALUES (?, ?, ?, ?)")?;
        for bucket in all.chunk_by(|a, b| bucket_row(0, a.key) == bucket_row(0, b.key)) {
            let mut rare = Vec::new();
            for position in bucket.chunk_by(|a, b| a.key == b.key) {
                // A game's main line sorts before its variations.
                let games = position.chunk_by(|a, b| a.place == b.place).map(|it| it[0]);
                let postings = games.map(|it| {
                    (it.place | if it.is_in_variation { IN_VARIATION } else { 0 }).to_le_bytes()
                });
                let key = position[0].key;
                if position.len() < COMMON_GAMES {
                    postings.for_each(|posting| {
                        rare.extend((key as u32).to_le_bytes().into_iter().chain(posting))
                    });
                } else {
                    let (moves, postings) =
                        (move_counts(position, &results), Vec::from_iter(postings.flatten()));
                    add_common.execute(params![segment, key as i64, moves, postings])?;
                }
            }
            add_rare.execute(params![bucket_row(segment, bucket[0].key), rare])?;
        }
        Ok(())
    }

    /// The games that have `position`, in order.
    pub(super) fn games_with(&self, position: &Position, reach: Reach) -> Result<Vec<GameId>> {
        let mut games = Vec::new();
        for position in images(position, reach) {
            let found = self.look_up(position.key(), reach.variations)?;
            games.extend(found.common);
            for id in found.unsure {
                let mut is_there = false;
                visit(&self.tree(id)?, |at, is_in_variation, _| {
                    is_there |=
                        at.key() == position.key() && (reach.variations || !is_in_variation);
                });
                games.extend(is_there.then_some(id));
            }
        }
        // This is quick on runs that are in order already.
        games.sort();
        games.dedup();
        Ok(games)
    }

    pub(super) fn look_up(&self, key: u64, has_variations: bool) -> Result<Postings> {
        let last = self
            .connection
            .query_row("SELECT max(id) FROM games", [], |row| row.get::<_, Option<GameId>>(0))?;
        let mut common = self.connection.prepare_cached(
            "SELECT moves, postings FROM common_positions WHERE segment = ? AND key = ?",
        )?;
        let mut rare =
            self.connection.prepare_cached("SELECT postings FROM rare_positions WHERE id = ?")?;
        let mut found = Postings::default();
        for segment in 0..=segment_of(last.unwrap_or(0)) {
            let game = |posting: u16| {
                let is_wanted = has_variations || posting & IN_VARIATION == 0;
                is_wanted.then_some(segment << SEGMENT_BITS | GameId::from(posting & !IN_VARIATION))
            };
            let row = common
                .query_row(params![segment, key as i64], |row| <(Vec<u8>, Vec<u8>)>::try_from(row));
            if let Some((moves, postings)) = row.optional()? {
                found.common.extend(
                    postings.as_chunks().0.iter().filter_map(|&it| game(u16::from_le_bytes(it))),
                );
                found.moves.extend(
                    moves.as_chunks().0.iter().filter_map(|bytes| read_move_count(bytes, segment)),
                );
            } else if let Some(bytes) = rare
                .query_row([bucket_row(segment, key)], |row| row.get::<_, Vec<u8>>(0))
                .optional()?
            {
                let same = bytes
                    .as_chunks::<RARE_BYTES>()
                    .0
                    .iter()
                    .filter(|it| it.starts_with(&(key as u32).to_le_bytes()));
                found.unsure.extend(
                    same.filter_map(|&[.., low, high]| game(u16::from_le_bytes([low, high]))),
                );
            }
        }
        found.unsure.dedup();
        Ok(found)
    }
}

/// What the index has under one key.
#[derive(Default)]
pub struct Postings {
    pub common: Vec<GameId>,
    /// Those of the main lines of the `common` games, segment by segment.
    pub moves: Vec<MoveCount>,
    /// The games that probably have the position.
    pub unsure: Vec<GameId>,
}

/// The position, and its mirror image if that is wanted and is another.
pub fn images(position: &Position, reach: Reach) -> Vec<Position> {
    let mirrored =
        Some(position.mirrored()).filter(|it| reach.mirror_images && it.key() != position.key());
    [*position].into_iter().chain(mirrored).collect()
}

fn move_counts(position: &[Occurrence], results: &[GameResult]) -> Vec<u8> {
    let mut moves: Vec<_> = position.iter().filter_map(|it| Some((it.mv?, it.place))).collect();
    moves.sort_unstable();
    let mut bytes = Vec::new();
    for games in moves.chunk_by(|a, b| a.0 == b.0) {
        let mut counted = Results::default();
        games.iter().for_each(|&(_, place)| counted.add(results[usize::from(place)]));
        let ((mv, example), Results { red_wins, draws, black_wins, unknown }) =
            (games[games.len() - 1], counted);
        let points = u16::from_le_bytes([mv.from(), mv.to()].map(|point| point.index() as u8));
        let counts = [red_wins, draws, black_wins, unknown].map(|count| count as u16);
        bytes
            .extend([points].into_iter().chain(counts).chain([example]).flat_map(u16::to_le_bytes));
    }
    bytes
}

fn read_move_count(bytes: &[u8; MOVE_BYTES], segment: u32) -> Option<MoveCount> {
    let point = |index: u8| Point::all().nth(index.into());
    let [_, red_wins, draws, black_wins, unknown, example] =
        std::array::from_fn(|word| u32::from(u16::from_le_bytes(bytes.as_chunks().0[word])));
    Some(MoveCount {
        mv: Move::new(point(bytes[0])?, point(bytes[1])?),
        results: Results { red_wins, draws, black_wins, unknown },
        example: segment << SEGMENT_BITS | example,
    })
}
