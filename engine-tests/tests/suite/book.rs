//! `chuhe book`.

use std::path::Path;

use engine_tests::chuhe;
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
        "着法      选用率  局数  红胜  和  黑胜  得分率",
        "马８进７  100.0%     2     1   1     0   25.0%  中炮对进左马\n",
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
