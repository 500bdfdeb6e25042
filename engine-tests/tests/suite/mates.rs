//! `chuhe solve` and `chuhe mine`, as a user runs them.

use std::collections::HashMap;

use chuhe::board::{Color, Position};
use chuhe::record::Record;
use chuhe::rules::{Game, Reason, Rules};
use chuhe::search::{Limits, Network, Request, ScoreKind, Searcher, Signals};
use engine_tests::{Folder, cases, corpus, corpus_path};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

const TWO_ROOKS: &str = "4k4/9/9/9/9/9/9/9/9/RR1K5 w";
const TWO_KEYS: &str = "2b1k4/1CNN5/9/9/2bPPn3/9/P8/4B4/4A4/2BAK4 w";
/// Mate in 2 with a quiet move, and in 5 by checks.
const SHORTER_QUIETLY: &str = "3a1ab2/3k2N2/2N1b4/5C3/p3P4/9/P7r/9/3CA4/2B1KAB2 w";

fn run(args: &[&str], input: &str) -> (i32, String, String) {
    Folder::with(&[]).run(args.iter().copied().chain(["--threads", "2", "--lang", "en"]), input)
}

/// The objects that a command prints, and what it says on stderr.
fn objects(args: &[&str], input: &str) -> (Vec<Value>, String) {
    let (status, out, err) = run(&[args, &["--json"]].concat(), input);
    assert_eq!(status, 0, "{err}");
    (out.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), err)
}

fn solve(fen: &str, flags: &[&str]) -> Value {
    objects(&[&["solve", "--fen", fen], flags].concat(), "").0.remove(0)
}

fn texts(moves: &Value) -> Vec<&str> {
    moves.as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect()
}

/// The line is legal, as long as is claimed, and ends with the defender out of moves.
fn assert_line_mates(answer: &Value) {
    let mut game = Game::new(answer["fen"].as_str().unwrap().parse().unwrap(), Rules::default());
    for (ply, text) in texts(&answer["pv"]).into_iter().enumerate() {
        assert_eq!(game.outcome(), None, "{answer}");
        game.play(text.parse().unwrap()).unwrap();
        let must_check = answer["shortest"] == "among-checks" && ply % 2 == 0;
        assert!(!must_check || game.position().in_check(), "{answer}");
    }
    assert!(!game.position().has_legal_move(), "{answer}");
    assert_eq!(game.plies() as u64 + 1, 2 * answer["moves"].as_u64().unwrap(), "{answer}");
}

#[test]
fn our_puzzles_are_solved_in_order_and_verified_and_have_one_key() {
    let rows = cases("puzzles.tsv");
    let table = include_str!("../../cases/puzzles.tsv");
    let (answers, summary) = objects(&["solve", "--keys", "--verify", "--nodes", "9000000"], table);
    assert_eq!(answers.len(), rows.len());
    for (answer, row) in answers.iter().zip(&rows) {
        assert_eq!(
            (&answer["fen"], answer["moves"].to_string()),
            (&json!(row["fen"]), row["moves"].into())
        );
        assert_eq!([&answer["shortest"], &answer["keys_complete"]], ["overall"; 2], "{answer}");
        assert_eq!(
            (texts(&answer["keys"]), &answer["verified"]),
            (vec![&row["pv"][..4]], &json!(true))
        );
        assert_line_mates(answer);
    }
    assert!(summary.starts_with(&format!("{0} of {0} mate", rows.len())), "{summary}");
}

#[test]
fn every_key_is_listed() {
    let answer = solve(TWO_KEYS, &["--keys"]);
    let keys = texts(&answer["keys"]);
    assert!(answer["moves"] == 3 && keys.contains(&"d8e6") && keys.contains(&"d8f7"), "{answer}");
}

#[test]
fn a_composer_is_told_of_a_false_solution_and_of_cooks() {
    let record = |moves| format!("[FEN \"{TWO_KEYS}\"]\n{moves} *");
    let answer = |moves| objects(&["solve", "--duals"], &record(moves)).0.remove(0);
    let sound = answer("1. d8f7 e9d9 2. b8b1 c9e7 3. b1d1");
    assert_eq!(sound["own_solution"]["verdict"], "holds");
    assert_eq!(sound["duals"][0], serde_json::json!({"ply": 1, "moves": ["d8e6"]}));
    assert!(sound["cooks"].as_array().unwrap().iter().any(|it| it["moves"].as_u64() > Some(3)));
    assert_eq!(answer("1. d8f7 e9d9")["own_solution"]["verdict"], "unfinished");
    assert_ne!(answer("1. a3a4 f5e3 2. d8f7")["own_solution"]["verdict"], "holds");
}

fn tree_of(problem: &str, flags: &[&str]) -> Record {
    let folder = Folder::with(&[]);
    let (status, _, err) = folder.run([&["solve", "-o", "tree.pgn"], flags].concat(), problem);
    assert_eq!(status, 0, "{err}");
    crate::records::only_record(&folder.read("tree.pgn").unwrap())
}

fn assert_answers_every_defence(tree: &Record) {
    let mut waiting = vec![tree.root()];
    while let Some(at) = waiting.pop() {
        let is_defending = at.position().turn() != tree.start().turn();
        let expected = if is_defending { at.position().legal_moves().len() } else { 1 };
        assert_eq!(tree.children(at).count(), expected, "{}", at.position());
        waiting.extend(tree.children(at).map(|it| it.1));
    }
}

#[test]
fn the_tree_of_defences_has_every_reply_and_each_line_mates() {
    assert_answers_every_defence(&tree_of(TWO_KEYS, &[]));
}

#[test]
fn the_tree_follows_a_composers_sound_solution_and_keeps_its_comments() {
    for line in ["d8e6 e9f9 e5f5 c9e7 e6g7", "d8f7 e9d9"] {
        let (key, rest) = line.split_at(4);
        let tree = tree_of(&format!("[FEN \"{TWO_KEYS}\"]\n{{Motto}} {key}! {{Key}}{rest} *"), &[]);
        assert_answers_every_defence(&tree);
        let moves: Vec<_> = tree.moves().map(|mv| mv.to_string()).collect();
        assert!(moves.join(" ").starts_with(line), "{moves:?}");
        let first = tree.main_line().next().unwrap().1.node();
        assert_eq!([tree.comment(tree.root().node()), tree.comment(first)], ["Motto", "Key"]);
        assert_eq!(tree.glyphs(first).len(), 1);
    }
}

#[test]
fn several_trees_or_puzzles_go_into_a_folder_in_the_format_asked_for() {
    let folder = Folder::with(&[("p.tsv", include_str!("../../cases/puzzles.tsv"))]);
    for (words, name) in [("solve --max-moves 2", "solution"), ("mine --count 2", "puzzle")] {
        let (status, _, err) = folder.run(format!("{words} p.tsv -o x/ --to xqf").split(' '), "");
        assert_eq!(status, 0, "{err}");
        assert!(folder.read(&format!("x/{name}-0002.xqf")).unwrap().starts_with(b"XQ"));
    }
}

#[test]
fn a_classical_win_beats_random_defences_under_the_referee() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for fen in [
        "4k4/3P1R3/3P5/9/9/9/9/9/9/5K2r w",
        "9/4k1P2/3R5/4N4/9/9/9/9/9/5K1r1 w",
        "9/3N1k3/9/3NP4/9/9/r8/9/3K5/9 w",
    ] {
        let flags = ["--classical", "--nodes", "100000", "--threads", "1"];
        let (tree, mut answers) = (tree_of(fen, &flags), HashMap::new());
        let mut waiting = vec![tree.root()];
        while let Some(at) = waiting.pop() {
            for (mv, next) in tree.children(at) {
                answers.insert(at.position().key(), mv);
                waiting.push(next);
            }
        }
        let mut play = |_| {
            let mut game = Game::new(*tree.start(), Rules::default());
            while game.outcome().is_none() {
                let position = *game.position();
                let weight =
                    |&mv: &_| if position.try_after(mv).unwrap().in_check() { 200 } else { 1 };
                let mv = match position.turn() {
                    Color::Red => answers[&position.key()],
                    Color::Black => {
                        *position.legal_moves().choose_weighted(&mut rng, weight).unwrap()
                    }
                };
                game.play(mv).unwrap();
            }
            game.outcome().unwrap()
        };
        let outcomes: Vec<_> = (0..300).map(&mut play).collect();
        assert!(outcomes.iter().all(|it| it.loser == Some(Color::Black)), "{fen}");
        assert!(outcomes.iter().any(|it| it.reason == Reason::PerpetualCheck), "{fen}");
    }
    assert_eq!(solve("4k4/3P1R3/3P5/9/9/9/9/9/9/5K2r w", &[])["status"], "no-mate");
}

#[test]
fn no_mate_is_proved_and_out_of_time_is_not() {
    let status = |fen, flags: &[&str]| solve(fen, flags)["status"].clone();
    let start = &Position::start().to_string();
    assert_eq!(status(TWO_ROOKS, &["--max-moves", "1"]), "no-mate");
    assert_eq!(status(TWO_ROOKS, &["--move-limit", "1"]), "no-mate");
    assert_eq!(status(start, &["--checks-only"]), "no-mate");
    assert_eq!(status(start, &["--time", "0.01"]), "unknown");
    assert_eq!(status(start, &["--nodes", "0"]), "unknown");
    assert_eq!(status("4k4/9/9/9/9/9/9/9/9/3K5 w", &[]), "no-mate");
}

#[test]
fn a_mate_by_checks_is_not_called_the_shortest_of_all() {
    let [checks, all] = [&["--checks-only"][..], &[]].map(|flags| solve(SHORTER_QUIETLY, flags));
    assert_eq!([&checks["shortest"], &all["shortest"]], ["among-checks", "overall"]);
    assert!(all["moves"].as_u64() < checks["moves"].as_u64());
    [checks, all].iter().for_each(assert_line_mates);
}

#[test]
fn people_are_told_what_is_proved() {
    let (_, out, _) = run(&["solve", "--fen", TWO_ROOKS, "--moves", "a0a8 e9f9", "--keys"], "");
    assert!(
        out.starts_with("mate in 1, the shortest of all\n") && out.ends_with("(no others)\n"),
        "{out}"
    );
}

#[test]
fn a_bad_row_of_a_table_is_named_and_the_others_are_solved() {
    let table =
        format!("Problems\r\nname,FEN\r\n\"a, b\",{TWO_ROOKS}\r\n\r\nc,9/9\r\nd,{TWO_KEYS}\r\n");
    let (status, out, err) = run(&["solve"], &table);
    assert!(out.starts_with("a, b: mate in 2") && out.contains("\nd: mate in 3"), "{out}");
    assert!(status == 1 && err.contains("line 5: bad FEN"), "{err}");
}

#[test]
fn bad_requests_are_refused() {
    for (status, args) in [
        (1, &["solve", "--fen", "9/9"][..]),
        (1, &["solve", "--fen", TWO_ROOKS, "--moves", "a0b9"]),
        (2, &["solve", "--fen", TWO_ROOKS, "--time", "nan"]),
        (2, &["solve", "--fen", TWO_ROOKS, "--max-moves", "0"]),
        (2, &["mine", "--min-moves", "5", "--max-moves", "4"]),
    ] {
        let (actual, out, err) = run(args, "");
        assert!(actual == status && out.is_empty() && !err.is_empty(), "{args:?}: {err}");
    }
}

#[test]
fn mining_keeps_each_unique_mate_once_and_no_other() {
    let rows: Vec<_> =
        cases("puzzles.tsv").into_iter().filter(|row| &row["moves"] == "2").collect();
    let mut games = format!("position fen {TWO_KEYS}\nposition fen {TWO_ROOKS}\n");
    for row in rows.iter().chain(&rows) {
        games += &format!("position fen {} moves {}\n", &row["fen"], &row["pv"]);
    }
    let (puzzles, report) = objects(&["mine"], &games);
    let found: Vec<_> = puzzles.iter().map(|puzzle| puzzle["fen"].as_str().unwrap()).collect();
    assert_eq!(found, rows.iter().map(|row| &row["fen"]).collect::<Vec<_>>());
    puzzles.iter().for_each(assert_line_mates);
    assert!(report.trim_end().ends_with(&format!("uniqueness {}", 2 * rows.len())), "{report}");
    assert_eq!(objects(&["mine", "--count", "2"], &games).0, puzzles[..2]);
}

#[test]
fn a_mate_that_was_announced_stays_or_gets_shorter() {
    for (fen, depth) in [
        ("2b2a3/1R2ak3/6PN1/p8/4C4/5p3/P3c4/4B4/4Ar3/4KAn1r w", 10),
        ("2b2P3/3k5/9/9/6b2/3N5/9/9/9/4K4 w", 26),
    ] {
        let game = Game::new(fen.parse().unwrap(), Rules::default());
        let mut request = Request::from(Limits::depth(depth));
        request.ignores_tables = true;
        let mut searcher = Searcher::new(Network::embedded(), 16).unwrap();
        let mut scores = Vec::new();
        let last = searcher
            .search_with(&game, &request, &Signals::new(), |it| scores.push(it.lines[0].score));
        scores.push(last.lines[0].score);
        let first_mate = scores.iter().position(|it| matches!(it.kind(), ScoreKind::Mate { .. }));
        assert!(scores[first_mate.expect(fen)..].is_sorted(), "{fen}: {scores:?}");
    }
}

#[test]
fn the_engine_sees_the_quiet_mates_that_the_prover_finds_at_once() {
    for fen in [SHORTER_QUIETLY, "2bak1b2/4a4/3r2n2/p1p1p3p/9/1NP6/P4n2P/4N2r1/4A2cR/1RB1KAC2 b"] {
        let commands = format!("uci\nposition fen {fen}\ngo nodes 310000\n");
        let (_, out, _) = Folder::with(&[]).run([], &commands);
        let last = out.lines().rfind(|line| line.contains(" score ")).unwrap();
        assert!(last.contains(" score mate ") && !last.contains("mate -"), "{last}");
    }
}

/// Which of these the normal search misses depends on the net, so one miss is enough.
#[test]
fn exact_mode_finds_quiet_mates_that_the_normal_search_prunes() {
    let mut searcher = Searcher::new(Network::embedded(), 1).unwrap();
    let mut missed = 0;
    for row in cases("quiet-mates.tsv") {
        let game = Game::new(row["fen"].parse().unwrap(), Rules::default());
        let plies = 2 * row["moves"].parse::<u32>().unwrap() - 1;
        let mut finds = |exact| {
            // One more ply shows that the defender has no move.
            let mut request = Request::from(Limits::depth(plies + 1));
            request.exact = exact;
            searcher.forget();
            let score = searcher.search(&game, &request, &Signals::new()).lines[0].score;
            score.kind() == ScoreKind::Mate { wins: true, plies }
        };
        assert!(finds(true), "{row:?}");
        missed += usize::from(!finds(false));
    }
    assert!(missed > 0);
}

/// The published lengths are not proved, so they are no test. Every claim is replayed instead.
#[test]
#[ignore = "needs the corpus"]
fn the_classical_problems_are_proved_and_every_proof_stands() {
    let path = corpus_path("mates/mates.tsv");
    let (answers, _) =
        objects(&["solve", path.to_str().unwrap(), "--nodes", "200000", "--verify"], "");
    assert_eq!(answers.len(), corpus("mates/mates.tsv").len());
    let mates: Vec<_> = answers.iter().filter(|answer| answer["status"] == "mate").collect();
    for answer in &mates {
        assert_eq!(answer["verified"], true, "{answer}");
        assert_line_mates(answer);
    }
    let shortest = mates.iter().filter(|answer| answer["shortest"] != "unproven").count();
    let percent = |count: usize| 100 * count / answers.len();
    assert!(
        percent(mates.len()) >= 75 && percent(shortest) >= 66,
        "{} and {shortest}",
        mates.len()
    );
}
