//! The match file: a header line and then a line for each finished game, all in JSON.
//!
//! Lines are only ever appended, so a file is sound whenever its writer dies, but for a torn last
//! line. Files joined end to end are read as the runs that they were.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::io;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Match, PlayedGame};
use crate::client::Profile;
use crate::rules::Rules;
use crate::sys::MEBIBYTE;
use crate::sys::files::{append_whole, open_alone};

const FORMAT: &str = "chuhe-match";
const VERSION: u64 = 1;
/// Many times the longest game, so that a wrong file is not read whole.
const MAX_LINE_MEBIBYTES: usize = 4;

/// What decides the games of a run. A run is resumed only under an equal header.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u64,
    pub engines: Vec<EngineHeader>,
    pub rules: Value,
    adjudication: Value,
    openings: Value,
}

/// An engine's path is left out, as it differs from one computer to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EngineHeader {
    pub name: String,
    pub limit: String,
    options: BTreeMap<String, String>,
    arguments: Vec<String>,
    init: Vec<String>,
}

impl Header {
    pub fn new(matchup: &Match, seed: u64) -> Self {
        let engine = |Profile { name, spec, .. }: &Profile| EngineHeader {
            name: name.clone(),
            limit: spec.limit.to_string(),
            options: spec.options.iter().cloned().collect(),
            arguments: spec.arguments.clone(),
            init: spec.init.clone(),
        };
        let Match { profiles, openings, rules, adjudication, .. } = matchup;
        Self {
            format: FORMAT.into(),
            version: VERSION,
            engines: profiles.iter().map(engine).collect(),
            rules: describe(*rules),
            adjudication: json!(adjudication),
            openings: json!({ "count": openings.count(), "seed": seed, "crc32": openings.checksum() }),
        }
    }

    fn ensure_same(&self, wanted: &Self) -> Result<()> {
        let (stored, wanted) = (json!(self), json!(wanted));
        for (field, value) in wanted.as_object().into_iter().flatten() {
            let old = &stored[field];
            ensure!(old == value, "it was played with other {field}: {old}, not {value}");
        }
        Ok(())
    }
}

fn describe(rules: Rules) -> Value {
    json!({
        "set": rules.set.name(),
        "move_limit": rules.move_limit,
        "lenient_window": rules.lenient_window,
        "lenient_threshold": rules.lenient_threshold,
    })
}

/// A header and the games under it.
pub struct Run {
    /// Games from PGN have none.
    pub header: Option<Header>,
    pub games: Vec<PlayedGame>,
}

/// A match file that is open for more games, and closed to other runners.
pub struct MatchFile {
    file: File,
    path: PathBuf,
}

impl MatchFile {
    /// Starts the file, or with `resume` goes on with it and returns the games that it has.
    pub fn open(path: &Path, header: &Header, resume: bool) -> Result<(Self, Vec<PlayedGame>)> {
        let open = || {
            let mut file = open_alone(
                path,
                File::options().read(true).write(true).create(true).truncate(false),
            )?;
            ensure!(file.metadata()?.is_file(), "it is not a plain file");
            let is_new = file.metadata()?.len() == 0;
            ensure!(resume || is_new, "it exists; add --resume to go on with it");
            let Contents { mut runs, sound_length, lacks_line_end } = parse(&file)?;
            ensure!(runs.len() <= 1, "it holds several runs");
            runs.iter()
                .flat_map(|run| &run.header)
                .try_for_each(|stored| stored.ensure_same(header))?;
            file.set_len(sound_length)?;
            file.seek(SeekFrom::End(0))?;
            if lacks_line_end {
                file.write_all(b"\n")?;
            }
            if runs.is_empty() {
                append_line(&mut file, header)?;
            }
            let games = runs.pop().map(|run| run.games).unwrap_or_default();
            Ok((Self { file, path: path.into() }, games))
        };
        open().with_context(|| format!("cannot use {}", path.display()))
    }

    pub fn append(&mut self, game: &PlayedGame) -> Result<()> {
        append_line(&mut self.file, game)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn append_line(file: &mut File, value: &impl Serialize) -> io::Result<()> {
    append_whole(file, (serde_json::to_string(value)? + "\n").as_bytes())
}

#[derive(Default)]
struct Contents {
    runs: Vec<Run>,
    /// The bytes before a torn last line.
    sound_length: u64,
    lacks_line_end: bool,
}

fn parse(file: &File) -> Result<Contents> {
    const MAX_LINE: u64 = (MAX_LINE_MEBIBYTES * MEBIBYTE) as u64;
    let (mut input, mut contents) = (BufReader::new(file), Contents::default());
    for number in 1.. {
        let mut line = Vec::new();
        let length = input.by_ref().take(MAX_LINE + 1).read_until(b'\n', &mut line)? as u64;
        ensure!(length <= MAX_LINE, "line {number} is longer than {MAX_LINE_MEBIBYTES} MiB");
        let (runs, is_last) = (&mut contents.runs, !line.ends_with(b"\n"));
        match serde_json::from_slice(&line) {
            Ok(value) => take_line(value, runs).with_context(|| format!("line {number}"))?,
            Err(_) if is_last && (!runs.is_empty() || begins_as_header(&line)) => break,
            Err(_) if line.trim_ascii().is_empty() => {}
            Err(_) if runs.is_empty() => bail!("it is not a match file"),
            Err(_) => bail!("line {number} is damaged; delete it to keep the other games"),
        }
        contents.sound_length += length;
        contents.lacks_line_end = is_last;
    }
    Ok(contents)
}

fn begins_as_header(line: &[u8]) -> bool {
    let beginning = format!(r#"{{"format":"{FORMAT}""#);
    line.iter().zip(beginning.as_bytes()).all(|(byte, expected)| byte == expected)
}

fn take_line(value: Value, runs: &mut Vec<Run>) -> Result<()> {
    if value["format"] == FORMAT {
        let version = &value["version"];
        ensure!(*version == VERSION, "the file has version {version}; this Chuhe reads {VERSION}");
        runs.push(Run { header: Some(serde_json::from_value(value)?), games: Vec::new() });
        return Ok(());
    }
    let run = runs.last_mut().context("it is not a match file")?;
    let game: PlayedGame = serde_json::from_value(value)?;
    let is_entered = |name: &String| {
        run.header.iter().flat_map(|it| &it.engines).any(|engine| engine.name == *name)
    };
    ensure!(
        game.red != game.black && is_entered(&game.red) && is_entered(&game.black),
        "the players are not two of the header's engines"
    );
    run.games.push(game);
    Ok(())
}

/// Reads match files to be added up. Runs under equal headers become one, in which a game that is
/// given twice, as in a copy of a file, is kept once.
pub fn read_runs(paths: &[PathBuf]) -> Result<Vec<Run>> {
    let mut runs = Vec::new();
    for path in paths {
        let read = || parse(&File::open(path)?);
        runs.extend(read().with_context(|| format!("cannot read {}", path.display()))?.runs);
    }
    let mut merged: Vec<(Run, HashSet<_>)> = Vec::new();
    let mut places = HashMap::new();
    for Run { header, games } in runs {
        let index = *places.entry(json!(header).to_string()).or_insert_with(|| {
            merged.push((Run { header, games: Vec::new() }, HashSet::new()));
            merged.len() - 1
        });
        let (run, known) = &mut merged[index];
        run.games.extend(games.into_iter().filter(|game| known.insert(game.identity())));
    }
    Ok(merged.into_iter().map(|(run, _)| run).collect())
}
