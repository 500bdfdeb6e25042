//! `chuhe book`, and the built-in book against the master games.

use std::collections::HashSet;
use std::path::Path;

use chuhe::board::Position;
use chuhe::book::{Book, Opening};
use chuhe::record::{Reader, Record};
use chuhe::rules::Game;
use engine_tests::{chuhe, corpus_path};
use serde_json::{Value, json};

const GAMES: &str = r#"[Red "Li Ming"]
[Black "Wang"]
1. h2e2 h9g7 2. h0g2 1-0

[Red "Wang"]
[Black "Li Ming"]
1. b2e2 b9c7 2. c3c4 1/2-1/2
"#;

fn run(folder: &Path, args: &str) -> assert_cmd::assert::Assert {
    chuhe().current_dir(folder).args(args.split(' ')).assert()
}

fn stdout(folder: &Path, args: &str) -> String {
    String::from_utf8(run(folder, args).success().get_output().stdout.clone()).unwrap()
}

fn complaint(folder: &Path, args: &str) -> String {
    String::from_utf8(run(folder, args).code(1).get_output().stderr.clone()).unwrap()
}

fn shown(folder: &Path, args: &str) -> Value {
    serde_json::from_str(&stdout(folder, &format!("book show --json {args}"))).unwrap()
}

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("games.pgn"), GAMES).unwrap();
    folder
}

#[test]
fn a_book_is_built_and_shown_with_counts_results_and_names() {
    let folder = folder();
    run(folder.path(), "book build games.pgn -o my.book").success();
    let position = shown(folder.path(), "my.book --moves 炮二平五");
    assert_eq!(position["opening"]["zh"], "中炮局");
    let expected = json!([{
        "move": "h9g7", "weight": 1, "chance": 1.0, "games": 2, "red_wins": 1, "draws": 1,
        "black_wins": 0, "opening": { "en": "Central Cannon vs Left Horse", "zh": "中炮对进左马" },
    }]);
    assert_eq!(position["moves"], expected);
    let table = [
        "中炮局",
        "着法      选用率    局数    红胜      和    黑胜  得分率",
        "马８进７  100.0%       2       1       1       0   25.0%  中炮对进左马\n",
    ];
    assert_eq!(stdout(folder.path(), "book show my.book --lang zh --moves h2e2"), table.join("\n"));
    assert!(stdout(folder.path(), "book show my.book --lang en --moves a0a1").contains("no move"));
}

#[test]
fn the_flags_choose_the_moves() {
    let folder = folder();
    let kept = |flags: &str| {
        run(folder.path(), &format!("book build games.pgn -o my.book --force {flags}")).success();
        ["my.book", "my.book --moves h2e2", "my.book --moves h2e2 h9g7"]
            .map(|args| shown(folder.path(), args)["moves"].as_array().unwrap().len())
    };
    assert_eq!(kept("--plies 30"), [2, 1, 2]);
    assert_eq!(kept("--plies 2"), [2, 1, 0]);
    assert_eq!(kept("--min-games 2"), [0, 1, 0]);
    assert_eq!(kept("--side red"), [2, 0, 2]);
    assert_eq!(kept("--player ming"), [1, 1, 1]);
}

#[test]
fn bad_input_is_named_and_no_file_is_lost() {
    let folder = folder();
    let path = folder.path();
    assert!(complaint(path, "book build games.pgn -o games.pgn").contains("is an input"));
    assert!(complaint(path, "book show games.pgn").contains("neither a Chuhe book"));
    assert!(complaint(path, "book show absent.book").contains("absent.book"));
    assert!(complaint(path, "book show --lang en --moves h2e2 h2e2").contains("Black's move 1"));
    assert!(complaint(path, "book build games.pgn -o a.book --min-games 9").contains("no book"));
    assert!(!path.join("a.book").exists());
    assert!(complaint(path, "book build absent.pgn games.pgn -o a.book").contains("absent.pgn"));
    assert_eq!(shown(path, "a.book")["moves"][0]["move"], "h2e2");
}

fn master_games() -> impl Iterator<Item = Record> {
    Reader::open(&corpus_path("games/master-games.txt")).unwrap().map(|it| it.record.unwrap())
}

#[test]
#[ignore = "needs the corpus"]
fn four_master_games_in_five_are_in_the_book_after_eight_plies() {
    let book = Book::built_in();
    let is_in_book =
        |record: Record| !book.moves(record.main_line().nth(7).unwrap().1.position()).is_empty();
    let hits: Vec<_> = master_games().map(is_in_book).collect();
    assert!(5 * hits.iter().filter(|&&hit| hit).count() >= 4 * hits.len());
}

#[test]
#[ignore = "needs the corpus"]
fn masters_have_played_every_named_line() {
    let mut reached = HashSet::new();
    for record in master_games() {
        let keys = record.main_line().take(20).map(|(_, at)| at.position().key());
        reached.extend(keys);
    }
    for line in include_str!("../../../book/lines.txt").lines().filter(|it| it.starts_with(' ')) {
        let mut game = Game::default();
        for text in line.split_whitespace() {
            game.play(chuhe::record::read_move(game.position(), text).unwrap()).unwrap();
        }
        let images = [*game.position(), game.position().mirrored()];
        assert!(Opening::of_game(&game).is_some());
        assert!(images.iter().any(|image| reached.contains(&image.key())), "{line}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn most_moves_of_a_real_elephanteye_book_are_reached_from_the_start() {
    let path = corpus_path("records/BOOK.DAT");
    let book = Book::open(&path).unwrap();
    assert_eq!(book.moves(&Position::start()).len(), 16);
    let (mut seen, mut waiting, mut moves) = (HashSet::new(), vec![Position::start()], 0);
    while let Some(position) = waiting.pop() {
        if seen.insert(position.key().min(position.mirrored().key())) {
            // It has positions for one side only, so a move that it lacks may lead back into it.
            let known: Vec<_> = book.moves(&position).iter().map(|found| found.mv).collect();
            moves += known.len();
            for mv in position.legal_moves() {
                let next = position.try_after(mv).unwrap();
                if known.contains(&mv) || !book.moves(&next).is_empty() {
                    waiting.push(next);
                }
            }
        }
    }
    let stored = std::fs::metadata(path).unwrap().len() as usize / 8;
    assert!(moves <= stored && 4 * moves >= 3 * stored, "{moves} of {stored}");
}
