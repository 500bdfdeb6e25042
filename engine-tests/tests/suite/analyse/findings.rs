//! Scores, marks, mates and repetitions.

use chuhe::rules::Game;
use engine_tests::Folder;
use serde_json::{Value, json};

use super::{LOST_ROOK, LOST_ROOK_PLY, analyse, json};

const MATE_IN_ONE: &str = "4k4/R8/9/9/9/9/9/9/9/1R1K5 w";
/// Red's rook checks from two ranks in turn, while Black has a rook more.
const CHECKS: &str = "4k4/R8/9/9/9/9/9/6rr1/9/3K5 w moves a8a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8 e8e9";

fn column(analysis: &Value, name: &str) -> Vec<Value> {
    analysis["plies"].as_array().unwrap().iter().map(|ply| ply[name].clone()).collect()
}

#[test]
fn the_move_that_loses_a_rook_is_the_blunder_that_turns_the_game() {
    // Every other move of this game is sound.
    const GAME: &str =
        "1. h0g2 h9g7 2. i0i1 b9c7 3. i1d1 f9e8 4. d1d5 c9e7 5. d5c5 c6c5 6. b0c2 0-1";
    const PLY: usize = 9;
    let analysis = json(GAME);
    let blunder = &analysis["plies"][PLY - 1];
    assert_eq!(
        [&blunder["move"], &blunder["mark"], &blunder["pv"][1]],
        ["d5c5", "blunder", "c6c5"]
    );
    assert!(blunder["score"]["cp"].as_i64() < Some(-300), "{blunder}");
    assert_eq!(analysis["turning_point"], PLY);
    assert_eq!(analysis["plies"][PLY]["loss"], 0.0);
    let summary = |side: &str, name: &str| analysis["summary"][side][name].as_f64().unwrap();
    assert_eq!([summary("red", "blunders"), summary("black", "blunders")], [1.0, 0.0]);
    assert_eq!([summary("red", "analysed"), summary("black", "analysed")], [6.0, 5.0]);
}

#[test]
fn each_move_is_compared_with_a_legal_best_line_of_the_same_depth() {
    let analysis = json(LOST_ROOK);
    let mut game = Game::default();
    for ply in analysis["plies"].as_array().unwrap() {
        assert_eq!(ply["depth"], ply["best"]["depth"]);
        let expectation = |score: &Value| score["expectation"].as_f64().unwrap();
        let sign = if ply["side"] == "red" { 1.0 } else { -1.0 };
        let fall = sign * (expectation(&ply["best"]["score"]) - expectation(&ply["score"]));
        assert!(fall >= 0.0 && (fall - ply["loss"].as_f64().unwrap()).abs() < 0.002, "{ply}");

        let play = |game: &mut Game, mv: &Value| game.play(mv.as_str().unwrap().parse().unwrap());
        let mut line = game.clone();
        ply["best"]["pv"].as_array().unwrap().iter().for_each(|mv| play(&mut line, mv).unwrap());
        play(&mut game, &ply["move"]).unwrap();
    }
    assert_eq!(game.plies(), 11);
}

#[test]
fn a_limit_of_depth_gives_the_same_findings_on_any_number_of_threads() {
    let games = [LOST_ROOK, "1. c3c4 *", LOST_ROOK].join("\n");
    let on = |threads| analyse(&Folder::with(&[]), &format!("--json --threads {threads}"), &games);
    assert_eq!(on(1).lines().count(), 3);
    assert_eq!(on(1), on(5));
}

#[test]
fn a_mate_is_missed_even_if_a_later_one_is_kept() {
    let analysis = json(&format!("{MATE_IN_ONE} moves b0b1 e9f9 b1b9"));
    assert_eq!(column(&analysis, "missed_mate"), [json!(1), Value::Null, Value::Null]);
    assert_eq!(column(&analysis, "mark"), [Value::Null, Value::Null, Value::Null]);
    let mates: Vec<_> = column(&analysis, "score").iter().map(|it| it["mate"].clone()).collect();
    assert_eq!(mates, [1, 1, 0]);
    assert_eq!(analysis["verdict"], "black-loses");
}

#[test]
fn moves_within_a_repetition_have_their_class() {
    let analysis = json(CHECKS);
    assert_eq!(column(&analysis, "class"), ["check", "idle"].repeat(4));
    assert_eq!(analysis["verdict"], "red-loses");
    assert_eq!(analysis["plies"][7]["score"]["winner"], "black");
    assert!(column(&json(LOST_ROOK), "class").iter().all(Value::is_null));
}

#[test]
fn a_verdict_that_the_players_did_not_apply_blames_nobody() {
    let shuffle = "h0g2 h9g7 g2h0 g7h9 ".repeat(2);
    // Black lacks both rooks, so a draw would cost Red half a point.
    let start = "1nbakabn1/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";
    let marks = |more| column(&json(&format!("{start} moves {shuffle}{more}")), "mark");
    assert!(marks("").contains(&json!("blunder")));
    assert!(marks("b0c2 b9c7").iter().all(Value::is_null));
}

#[test]
fn a_position_has_a_board_and_lines_in_numbers_and_words() {
    let run = |args: &str| analyse(&Folder::with(&[]), args, MATE_IN_ONE);
    let english = run("--notation wxf");
    assert!(english.contains("[k]") && english.contains("1. +M1 Red mates in 1"), "{english}");
    assert!(english.contains("\n    R8+9\n") && english.is_ascii(), "{english}");
    let chinese = run("--lang zh");
    assert!(chinese.contains("+M1 红方1步杀") && chinese.contains("车八进九"), "{chinese}");

    let analysis: Value = serde_json::from_str(&run("--json --lines 5")).unwrap();
    assert_eq!(analysis["lines"].as_array().unwrap().len(), 5);
    assert_eq!(analysis["lines"][0]["pv"], json!(["b0b9"]));
}

#[test]
fn scores_are_from_the_red_side_whoever_is_to_move() {
    for side in ["w", "b"] {
        let fen = format!("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/9/9/1NBAKABN1 {side}");
        let score = &json(&fen)["lines"][0]["score"];
        assert!(score["words"] == "Black is winning" && score["cp"].as_i64() < Some(0), "{score}");
    }
}

#[test]
fn a_position_without_a_move_has_its_verdict() {
    let table = analyse(&Folder::with(&[]), "-", "1R2k4/R8/9/9/9/9/9/9/9/3K5 b");
    assert!(table.contains("Black loses by checkmate"), "{table}");
}

#[test]
fn opening_theory_is_labelled_and_costs_nothing() {
    let analysis = json("1. h2e2 h9g7 2. h0g2 i9h9 3. e0e1");
    assert_eq!(column(&analysis, "book"), [true, true, true, true, false]);
    assert_eq!(column(&analysis, "loss")[..4], [0.0; 4]);
    assert_eq!(analysis["summary"]["black"]["book_moves"], 2);
}

#[test]
fn no_defence_is_offered_against_a_mate_that_the_prover_finds() {
    let fen = "C3Ra3/6P2/1N1a1k3/4C4/2b6/9/6P2/4B1n2/2c1A2pr/4KAB1c w";
    let moves = "炮五平三 士4退5 炮三平八 卒8平7 炮九退二 象3退5 马八退六";
    let (_, out, _) =
        Folder::with(&[]).run(["analyse", "--json", "--fen", fen, "--moves", moves], "");
    let analysis: Value = serde_json::from_str(&out).unwrap();
    for best in column(&analysis, "best") {
        assert_eq!(best["score"]["winner"], "red", "{best}");
    }
}

#[test]
fn several_games_are_summed_up_for_each_player_by_phase() {
    let game = |red, black| format!("[Red \"{red}\"]\n[Black \"{black}\"]\n{LOST_ROOK}\n\n");
    let text = analyse(&Folder::with(&[]), "-", &(game("Lin", "Wang") + &game("Wang", "Lin")));
    let table = &text[text.find("Middlegame").expect(&text)..];
    assert_eq!(
        table.lines().filter(|it| it.starts_with("Lin") || it.starts_with("Wang")).count(),
        2,
        "{text}"
    );
}

#[test]
fn a_game_that_no_move_lost_says_so() {
    let text = analyse(&Folder::with(&[]), "-", "1. h2e2 h9g7 2. h0g2 i9h9 1-0");
    assert!(text.contains("o single"), "{text}");
}

#[test]
fn another_engine_does_the_searching_in_either_protocol() {
    let folder = Folder::with(&[("g.pgn", LOST_ROOK)]);
    for protocol in ["proto=uci", "proto=ucci"] {
        let engine = ["--engine", engine_tests::binary().to_str().unwrap(), protocol, "name=Other"];
        let args = "analyse g.pgn --nodes 2000 --json".split(' ').chain(engine);
        let (status, out, err) = folder.run(args, "");
        assert_eq!(status, 0, "{err}");
        let analysis: Value = serde_json::from_str(&out).unwrap();
        assert_eq!(analysis["turning_point"], LOST_ROOK_PLY);
        assert_eq!(analysis["engine"], "Other");
    }
}

#[test]
fn the_crash_of_another_engine_loses_no_finished_game() {
    let folder = Folder::with(&[("g.pgn", &format!("1. e0e1 *\n\n{LOST_ROOK}"))]);
    let engine = [
        "--engine",
        env!("CARGO_BIN_EXE_mock-engine"),
        "arg=score=pieces",
        "arg=fault=crash",
        "arg=from=4",
    ];
    let args = "analyse g.pgn --nodes 1 --threads 1 -o out.json".split(' ').chain(engine);
    let (status, _, err) = folder.run(args, "");
    assert!(status == 1 && err.contains("out of cheese"), "{err}");
    let written = String::from_utf8(folder.read("out.json").unwrap()).unwrap();
    let first: Value = serde_json::from_str(written.lines().next().unwrap()).unwrap();
    assert_eq!(first["complete"], true);
}

#[test]
fn a_forfeit_is_not_offered_in_place_of_a_mate() {
    let game = "[FEN \"4ka3/R8/9/9/9/9/9/7r1/8r/3K5 w\"]\n\n1. a8a9 e9e8 2. a9a8 e8e9 3. a8a9 e9e8 4. a9e9";
    let last = &json(game)["plies"][6];
    assert_eq!(last["move"], "a9e9");
    assert!(!last.to_string().contains("a9a8"), "{last}");
}
