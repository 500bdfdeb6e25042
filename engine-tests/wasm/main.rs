//! Uses each part of the core. As WebAssembly it has no clock, threads or files, and a stack of
//! 1 MiB. Code that needs more still compiles, so it has to be run: it then traps.

use std::io::Cursor;
use std::time::Duration;

use chuhe::book::{Book, OpeningName};
use chuhe::explain::{Judgement, Language};
use chuhe::mate::{Problem, Solver};
use chuhe::record::{Notation, Reader, Record};
use chuhe::review::{Mark, Reviewer};
use chuhe::rules::{Game, RuleSet, Rules};
use chuhe::search::{Limits, Network, Request, Searcher, Signals, Skill};

const BLUNDER: &str =
    "1. 炮二平五 马８进７ 2. 马二进三 车９平８ 3. 车一平二 马２进３ 4. 车二进七 *\n";

fn main() {
    let record = read_records();
    search();
    prove();
    judge();

    let game = record.to_game(Rules::default());
    assert!(!Book::built_in().moves(game.position_at(2)).is_empty());
    assert!(OpeningName::of_game(&game).is_some_and(|name| name.chinese.contains("屏风马")));

    let mut reviewer = Reviewer::default();
    (reviewer.limits, reviewer.threads) = (Limits::nodes(5_000), 2);
    let review = reviewer.review(&record, &Signals::new()).unwrap();
    assert_eq!(review.moves().last().unwrap().1.mark(), Some(Mark::Blunder));
    assert!(review.annotated(Language::Chinese).to_pgn(Notation::Chinese).contains("车二进七??"));
}

fn game(fen: &str) -> Game {
    Game::new(fen.parse().unwrap(), Rules::default())
}

fn read_records() -> Record {
    const GAMES: usize = 15_000;
    let read =
        |bytes: Vec<u8>| Reader::new(Cursor::new(bytes)).unwrap().map(|it| it.record.unwrap());
    assert_eq!(read(BLUNDER.repeat(GAMES).into()).count(), GAMES);
    // The seed lacks the unused bytes of a library's header.
    let mut library = Vec::from(include_bytes!("../../fuzz/seeds/cbl/two-games"));
    library.splice(64..64, [0; 66_560]);
    assert_eq!(read(library).count(), 2);
    let record = read(BLUNDER.into()).next().unwrap();
    assert!(read(record.to_xqf().0).next().unwrap().moves().eq(record.moves()));
    record
}

fn search() {
    let mut searcher = Searcher::new(Network::embedded(), 16).unwrap();
    let mut run = |game: &Game, request: Request| {
        searcher.forget();
        searcher.search(game, &request, &Signals::new())
    };
    // The same count as `chuhe bench` on any other platform.
    let positions = include_str!("../../src/search/bench.fen").lines();
    let nodes: u64 = positions.map(|fen| run(&game(fen), Limits::depth(13).into()).nodes).sum();
    assert_eq!(nodes, include_str!("../cases/bench-nodes.txt").trim().parse::<u64>().unwrap());

    let mut weak = Request::from(Limits::move_time(Duration::from_millis(10)));
    assert!(run(&Game::default(), weak.clone()).best_move().is_some());
    weak.skill = Skill::new(3).unwrap();
    assert!(run(&Game::default(), weak).best_move().is_some());
}

/// A drawn ending with no move limit sends the searches down to the longest mate that they look for.
fn prove() {
    let mut solver = Solver::new(16).unwrap();
    let mut rules = Rules::default();
    rules.move_limit = 0;
    for (fen, moves) in
        [("4k4/9/9/9/9/9/9/9/9/RR1K5 w", Some(2)), ("2bak1b2/4a4/9/9/9/9/9/9/9/R2K5 w", None)]
    {
        let game = Game::new(fen.parse().unwrap(), rules);
        let mut problem = Problem::new(&game);
        problem.limits = Limits::nodes(3_000_000);
        assert_eq!(solver.solve(&problem, &Signals::new()).moves(), moves);
    }
}

fn judge() {
    let mut rules = Rules::default();
    rules.set = RuleSet::Chinese;
    let mut game = Game::new("4k4/9/1c7/9/9/R8/9/9/9/3K5 w".parse().unwrap(), rules);
    for text in ["a4b4", "b7a7", "b4a4", "a7b7"].repeat(2) {
        game.play(text.parse().unwrap()).unwrap();
    }
    assert!(Judgement::new(game, Language::English).explanation().contains("chase"));
}
