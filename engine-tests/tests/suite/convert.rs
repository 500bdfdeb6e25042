//! `chuhe convert`, as a user runs it.

use engine_tests::Folder;
use serde_json::{Value, json};

const TWO_GAMES: &str =
    "[Red \"甲\"]\n1. h2e2 {好} (1. c3c4) h9g7 1-0\n\n[Red \"乙\"]\n1. g3g4 *\n";
const DAMAGED: &str = "1. h2e2 *\n1. h2e2 a9a5 *\n1. c3c4 *\n";

/// With `TWO_GAMES` on stdin.
fn convert(folder: &Folder, args: &str) -> (i32, String, String) {
    folder.run(["convert"].into_iter().chain(args.split(' ')), TWO_GAMES)
}

#[test]
fn json_is_a_game_to_a_line_with_the_whole_tree() {
    let (status, out, err) = convert(&Folder::with(&[]), "--to json");
    assert_eq!((status, out.lines().count(), &*err), (0, 2, ""));
    let first: Value = serde_json::from_str(out.lines().next().unwrap()).unwrap();
    let expected = json!({
        "version": 1, "fen": chuhe::board::START_FEN, "moves": ["h2e2", "h9g7"], "result": "1-0",
        "tags": {"Red": "甲"},
        "tree": [
            {"move": "h2e2", "comment": "好", "variations": [[{"move": "c3c4"}]]},
            {"move": "h9g7"},
        ],
    });
    assert_eq!(first, expected);
}

#[test]
fn damage_is_named_and_the_other_games_go_through() {
    let folder = Folder::with(&[("a.pgn", DAMAGED), ("b.mxq", "?")]);
    let (status, out, err) = convert(&folder, "missing.xqf a.pgn b.mxq - --to json");
    assert_eq!((status, out.lines().count()), (1, 4));
    for message in ["missing.xqf: ", "a.pgn, game 2: line 2: move 1 of Black", "b.mxq: this is MXQ"]
    {
        assert!(err.contains(message), "{err}");
    }
}

#[test]
fn damage_is_named_in_chinese_too() {
    let folder = Folder::with(&[
        ("a.pgn", DAMAGED),
        ("b.zip", "PK\x03\x04"),
        ("c.fen", "4k4/9/9/9/9/9/9/9/9/4K4 w"),
    ]);
    let (status, _, err) = convert(&folder, "missing.xqf a.pgn b.zip c.fen --to json --lang zh");
    let expected = [
        "chuhe: missing.xqf: 文件不存在",
        "chuhe: a.pgn 第2局: 第2行：第1回合黑方（第2着）“a9a5”：不合规则：a6 处有棋子挡路",
        "chuhe: b.zip: 暂不支持这种格式：ZIP 压缩包（请先解压）",
        "chuhe: c.fen 第1局: 第1行：FEN 有误：将帅照面（e0、e9）",
        "chuhe: 4处错误，已读入2局",
    ];
    assert_eq!((status, err.lines().collect::<Vec<_>>()), (1, expected.into()));
}

#[test]
fn a_file_is_replaced_only_when_asked_and_never_at_a_loss() {
    let folder = Folder::with(&[("a.pgn", DAMAGED), ("old.pgn", "old")]);
    let (status, _, err) = convert(&folder, "-o old.pgn");
    assert!(status == 1 && err.contains("--force"), "{err}");
    assert_eq!(convert(&folder, "missing.pgn -o old.pgn --force").0, 1);
    assert_eq!(folder.read("old.pgn").unwrap(), b"old");
    assert_eq!(convert(&folder, "a.pgn -o a.pgn --force").0, 1);
    assert_eq!(folder.read("a.pgn").unwrap(), DAMAGED.as_bytes());

    assert_eq!(convert(&folder, "-o old.pgn --force --notation traditional --encoding big5").0, 0);
    assert_eq!(convert(&folder, "old.pgn --to json"), convert(&folder, "--to json"));
}

#[test]
fn several_games_in_xqf_need_a_folder() {
    let folder = Folder::with(&[]);
    let (status, _, err) = convert(&folder, "--to xqf -o out.xqf");
    assert!(status == 1 && err.contains("name a folder"), "{err}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    assert_eq!(convert(&folder, "--to xqf -o out/").0, 0);
    assert!(folder.read("out/game-0002.xqf").is_some());
    for input in ["out", "out/*.XQF"] {
        assert_eq!(convert(&folder, &format!("{input} --to json")), convert(&folder, "--to json"));
    }
}
