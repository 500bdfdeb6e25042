//! Measures `chuhe library` on synthetic games, and holds its answers to a plain replay of them all.
//!
//! Arguments: the executable, a file of real games for the openings, a scratch folder, and the number of games.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use chuhe::board::{Move, Piece, PieceKind, Point, Position};
use chuhe::record::{Notation, Reader, Record};
use engine_tests::synthetic_game;

const OPENING_PLIES: usize = 24;
const RUNS: usize = 5;

type Test = Box<dyn Fn(&Position) -> bool>;

/// A search, and the games in which the replay met it.
struct Query {
    name: &'static str,
    flags: [String; 2],
    test: Test,
    games: usize,
}

fn main() -> Result<()> {
    let [_, chuhe, real, folder, count] = &Vec::from_iter(std::env::args())[..] else {
        bail!("usage: measure-library CHUHE GAMES FOLDER COUNT");
    };
    let opening = |game: Record| game.moves().take(OPENING_PLIES).collect();
    let openings: Vec<Vec<Move>> =
        Reader::open(real)?.filter_map(|entry| entry.record.ok()).map(opening).collect();
    let game = |number: u32| {
        synthetic_game(
            number,
            &openings[number as usize % openings.len()],
            50 + number as usize % 77,
        )
    };
    let (folder, count) = (Path::new(folder), count.parse()?);
    let (pgn, library) = (folder.join("games.pgn"), folder.join("games.db"));
    ensure!(!library.exists(), "{} is in the way", library.display());
    fs::create_dir_all(folder)?;

    let (mut queries, mut plies) = (queries(&game(count / 2)), 0);
    let mut out = BufWriter::new(File::create(&pgn)?);
    for game in (0..count).map(game) {
        let positions = positions(&game);
        plies += positions.len() - 1;
        queries.iter_mut().for_each(|it| it.games += usize::from(positions.iter().any(&it.test)));
        writeln!(out, "{}", game.to_pgn(Notation::Iccs))?;
    }
    out.flush()?;

    let command = |action: &str| {
        let mut command = Command::new(chuhe);
        command.args(["library", action]).arg(&library).args(["--lang", "en"]);
        command
    };
    let (time, peak) = import(command("add").arg(&pgn))?;
    let (mean, megabytes) =
        (plies as f64 / f64::from(count), library.metadata()?.len() / 1_000_000);
    println!(
        "{count} games of {mean:.1} plies: {time:.0?}, {peak} MiB of memory, {megabytes} MB of disk\n"
    );
    println!("| Search | Games | `find` | `explore` |\n|---|---|---|---|");
    for Query { name, flags, games, .. } in &queries {
        let find = median_time(command("find").args(flags), *games)?;
        let explore =
            (flags[0] == "--fen").then(|| median_time(command("explore").args(flags), *games));
        println!("| {name} | {games} | {find} | {} |", explore.transpose()?.unwrap_or_default());
    }
    Ok(())
}

fn positions(game: &Record) -> Vec<Position> {
    [*game.start()].into_iter().chain(game.main_line().map(|(_, at)| *at.position())).collect()
}

fn queries(game: &Record) -> Vec<Query> {
    let query = |name, flag: &str, value: &str, test| Query {
        name,
        flags: [flag, value].map(String::from),
        test,
        games: 0,
    };
    let positions = positions(game);
    let position = |(name, ply): (_, usize)| {
        let key = positions[ply].key();
        query(
            name,
            "--fen",
            &positions[ply].to_string(),
            Box::new(move |it: &Position| it.key() == key) as Test,
        )
    };
    let plies = [
        ("The start", 0),
        ("After 2 plies", 2),
        ("After 20 plies", 20),
        ("A game's end", positions.len() - 1),
    ];
    let mut queries = Vec::from(plies.map(position));
    let wanted = [(2, 8, 'N'), (4, 9, 'k')].map(|(file, rank, letter)| {
        (Point::new(file, rank).expect("a point"), Piece::from_letter(letter))
    });
    let board = move |it: &Position| wanted.iter().all(|&(at, piece)| it.piece_at(at) == piece);
    queries.push(query("A partial board", "--board", "Nc8 ke9", Box::new(board)));
    let material = |it: &Position| {
        let count = |kind| it.pieces().filter(|(_, piece)| piece.kind() == kind).count();
        let red = |letter| it.pieces().filter(|(_, piece)| piece.letter() == letter).count();
        [PieceKind::Rook, PieceKind::Horse, PieceKind::Cannon, PieceKind::Pawn].map(count)
            == [2, 2, 2, 6]
            && ['R', 'N', 'C', 'P'].map(red) == [1, 1, 1, 3]
    };
    queries.push(query("A material", "--material", "KRNCPPP*-KRNCPPP*", Box::new(material)));
    queries
}

/// The time, and the peak of memory in MiB as Linux reports it.
fn import(command: &mut Command) -> Result<(Duration, u64)> {
    let (start, mut child, mut peak) = (Instant::now(), command.spawn()?, 0);
    while child.try_wait()?.is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        peak = line.map_or(Ok(peak), |it| it.trim().parse())?;
        std::thread::sleep(Duration::from_millis(100));
    }
    ensure!(child.wait()?.success(), "the import failed");
    Ok((start.elapsed(), peak / 1024))
}

/// From the start of the process to its end. It must report as many `games` as the replay found.
fn median_time(command: &mut Command, games: usize) -> Result<String> {
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        let out = String::from_utf8(command.stderr(Stdio::inherit()).output()?.stdout)?;
        times.push(start.elapsed());
        let count = out.split_once("Games: ").and_then(|it| it.1.split([',', '.']).next());
        ensure!(
            count.context("no count")?.parse() == Ok(games),
            "{command:?}: {count:?}, not {games}"
        );
    }
    times.sort();
    Ok(format!("{} ms", times[RUNS / 2].as_millis()))
}
