//! `chuhe play`, driven through a pipe.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use chuhe::record::{GameResult, Reader, Record};
use engine_tests::{binary, chuhe};
use tempfile::tempdir;

const MATE_IN_ONE: &str = "4k4/R8/9/9/9/9/9/9/9/1R1K5 w";
const ROOK_AGAINST_CANNON: &str = "4k4/9/1c7/9/9/R8/9/9/9/3K5 w";

fn attempt(folder: &Path, args: &[&str], input: impl Into<Vec<u8>>) -> assert_cmd::assert::Assert {
    let mut command = chuhe();
    command.arg("play").arg("--dir").arg(folder).args(args).env("USER", "Lin");
    if !args.contains(&"--lang") {
        command.args(["--lang", "en"]);
    }
    command.write_stdin(input).assert()
}

/// The screen after typing `lines`, which have commas between them.
fn play(folder: &Path, args: &[&str], lines: &str) -> String {
    let run = attempt(folder, args, lines.replace(", ", "\n")).success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn refusal(folder: &Path, args: &[&str]) -> String {
    String::from_utf8(attempt(folder, args, "").code(1).get_output().stderr.clone()).unwrap()
}

fn saved(folder: &Path, name: &str) -> Record {
    Reader::open(folder.join(format!("{name}.pgn"))).unwrap().next().unwrap().record.unwrap()
}

fn moves(folder: &Path, name: &str) -> Vec<String> {
    saved(folder, name).moves().map(|mv| mv.to_string()).collect()
}

/// A game left running, once the screen has shown `awaited`.
fn running(folder: &Path, args: &[&str], input: &str, awaited: &str) -> Child {
    let mut command = Command::new(binary());
    command.args(["play", "--lang", "en", "--dir"]).arg(folder).args(args);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    type_until(&mut child, input, awaited);
    child
}

fn type_until(child: &mut Child, input: &str, awaited: &str) {
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    let mut screen = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    assert!(screen.any(|line| line.contains(awaited)));
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn two_people_use_any_notation_and_either_language() {
    let folder = tempdir().unwrap();
    let lines = "炮二平五, H8+7, h0g2, 悔棋, B0-C2, 翻转, 棋谱, 求和, no, draw, 是, h9h8";
    let screen = play(folder.path(), &["a", "--opponent", "Wang"], lines);
    assert_eq!(moves(folder.path(), "a"), ["h2e2", "h9g7", "b0c2"]);
    for expected in [
        "    i   h   g   f   e   d   c   b   a",
        "Central Cannon vs Left Horse\n  1. h2e2      h9g7\n  2. b0c2\n",
        "The game goes on.",
        "Game over, 1/2-1/2: draw by agreement.",
        "This game is over.",
    ] {
        assert!(screen.contains(expected), "{expected} in {screen}");
    }
    assert!(!screen.contains('\x1b'));
    assert_eq!(saved(folder.path(), "a").result, GameResult::Draw);
}

#[test]
fn an_illegal_move_is_refused_with_its_rule() {
    let folder = tempdir().unwrap();
    let screen = play(folder.path(), &["a"], "b0d1, e3d3, what, undo");
    for expected in ["leg is blocked on c0", "before it has crossed", "try help", "no move to take"]
    {
        assert!(screen.contains(expected), "{expected} in {screen}");
    }
    assert!(play(folder.path(), &["a", "--lang", "zh"], "马八进六").contains("蹩马腿"));
    assert!(moves(folder.path(), "a").is_empty());
}

#[test]
fn the_engine_replies_repeatably_and_a_take_back_takes_its_reply_too() {
    let folder = tempdir().unwrap();
    for name in ["a", "b"] {
        let args =
            [name, "--side", "black", "--level", "新手", "--seed", "7", "--movetime", "60000"];
        let screen = play(folder.path(), &args, "undo, a9a8, i9i8, undo, draw");
        assert!(screen.contains("no move to take back") && screen.contains("declines"), "{screen}");
    }
    let played = moves(folder.path(), "a");
    assert!(played.len() == 3 && played[1] == "a9a8" && played == moves(folder.path(), "b"));
}

#[test]
fn a_move_that_loses_by_repetition_needs_a_second_word() {
    let folder = tempdir().unwrap();
    let chase = "a4b4, b7a7, b4a4, a7b7, a4b4, b7a7, b4a4";
    let args = |name| [name, "--two-players", "--fen", ROOK_AGAINST_CANNON];
    let screen = play(folder.path(), &args("heeded"), &format!("{chase}, b4c4"));
    assert!(screen.contains("one reply, Red loses by perpetual chase under the Asian"), "{screen}");
    assert_eq!(screen.matches("Warning").count(), 1);
    assert_eq!(moves(folder.path(), "heeded")[6], "b4c4");

    for (name, consent) in [("yes", "yes"), ("again", "b4a4")] {
        let screen = play(folder.path(), &args(name), &format!("{chase}, {consent}, a7b7"));
        assert!(screen.contains("Game over, 0-1: Red loses by perpetual chase."), "{screen}");
    }
}

#[test]
fn a_resumed_game_keeps_its_rules() {
    let folder = tempdir().unwrap();
    let rules = "a --two-players --rules lenient --lenient-window 2 --lenient-threshold 2 --fen";
    let args: Vec<_> = rules.split(' ').chain(["4k4/9/9/9/9/R8/9/9/9/3K5 w"]).collect();
    play(folder.path(), &args, "a4a9, e9e8");
    let screen = play(folder.path(), &["a", "--level", "3"], "a9a8");
    assert!(screen.contains("keeps the players and rules"), "{screen}");
    assert!(screen.contains("Red loses by perpetual check under the Lenient"), "{screen}");
}

#[test]
fn several_games_are_open_at_once_and_each_survives_a_kill() {
    let folder = tempdir().unwrap();
    let path = folder.path();
    let people = running(path, &["people", "--two-players"], "h2e2\nh9g7\n", "Black plays");
    // Its move is due, and at this level and time it will not come.
    let slow = ["slow", "--level", "20", "--movetime", "600000"];
    let thinking = running(path, &slow, "e0e1\n", "Red plays");
    assert!(refusal(path, &["people"]).contains("open in another window"));
    [people, thinking].into_iter().for_each(kill);

    assert_eq!(moves(path, "slow"), ["e0e1"]);
    let screen = play(path, &["people", "--movetime", "10"], "h0g2, open slow, open absent");
    assert!(screen.contains("Resuming slow") && screen.contains("no game called absent"));
    assert_eq!(moves(path, "people"), ["h2e2", "h9g7", "h0g2"]);
    assert_eq!(moves(path, "slow").len(), 2);
}

#[test]
fn with_no_name_the_latest_game_goes_on_unless_terms_are_chosen() {
    let folder = tempdir().unwrap();
    play(folder.path(), &["--two-players"], "h2e2");
    assert!(play(folder.path(), &[], "h9g7").contains("To go on: chuhe play game-1"));
    assert!(play(folder.path(), &["--two-players"], "new game-1.pgn").contains("already"));
    assert_eq!(moves(folder.path(), "game-1"), ["h2e2", "h9g7"]);
    assert!(!folder.path().join("game-2.pgn").exists());
}

#[test]
fn results_are_counted_from_the_files() {
    let folder = tempdir().unwrap();
    let path = folder.path();
    let screen =
        play(path, &["--level", "1", "--fen", MATE_IN_ONE], "hint, b0b9, new, 认输, new, draw");
    assert!(screen.contains("Hint: ") && screen.contains("Black loses by checkmate"), "{screen}");
    play(path, &["--opponent", "Wang", "--side", "black"], "resign, new, h2e2");
    let table = [
        "Player  Against        Wins  Draws  Losses",
        "Lin     Chuhe level 1  1     1      1",
        "Lin     Wang           1     0      0",
        "Wang    Lin            0     0      1\n",
    ];
    assert_eq!(play(path, &["--stats"], ""), table.join("\n"));
    fs::remove_file(path.join("game-1.pgn")).unwrap();
    assert!(play(path, &[], "战绩").contains("Chuhe level 1  0     1      1"));
    assert_eq!(play(path, &["--list"], "").matches("unfinished").count(), 1);
}

#[test]
fn a_file_that_is_not_a_sound_game_of_ours_is_named_and_left_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path();
    play(path, &["ours", "--two-players"], "h2e2, h9g7");
    let ours = fs::read_to_string(path.join("ours.pgn")).unwrap();
    for (name, text) in [
        ("foreign", "1. h2e2 h9g7 *".to_owned()),
        ("damaged", ours.replace("H9-G7", "H9-H0")),
        ("later", ours.replace("ChuhePlay \"1\"", "ChuhePlay \"2\"")),
        ("two", ours.repeat(2)),
    ] {
        let file = path.join(format!("{name}.pgn"));
        fs::write(&file, &text).unwrap();
        assert!(refusal(path, &[name]).contains(&format!("{name}.pgn")));
        assert_eq!(fs::read_to_string(file).unwrap(), text);
    }
    assert!(play(path, &[], "").contains("Resuming ours"));
    for name in ["../up", "a/b", "", "NUL"] {
        assert!(refusal(path, &[name]).contains("cannot name a game"));
    }
}

#[test]
fn a_failed_save_is_told_and_the_next_one_has_every_move() {
    let folder = tempdir().unwrap();
    let path = folder.path();
    play(path, &["a", "--two-players"], "h2e2");
    if cfg!(unix) {
        let script = format!("ulimit -f 0; echo h9g7 | $CHUHE play a --dir '{}'", path.display());
        assert_eq!(engine_tests::Folder::with(&[]).run_script(&script).0, 1);
    }
    let mut child = running(path, &["a"], "", "Resuming");
    let obstacle = path.join("a.pgn");
    fs::remove_file(&obstacle).and_then(|()| fs::create_dir(&obstacle)).unwrap();
    type_until(&mut child, "b9c7\n", "NOT saved");
    fs::remove_dir(obstacle).unwrap();
    child.stdin.take().unwrap().write_all(b"h0g2\n").unwrap();
    assert!(child.wait_with_output().unwrap().status.success());
    assert_eq!(moves(path, "a"), ["h2e2", "b9c7", "h0g2"]);
}

#[test]
fn odd_bytes_and_long_lines_do_no_harm() {
    let folder = tempdir().unwrap();
    let gbk = encoding_rs::GBK.encode("炮二平五\r\n").0;
    let input = [b"\xff\xfe\0\n", "x".repeat(1000).as_bytes(), b"resign\n\n", &gbk].concat();
    attempt(folder.path(), &["a", "--two-players"], input).success();
    assert_eq!(moves(folder.path(), "a"), ["h2e2"]);
}
