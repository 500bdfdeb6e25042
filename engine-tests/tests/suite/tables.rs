//! `chuhe tables`, and the other commands with tables, as a user runs them.

use std::fs;

use engine_tests::{Client, Folder};
use serde_json::{Value, json};

const LONGEST_WIN: &str = "3a1k3/9/b2a5/9/2b6/9/9/9/9/1R1K5 w";
/// Black is to move, and loses.
const NOT_BUILT_IN: &str = "3aka3/9/4b4/9/9/9/9/9/4A4/1R2K4 b";

fn run(folder: &Folder, words: &[&str]) -> (i32, String, String) {
    folder.run([&["tables"], words, &["--dir", "t"]].concat(), "")
}

fn built(materials: &[&str]) -> Folder {
    let folder = Folder::with(&[]);
    let (status, _, err) = run(&folder, &[&["build"], materials].concat());
    assert_eq!(status, 0, "{err}");
    folder
}

fn json_of(folder: &Folder, words: &[&str]) -> Value {
    serde_json::from_str(&run(folder, &[words, &["--json"]].concat()).1).unwrap()
}

/// The counts are those of another generator, which matched Felicity's tables but for the last row.
#[test]
fn tables_have_the_known_counts_and_the_longest_win() {
    let rows = [
        ("KR-KAABB", [590_094, 129_438, 0], [0, 408_288, 432_474]),
        ("KN-KB", [7_668, 24_132, 0], [0, 31_904, 2_062]),
        ("KA-KP", [0, 13_536, 363], [1_104, 11_988, 0]),
        ("KCA-KAA", [180_630, 112, 0], [0, 6_301, 182_865]),
        ("KR-KN", [346_935, 78, 1_008], [37_476, 1_140, 373_350]),
    ];
    let folder = built(&rows.map(|row| row.0));
    for (material, red, black) in rows {
        let stats = json_of(&folder, &["stats", material]);
        for (side, [won, drawn, lost]) in [("red_to_move", red), ("black_to_move", black)] {
            assert_eq!(
                stats[side],
                json!({ "won": won, "drawn": drawn, "lost": lost }),
                "{material}"
            );
        }
    }
    for fen in [LONGEST_WIN, "5k1r1/9/9/9/9/6B2/9/5A2B/9/3K1A3 b"] {
        let found = json_of(&folder, &["probe", "--fen", fen]);
        assert_eq!((&found["result"], &found["distance"]), (&json!("win"), &json!(35)), "{fen}");
        assert_eq!(
            (&found["moves"][0]["distance"], &found["moves"][1]["result"]),
            (&json!(35), &json!("draw"))
        );
        assert_eq!(found["within_move_limit"], true);
    }
    let late = json_of(&folder, &["probe", "--fen", &format!("{LONGEST_WIN} - - 100 80")]);
    assert_eq!((&late["result"], &late["within_move_limit"]), (&json!("win"), &json!(false)));

    let armed = ["probe", "--fen", "3k5/9/9/4n4/9/9/9/9/9/R3K4 w", "--rules"];
    let results = ["asian", "chinese"]
        .map(|set| json_of(&folder, &[&armed[..], &[set]].concat())["result"].clone());
    assert_eq!(results, ["win", "unknown"]);
}

#[test]
fn a_damaged_or_foreign_file_is_named_and_never_believed() {
    let folder = built(&["KP-K", "KN-K"]);
    let (path, probe) = (
        folder.path().join("t/KP-K.cht"),
        ["probe", "--json", "--fen", "3k5/9/9/4P4/9/9/9/9/9/4K4 w"],
    );
    let sound = fs::read(&path).unwrap();
    let answer = run(&folder, &probe).1;
    let flipped = |place: usize| {
        (0..sound.len()).map(|at| sound[at] ^ u8::from(at == place)).collect::<Vec<_>>()
    };
    let mut named = 0;
    for bytes in (0..sound.len())
        .step_by(61)
        .map(flipped)
        .chain([sound[..sound.len() - 1].into(), Vec::new()])
    {
        fs::write(&path, bytes).unwrap();
        let (status, out, err) = run(&folder, &probe);
        // The built-in table stands in.
        assert_eq!((status, &out), (0, &answer), "{err}");
        named += usize::from(err.contains("passed over t/KP-K.cht"));
    }
    assert!(named > 5);
    fs::write(&path, flipped(sound.len() - 1)).unwrap();
    let (status, out, err) = run(&folder, &["stats", "KP-K"]);
    assert!(
        status == 0 && out.contains("Drawn") && err.contains("KP-K.cht: it is damaged"),
        "{err}"
    );
    assert!(run(&folder, &["build", "KP-K"]).2.contains("is damaged, and is built again"));
    assert_eq!(fs::read(&path).unwrap(), sound);

    for (bytes, why) in [
        (b"my notes".into(), "not one of"),
        (folder.read("t/KN-K.cht").unwrap(), "another material"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let (status, _, err) = run(&folder, &["build", "KP-K"]);
        assert!(status == 1 && err.contains(why) && fs::read(&path).unwrap() == bytes, "{err}");
    }
}

#[test]
fn a_copy_under_another_name_is_passed_over_for_its_name() {
    let folder = built(&["KP-K"]);
    fs::rename(folder.path().join("t/KP-K.cht"), folder.path().join("t/KP-K (1).cht")).unwrap();
    let err = run(&folder, &["stats", "KP-K"]).2;
    assert!(err.contains("KP-K (1).cht: its name is not that of a material"), "{err}");
}

#[test]
fn solve_claims_no_win_that_the_move_limit_may_cut_short() {
    let solve = |limit| {
        let words = ["solve", "--nodes", "1000", "--fen", LONGEST_WIN, "--move-limit", limit];
        Folder::with(&[]).run(words, "").1
    };
    assert!(solve("60").contains("the tables show a win") && !solve("5").contains("tables"));
}

#[test]
fn setting_the_path_again_finds_the_tables_that_were_built_meanwhile() {
    let folder = built(&["KP-K"]);
    let mut engine = Client::start(folder.path());
    let mut found = || {
        engine.send("setoption name TablePath value t\nisready");
        let lines = std::iter::from_fn(|| engine.receive()).take_while(|it| it != "readyok");
        lines.collect::<String>()
    };
    assert!(found().contains("found 1 endgame tables") && found().is_empty());
    run(&folder, &["build", "KN-K"]);
    assert!(found().contains("found 2 endgame tables"));
}

#[test]
fn a_build_says_what_it_takes_and_goes_on_from_what_is_there() {
    let folder = built(&["KR-KA"]);
    assert!(run(&folder, &["build", "KR-KAB", "--dry-run"]).2.starts_with("Tables to build: 2, "));
    assert!(
        run(&folder, &["probe", "--fen", NOT_BUILT_IN]).1.contains("chuhe tables build KRA-KAAB")
    );
    let (status, _, err) = run(&folder, &["build", "--fen", chuhe::board::START_FEN]);
    assert!(status == 1 && err.contains("too large"), "{err}");
    assert_eq!(run(&folder, &["build", "KRRR-K"]).0, 2);
    assert_eq!(run(&folder, &["verify", "KR-KA"]).1, "KR-KA: ok\n");
    assert!(run(&folder, &["probe"]).1.contains("too many pieces"));
}

#[test]
fn verifying_names_the_smaller_table_that_is_missing() {
    let folder = built(&["KRA-KA"]);
    fs::remove_file(folder.path().join("t/KRA-K.cht")).unwrap();
    let (status, _, err) = run(&folder, &["verify", "KRA-KA"]);
    assert!(status == 1 && err.contains("no usable table of KRA-K\n"), "{err}");
}

#[test]
fn a_game_that_is_over_has_the_result_that_the_rules_gave_it() {
    let moves = "b0b1 f9f8 b1b0 f8f9 b0b1 f9f8 b1b0 f8f9";
    let probe = json_of(&Folder::with(&[]), &["probe", "--fen", LONGEST_WIN, "--moves", moves]);
    assert_eq!((&probe["result"], &probe["moves"]), (&json!("draw"), &json!([])));
    let text = run(&Folder::with(&[]), &["probe", "--fen", LONGEST_WIN, "--moves", moves]).1;
    assert!(text.contains("repetition"), "{text}");
}

#[test]
fn the_built_in_tables_are_those_that_the_generator_makes() {
    let pack = fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../tables/built-in.pack")).unwrap();
    assert!(pack.len() < 4_000_000);
    let folder = built(&["KR-KAB", "KN-KP"]);
    for name in ["t/KR-KAB.cht", "t/KN-KP.cht"] {
        let table = folder.read(name).unwrap();
        assert!(pack.windows(table.len()).any(|bytes| bytes == table), "{name}");
    }
}

#[test]
fn the_engine_and_the_commands_use_a_folder_of_tables() {
    let folder = built(&["KRA-KAAB"]);
    let search = |options: &str| {
        folder.run([], &format!("{options}\nposition fen {NOT_BUILT_IN}\ngo depth 2\n")).1
    };
    for options in ["setoption name TablePath value t", "ucci\nsetoption egtbpaths t"] {
        let out = search(options);
        assert!(
            out.contains("Red wins, by the endgame tables") && out.contains(" tbhits "),
            "{out}"
        );
        assert!(out.contains(" -149") && !out.contains("score mate"), "{out}");
        for change in ["UseTables value false", "RuleSet value Lenient", "TablePath value <empty>"]
        {
            assert!(
                !search(&format!("{options}\nsetoption name {change}")).contains(" -149"),
                "{change}"
            );
        }
    }

    let command = |words: &str| folder.run(words.split(' ').chain(["--fen", NOT_BUILT_IN]), "");
    assert!(command("analyse --depth 2 --tables t").1.contains("Red wins by the tables"));
    assert!(
        command("analyse --depth 2 --tables .").2.contains("chuhe tables build KRA-KAAB --dir")
    );
    assert_eq!(command("solve --tables t").1, "no mate: the tables show a loss\n");
    assert!(command("solve --tables nowhere").2.contains("nowhere is not a folder"));

    fs::write(folder.path().join("start"), NOT_BUILT_IN).unwrap();
    let words = "match -e name=a -e name=b --nodes 1 -n 2 --openings start --tables t -o m";
    assert_eq!(folder.run(words.split(' '), "").0, 0);
    let games = String::from_utf8(folder.read("m").unwrap()).unwrap();
    assert_eq!(games.matches(r#""result":"1-0","reason":"adjudication""#).count(), 2, "{games}");

    fs::write(folder.path().join("t/KRA-KAAB.cht"), "CHUHETB").unwrap();
    let out = search("setoption name TablePath value t");
    assert!(out.contains("KRA-KAAB.cht: it is damaged") && !out.contains(" -149"), "{out}");
}
