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
    assert_eq!((status, out.lines().count()), (1, 5));
    for message in ["missing.xqf: ", "a.pgn, game 2: line 2: move 1 of Black", "b.mxq: damaged"] {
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
        "chuhe: a.pgn 第2局: 第2行：第1回合黑方（第2着）“a9a5”：不合规则：a6 处有棋子挡路；保留了前1着，其后已截去",
        "chuhe: b.zip: 暂不支持这种格式：ZIP 压缩包（请先解压）",
        "chuhe: c.fen 第1局: 第1行：FEN 有误：将帅照面（e0、e9）",
        "chuhe: 4处错误，已读入3局",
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

#[test]
fn pgn_has_the_capitals_that_other_programs_need_unless_told_otherwise() {
    let folder = Folder::with(&[]);
    assert!(convert(&folder, "--to pgn").1.contains("1. H2-E2 "));
    assert!(convert(&folder, "--to pgn --notation iccs").1.contains("1. h2e2 "));
    let analysed = folder.run("analyse --depth 1 --lang zh --to pgn".split(' '), "1. h2e2 h9g7").1;
    assert!(analysed.contains("1. H2-E2"), "{analysed}");
}

#[test]
fn big5_gets_moves_in_characters_that_it_has() {
    let folder = Folder::with(&[]);
    assert_eq!(
        convert(&folder, "-o a.pgn --notation chinese --encoding big5"),
        (0, "".into(), "".into())
    );
    assert!(encoding_rs::BIG5.decode(&folder.read("a.pgn").unwrap()).0.contains("馬８進７"));
}

#[test]
fn a_file_is_not_rewritten_in_place_without_all_of_its_text() {
    for (text, flags, why) in [
        ("% mine\n[Red \"a\"]\n1. h2e2 *\n", "", "line 1: this text belongs to no game"),
        ("Chapter 1\n\n[Red \"a\"]\n1. h2e2 *\n", "", "line 1: this text"),
        ("[Red \"a\"]\n1. h2e2 *\n\nThe end\n", "", "line 4: this text"),
        ("[Red \"a\"]\n1. h2e2 *\n结语：完\n[Red \"b\"]\n1. c3c4 *\n", "", "line 3: this text"),
        ("[Red \"杨\"]\n1. h2e2 *\n", " --encoding big5", "not all of it can be written"),
        ("(;GM[7]XX[note];W[hheh])", "", "its format holds"),
    ] {
        let folder = Folder::with(&[("a.pgn", text)]);
        let (status, _, err) = convert(&folder, &format!("a.pgn -o a.pgn -f{flags}"));
        assert!(status == 1 && err.contains(why), "{text}: {err}");
        assert_eq!(folder.read("a.pgn").unwrap(), text.as_bytes());
    }
    assert_eq!(convert(&Folder::with(&[("a.pgn", TWO_GAMES)]), "a.pgn -o a.pgn -f").0, 0);
}

#[cfg(unix)]
#[test]
fn a_game_that_is_added_meanwhile_is_not_overwritten() {
    let folder = Folder::with(&[("a.pgn", TWO_GAMES)]);
    // The pipe opens only once a.pgn has been read.
    let script = "mkfifo late; (exec 3>late; echo '1. b0c2 *' >>a.pgn; echo c3c4 >&3) & \
                  $CHUHE convert a.pgn late -o a.pgn -f";
    folder.assert_fails(script, "it has changed since it was read");
    assert!(folder.read("a.pgn").unwrap().ends_with(b"1. b0c2 *\n"));
}

#[test]
fn a_title_card_keeps_its_comment() {
    let card = "[FEN \"9/9/9/9/9/9/9/9/9/9 w\"]\n{preface} *";
    let (status, out, _) = Folder::with(&[]).run(["convert", "--json"], card);
    assert!(status == 0 && out.contains("preface"), "{out}");
}

#[cfg(unix)]
#[test]
fn the_name_of_a_file_stays_text() {
    let name = "=\x1b[2J\t.pgn";
    let folder = Folder::with(&[(name, "2b1k4/1CNN5/9/9/2bPPn3/9/P8/4B4/4A4/2BAK4 w\n\n1. a0a9")]);
    for command in ["judge", "solve --nodes 9", "analyse --depth 1", "convert --to pgn"] {
        let (_, out, err) = folder.run(command.split(' ').chain([name, "\x1b[2J"]), "");
        assert!(
            !(out + &err).contains('\x1b') && err.contains(r"=\u{1b}[2J\t.pgn"),
            "{command}: {err}"
        );
    }
    std::fs::write(folder.path().join(name), "2bP1k3/4a4/4b4/3R5/4p4/2r6/9/9/4A4/1c1K1A3 w")
        .unwrap();
    let table = folder.run(["mine", name], "").1;
    assert!(
        table.lines().nth(1).unwrap().split('\t').nth(3).unwrap().starts_with(r"./=\u{1b}[2J\t")
    );
}
