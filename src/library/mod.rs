//! A library of games in one SQLite file, with an index of every position. `docs/formats.md` has the schema.

mod add;
mod explore;
mod identity;
mod index;
mod names;
mod query;
mod scan;
mod stored_game;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rusqlite::functions::FunctionFlags;
use rusqlite::{Connection, ErrorCode, OpenFlags};

pub(crate) use self::add::{Added, Import};
pub(crate) use self::identity::Identity;
pub(crate) use self::index::{MoveCount, Reach};
pub(crate) use self::names::plain;
pub(crate) use self::query::{Condition, DateRange};
pub(crate) use self::scan::{BoardPattern, MaterialPattern};
pub(crate) use self::stored_game::Summary;

/// From 1, and never used again after a game is removed.
pub(crate) type GameId = u32;

/// "CHHE".
const APPLICATION_ID: i32 = 0x4348_4845;
const VERSION: i32 = 1;
const SCHEMA: &str = include_str!("schema.sql");
/// How long a writer waits for another, which holds the file for one batch of games at a time.
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) struct Library {
    connection: Connection,
    path: PathBuf,
    /// Whether this process has turned the write-ahead log on.
    is_writing: bool,
}

/// What a library holds.
pub(crate) struct Info {
    pub games: u64,
    pub annotated: u64,
    pub plies: u64,
    pub files: u64,
    /// The copies that were merged into other games.
    pub duplicates: u64,
    pub dates: Option<(String, String)>,
    pub players: u64,
    /// Those with most games, and how many they have.
    pub top_players: Vec<(String, u64)>,
}

impl Library {
    /// All that is read is of one moment, whatever another process writes meanwhile.
    pub fn open(path: &Path) -> Result<Self> {
        let library = Self::connect(path, false)?;
        library.connection.execute_batch("PRAGMA mmap_size = 2147418112; BEGIN")?;
        Ok(library)
    }

    /// Makes the file if there is none and `may_create`.
    pub fn open_to_write(path: &Path, may_create: bool) -> Result<Self> {
        let mut library = Self::connect(path, may_create)?;
        // With the log, readers do not wait for a writer.
        let set_up =
            "PRAGMA journal_mode = WAL; PRAGMA cache_size = -131072; PRAGMA journal_size_limit = 0";
        library.connection.execute_batch(set_up).with_context(|| library.cannot_write())?;
        library.is_writing = true;
        Ok(library)
    }

    fn connect(path: &Path, may_create: bool) -> Result<Self> {
        let open = || {
            ensure!(path.is_file() || (may_create && !path.exists()), "there is no such file");
            let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
            flags.set(OpenFlags::SQLITE_OPEN_CREATE, may_create);
            // SQLite gives some relative names, such as `:memory:`, a meaning of its own.
            let connection = Connection::open_with_flags(Path::new(".").join(path), flags)?;
            connection.busy_timeout(PATIENCE)?;
            connection.set_prepared_statement_cache_capacity(64);
            let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
            connection.create_scalar_function("plain", 1, flags, |call| {
                Ok(call.get::<Option<String>>(0)?.map(|text| names::plain(&text)))
            })?;
            check_schema(&connection, may_create)?;
            Ok(connection)
        };
        let connection =
            open().with_context(|| format!("cannot use the library {}", path.display()))?;
        Ok(Self { connection, path: path.into(), is_writing: false })
    }

    fn cannot_write(&self) -> String {
        format!("cannot write {}", self.path.display())
    }

    pub fn info(&self) -> Result<Info> {
        const TOP_PLAYERS: usize = 10;
        let count = |sql: &str| {
            self.connection.query_row(sql, [], |row| row.get::<_, i64>(0)).map(|it| it as u64)
        };
        let totals = "SELECT count(*), count(tree), total((length(moves) + 1) / 5), min(day), max(day) FROM games";
        let (games, annotated, plies, first, last): (
            i64,
            i64,
            f64,
            Option<String>,
            Option<String>,
        ) = self.connection.query_row(totals, [], |row| row.try_into())?;
        let mut top = self.connection.prepare(
            "SELECT name, sum(games) FROM (
                SELECT red AS name, count(*) AS games FROM games WHERE red NOT NULL GROUP BY red
                UNION ALL SELECT black, count(*) FROM games WHERE black NOT NULL GROUP BY black
            ) GROUP BY name",
        )?;
        let spellings = top.query_map([], |row| Ok((row.get(0)?, row.get::<_, i64>(1)? as u64)))?;
        let players = names::games_by_player(spellings.collect::<Result<_, _>>()?);
        Ok(Info {
            games: games as u64,
            annotated: annotated as u64,
            plies: plies as u64,
            files: count("SELECT count(*) FROM files")?,
            duplicates: count("SELECT count(*) FROM sources")?.saturating_sub(games as u64),
            dates: first.zip(last),
            players: players.len() as u64,
            top_players: players.into_iter().take(TOP_PLAYERS).collect(),
        })
    }
}

/// Writes the schema into an empty file if `may_create`. Any other file is left as it is.
fn check_schema(connection: &Connection, may_create: bool) -> Result<()> {
    const FOREIGN: &str =
        "it is not a library of Chuhe's; name the library first, and then the games";
    let read = || {
        let facts = "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
        connection.query_row(facts, [], |row| <(i32, i32, i64)>::try_from(row))
    };
    if may_create && read().is_ok_and(|facts| facts == (0, 0, 0)) {
        connection.execute_batch("PRAGMA page_size = 16384; BEGIN IMMEDIATE")?;
        // Another process may have come first.
        if read()? == (0, 0, 0) {
            let marks = format!(
                "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};"
            );
            connection.execute_batch(&(marks + SCHEMA))?;
        }
        connection.execute_batch("COMMIT")?;
    }
    match read() {
        Ok((APPLICATION_ID, VERSION, _)) => Ok(()),
        Ok((APPLICATION_ID, version, _)) => {
            bail!("it has version {version}, and this Chuhe reads version {VERSION}")
        }
        Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
            Err(error.into())
        }
        _ => bail!(FOREIGN),
    }
}

/// At rest the library is one file, which opens even in a folder that cannot be written. If another
/// process still has it open, the log stays until the next writer is done.
impl Drop for Library {
    fn drop(&mut self) {
        if self.is_writing {
            let _ = self.connection.execute_batch("ROLLBACK");
            let _ = self.connection.busy_timeout(Duration::ZERO);
            let _ = self.connection.execute_batch("PRAGMA journal_mode = DELETE");
        }
    }
}
