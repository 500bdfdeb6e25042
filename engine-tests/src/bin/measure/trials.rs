//! What is measured.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use chuhe::board::{Move, Position};

use super::engine::{Engine, number_after};

const BENCH_POSITIONS: &str = include_str!("../../../../src/search/bench.fen");
/// The bench begins with the start position and this many middlegames.
const MIDDLEGAMES: usize = 20;
const MOVE_TIME_MS: u32 = 200;
const LONG_GAME_PLIES: usize = 2000;
const SELFPLAY_GAMES: &str = "64";
const MILLION: f64 = 1e6;

type Figure = Result<Option<f64>>;

pub struct Trial {
    pub name: &'static str,
    pub is_for_rivals: bool,
    pub run: fn(&Path) -> Figure,
}

const fn for_all(name: &'static str, run: fn(&Path) -> Figure) -> Trial {
    Trial { name, is_for_rivals: true, run }
}

const fn for_chuhe(name: &'static str, run: fn(&Path) -> Figure) -> Trial {
    Trial { name, is_for_rivals: false, run }
}

pub const TRIALS: [Trial; 10] = [
    for_all("Start to `uciok`, ms", |path| start_up(path, "uci", "uciok")),
    for_all("Start to `readyok`, ms", |path| start_up(path, "uci\nisready", "readyok")),
    for_all("Perft 5, s", perft),
    for_all("Million nodes a second, one thread", |path| speed(path, "Threads value 1", 0)),
    for_all("Million nodes a second, two threads", |path| speed(path, "Threads value 2", 0)),
    for_chuhe("One thread, no move limit", |path| speed(path, "MoveLimit value 0", 0)),
    for_chuhe("The same after 2,000 plies", |path| {
        speed(path, "MoveLimit value 0", LONG_GAME_PLIES)
    }),
    for_all("Peak MiB with a hash of 16 and two threads", memory),
    for_chuhe("Self-play, million positions kept an hour", selfplay),
    for_chuhe("Training at width 128, million samples a second", training),
];

fn start_up(path: &Path, commands: &str, answer: &str) -> Figure {
    let started = Instant::now();
    let mut engine = Engine::start(path)?;
    engine.ask(commands, answer)?;
    Ok(Some(started.elapsed().as_secs_f64() * 1000.0))
}

fn ready(path: &Path, option: &str) -> Result<Engine> {
    let mut engine = Engine::start(path)?;
    engine.ask("uci", "uciok")?;
    engine.ask(
        &format!("setoption name Hash value 16\nsetoption name {option}\nisready"),
        "readyok",
    )?;
    Ok(engine)
}

fn perft(path: &Path) -> Figure {
    let mut engine = ready(path, "Threads value 1")?;
    let started = Instant::now();
    let lines = engine.ask("position startpos\ngo perft 5", "Nodes searched")?;
    let elapsed = started.elapsed();
    ensure!(lines.concat().ends_with("133312995"), "{} miscounts perft 5", path.display());
    Ok(Some(elapsed.as_secs_f64()))
}

/// The nodes that the engine reports over the time that it reports, in all the middlegames.
fn speed(path: &Path, option: &str, plies_before: usize) -> Figure {
    let mut engine = ready(path, option)?;
    let (mut nodes, mut milliseconds) = (0.0, 0.0);
    for fen in BENCH_POSITIONS.lines().skip(1).take(MIDDLEGAMES) {
        let moves = shuffling(&fen.parse()?, plies_before);
        let commands = format!("position fen {fen} moves {moves}\ngo movetime {MOVE_TIME_MS}");
        let output = engine.ask(&commands, "bestmove")?.join(" ");
        nodes += number_after("nodes", &output).context("no node count")?;
        milliseconds += number_after("time", &output).context("no time")?;
    }
    Ok(Some(nodes / milliseconds * 1000.0 / MILLION))
}

/// Moves out and back in every way there is, which leaves a history full of near repetitions.
fn shuffling(start: &Position, plies: usize) -> String {
    let back = |mv: Move| Move::new(mv.to(), mv.from());
    let mut loops = Vec::new();
    for first in start.legal_moves() {
        for second in start.try_after(first).iter().flat_map(Position::legal_moves) {
            let moves = [first, second, back(first), back(second)];
            let end = moves.iter().try_fold(*start, |position, &mv| position.try_after(mv));
            if end.is_ok_and(|end| end.key() == start.key()) {
                loops.extend(moves);
            }
        }
    }
    loops.iter().cycle().take(plies).map(Move::to_string).collect::<Vec<_>>().join(" ")
}

fn memory(path: &Path) -> Figure {
    let mut engine = ready(path, "Threads value 2")?;
    engine.ask("position startpos\ngo movetime 1000", "bestmove")?;
    Ok(engine.peak_memory())
}

/// Runs a subcommand, and returns the millions that it last prints before the word `unit`.
fn rate(path: &Path, folder: &Path, arguments: &[&str], unit: &str) -> Figure {
    let output = Command::new(path).args(arguments).current_dir(folder).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let backwards: Vec<_> = str::from_utf8(&output.stdout)?.split_whitespace().rev().collect();
    Ok(number_after(unit, &backwards.join(" ")).map(|rate| rate / MILLION))
}

fn selfplay(path: &Path) -> Figure {
    let folder = tempfile::tempdir()?;
    rate(path, folder.path(), &["selfplay", "-o", "games", "--games", SELFPLAY_GAMES], "an")
}

fn training(path: &Path) -> Figure {
    let folder = tempfile::tempdir()?;
    rate(
        path,
        folder.path(),
        &["selfplay", "-o", "games", "--games", "1500", "--nodes", "1"],
        "an",
    )?;
    rate(
        path,
        folder.path(),
        &["train", "games", "-o", "net", "--width", "128", "--epochs", "1"],
        "samples/s",
    )
}
