//! `chuhe convert`, as a user runs it.

use std::fs;

use engine_tests::chuhe;
use serde_json::{Value, json};
use tempfile::TempDir;

const TWO_GAMES: &str =
    "[Red \"甲\"]\n1. h2e2 {好} (1. c3c4) h9g7 1-0\n\n[Red \"乙\"]\n1. g3g4 *\n";
const DAMAGED: &str = "1. h2e2 *\n1. h2e2 a9a5 *\n1. c3c4 *\n";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    /// The exit status, stdout and stderr, with `TWO_GAMES` on stdin.
    fn convert(&self, args: &str) -> (i32, String, String) {
        let mut command = chuhe();
        command.current_dir(self.0.path()).arg("convert").args(args.split(' '));
        let output = command.write_stdin(TWO_GAMES).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.0.path().join(name)).ok()
    }
}

#[test]
fn json_is_a_game_to_a_line_with_the_whole_tree() {
    let (status, out, err) = Folder::with(&[]).convert("--to json");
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
    let (status, out, err) = folder.convert("missing.xqf a.pgn b.mxq - --to json");
    assert_eq!((status, out.lines().count()), (1, 4));
    for message in ["missing.xqf: ", "a.pgn, game 2: line 2: move 1 of Black", "b.mxq: this is MXQ"]
    {
        assert!(err.contains(message), "{err}");
    }
}

#[test]
fn a_file_is_replaced_only_when_asked_and_never_at_a_loss() {
    let folder = Folder::with(&[("a.pgn", DAMAGED), ("old.pgn", "old")]);
    let (status, _, err) = folder.convert("-o old.pgn");
    assert!(status == 1 && err.contains("--force"), "{err}");
    assert_eq!(folder.convert("missing.pgn -o old.pgn --force").0, 1);
    assert_eq!(folder.read("old.pgn").unwrap(), b"old");
    assert_eq!(folder.convert("a.pgn -o a.pgn --force").0, 1);
    assert_eq!(folder.read("a.pgn").unwrap(), DAMAGED.as_bytes());

    assert_eq!(folder.convert("-o old.pgn --force --notation traditional --encoding big5").0, 0);
    assert_eq!(folder.convert("old.pgn --to json"), folder.convert("--to json"));
}

#[test]
fn several_games_in_xqf_need_a_folder() {
    let folder = Folder::with(&[]);
    let (status, _, err) = folder.convert("--to xqf -o out.xqf");
    assert!(status == 1 && err.contains("name a folder"), "{err}");
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 0);

    assert_eq!(folder.convert("--to xqf -o out/").0, 0);
    assert!(folder.read("out/game-0002.xqf").is_some());
    for input in ["out", "out/*.XQF"] {
        assert_eq!(folder.convert(&format!("{input} --to json")), folder.convert("--to json"));
    }
}
