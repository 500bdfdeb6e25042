//! `chuhe selftest`.

use anyhow::{Context, Result, ensure};

use crate::board::{Color, Position, perft};
use crate::book::Book;
use crate::cli::io::streams::{StdoutFailure, print};
use crate::mate::{Problem, Prover};
use crate::nnue::{Evaluator, Network, Simd};
use crate::rules::{Game, RuleSet, Rules};
use crate::search::{Limits, Searcher, Signals, bench};

/// Check in a few seconds that this executable works on this computer
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe selftest")]
pub struct Args {}

pub fn run() -> Result<()> {
    let (mut failed, mut stdout_failure) = (Vec::new(), StdoutFailure::default());
    for (name, check) in CHECKS {
        let finding = check().map(|seen| format!("ok      {seen}")).unwrap_or_else(|error| {
            failed.push(name);
            format!("FAILED  {error:#}")
        });
        // The exit status must tell the truth even if nobody reads the lines.
        stdout_failure.tolerate(print(format_args!("{name:<7}{finding}")))?;
    }
    ensure!(failed.is_empty(), "these checks failed: {}", failed.join(", "));
    stdout_failure.finish()
}

const HASH_MEBIBYTES: usize = 4;
const NODES_A_MOVE: u64 = 2000;
const GAME_THREADS: usize = 2;

/// It returns a few words on what it saw, or an error that says what is wrong.
pub type Check = fn() -> Result<String>;

pub const CHECKS: [(&str, Check); 6] = [
    ("perft", leaves),
    ("rules", rules),
    ("net", net),
    ("book", book),
    ("mates", mates),
    ("game", game),
];

fn leaves() -> Result<String> {
    const DEPTH: u8 = 4;
    const KNOWN: u64 = 3_290_240;
    let leaves = perft(&Position::start(), DEPTH);
    ensure!(leaves == KNOWN, "counted {leaves} leaves, not {KNOWN}");
    Ok(format!("{leaves} leaves at depth {DEPTH}"))
}

fn rules() -> Result<String> {
    use RuleSet::{Asian, Chinese, Lenient};
    const LAPS: usize = 6;
    /// A position, one lap of a cycle, and the sets under which Red loses by keeping it up.
    const CYCLES: [(&str, &str, &[RuleSet]); 4] = [
        ("4k4/R8/9/9/9/9/9/9/9/3K5 w", "a8a9 e9e8 a9a8 e8e9 ", &[Lenient, Asian, Chinese]),
        ("4k4/9/1c7/9/9/R8/9/9/9/3K5 w", "a4b4 b7a7 b4a4 a7b7 ", &[Lenient, Asian, Chinese]),
        ("4k4/9/1c7/9/9/1R7/9/9/9/3K5 w", "b4e4 e9f9 e4b4 f9e9 ", &[Chinese]),
        ("4k4/9/1c7/P8/9/9/9/9/9/3K5 w", "a6b6 b7a7 b6a6 a7b7 ", &[Lenient]),
    ];
    for (fen, lap, losing_sets) in CYCLES {
        for &set in RuleSet::ALL {
            let mut game = Game::new(fen.parse()?, Rules { set, ..Rules::default() });
            for text in lap.repeat(LAPS).split_whitespace() {
                game.play(text.parse()?)?;
            }
            let loser = game.outcome().and_then(|outcome| outcome.loser);
            let expected = losing_sets.contains(&set).then_some(Color::Red);
            ensure!(loser == expected, "a wrong verdict under the {set} rules on {lap}in {fen}");
        }
    }
    Ok(format!("{} cycles under each set", CYCLES.len()))
}

/// The net's checksum is tested as it loads.
fn net() -> Result<String> {
    let network = std::sync::Arc::new(Network::read_embedded()?);
    let fastest = Simd::detect();
    for position in bench::positions() {
        let [plain, fast] = [Simd::PLAIN, fastest].map(|simd| {
            let mut evaluator = Evaluator::new(network.clone(), simd, 0);
            evaluator.reset(&position);
            evaluator.evaluate(&position)
        });
        ensure!(plain == fast, "{fastest} scores {position} as {fast}, not {plain}");
        let [plain, fast] = [Simd::PLAIN, fastest]
            .map(|simd| network.policy().map(|policy| policy.logits(simd, &position)));
        ensure!(plain == fast, "{fastest} rates the moves of {position} wrongly");
    }
    Ok(format!("{}, with {fastest}", network.name()))
}

fn book() -> Result<String> {
    let first_moves = Book::read_built_in()?.moves(&Position::start()).len();
    ensure!(first_moves > 0, "it has no first move");
    Ok(format!("{first_moves} first moves"))
}

fn mates() -> Result<String> {
    const PROBLEMS: [(&str, u8); 2] =
        [("4k4/R8/9/9/9/9/9/9/9/1R1K5 w", 1), ("2b1k4/1CNN5/9/9/2bPPn3/9/P8/4B4/4A4/2BAK4 w", 3)];
    let mut prover = Prover::new(HASH_MEBIBYTES)?;
    for (fen, moves) in PROBLEMS {
        let game = Game::new(fen.parse()?, Rules::default());
        let problem = Problem { max_moves: moves, ..Problem::new(&game) };
        let solution = prover.solve(&problem, None, &Signals::new(), |_| {});
        ensure!(solution.moves() == Some(moves), "it misses the mate in {moves} in {fen}");
        prover.verify(&problem, &solution, &Signals::new())?;
    }
    Ok(format!("{} proved and checked", PROBLEMS.len()))
}

fn game() -> Result<String> {
    let mut searcher = Searcher::new(Network::embedded(), HASH_MEBIBYTES)?;
    searcher.set_threads(GAME_THREADS);
    let request = Limits::nodes(NODES_A_MOVE).into();
    let mut game = Game::default();
    loop {
        if let Some(outcome) = game.outcome() {
            return Ok(format!("{} plies on {GAME_THREADS} threads: {outcome}", game.plies()));
        }
        let best = searcher.search(&game, &request, &Signals::new()).best_move();
        game.play(best.with_context(|| format!("no move in {}", game.position()))?)?;
    }
}
