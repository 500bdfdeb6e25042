//! Dialects, formats, endings and statistics.

use chuhe::record::GameResult;
use chuhe::rules::{Game, Rules};
use serde_json::{Value, json};

use super::Arena;

fn moves(games: &[Value]) -> Vec<&Value> {
    games.iter().map(|game| &game["moves"]).collect()
}

#[test]
fn every_dialect_and_limit_plays_the_same_games() {
    let play = |settings: &str| {
        let arena = Arena::new();
        arena.text(&format!("MOCK {settings} MOCK --nodes 1 -n 2 --each option.Hash=2 -o m"));
        arena.games("m")
    };
    let expected = play("");
    for dialect in ["", "arg=protocol=ucci", "arg=ranks=1", "arg=ranks=1 ranks=1-10 proto=uci"] {
        for limit in ["tc=1000+1", "tc=40/1000", "movetime=100000", "depth=1"] {
            assert_eq!(moves(&play(&format!("{dialect} {limit}"))), moves(&expected), "{dialect}");
        }
    }
}

#[test]
fn games_end_when_the_referee_says_so() {
    let arena = Arena::new();
    let summary =
        arena.summary("MOCK arg=style=greedy MOCK --nodes 1 -n 40 -j 3 --move-limit 9 -o m");
    assert!(summary["reasons"]["checkmate"].is_u64() && summary["reasons"]["move-limit"].is_u64());
    let mut rules = Rules::default();
    rules.move_limit = 9;
    for stored in arena.games("m") {
        let mut game = Game::new(stored["fen"].as_str().unwrap().parse().unwrap(), rules);
        for text in stored["moves"].as_array().unwrap() {
            assert_eq!(game.outcome(), None);
            game.play(text.as_str().unwrap().parse().unwrap()).unwrap();
        }
        assert_eq!(stored["result"], GameResult::from(game.outcome().unwrap()).as_str());
    }
}

#[test]
fn each_opening_is_played_with_both_colours() {
    let arena = Arena::new();
    let fen = "3k5/9/9/9/9/9/9/9/r8/4K3R b - - 0 1";
    std::fs::write(arena.path("o"), format!("\u{feff}1-0\th2e2 h9g7 h0g2\r\n{fen} moves a1a2\r\n"))
        .unwrap();
    arena.text(
        "MOCK name=a MOCK name=b --nodes 1 -n 4 --openings o --plies 2 --seed 0 --max-moves 1 -o m",
    );
    let brief = |game: &Value| {
        json!([game["red"], game["moves"][0], game["moves"].as_array().unwrap().len()])
    };
    let games = arena.games("m");
    assert_eq!(
        games.iter().map(brief).collect::<Value>(),
        json!([["a", "h2e2", 4], ["b", "h2e2", 4], ["a", "a1a2", 3], ["b", "a1a2", 3]])
    );
    assert_eq!(games[3]["fen"], fen);
}

#[test]
fn round_robin_and_gauntlet() {
    let arena = Arena::new();
    let words =
        "MOCK name=a MOCK name=b arg=style=greedy MOCK name=c MOCK name=d --nodes 1 -n 6 -j 2";
    let all = arena.summary(words);
    assert_eq!((&all["games"], all["pairings"].as_array().unwrap().len()), (&json!(36), 6));
    assert!(arena.text(words).starts_with(" 1  b "));
    let gauntlet = arena.summary(&format!("{words} --gauntlet"));
    assert_eq!(gauntlet["games"], 18);
    assert_eq!(gauntlet["engines"][0]["pairs"], all["engines"][0]["pairs"]);
}

#[test]
fn adjudication_needs_both_engines_to_agree() {
    let rules = "--nodes 1 -n 2 --resign-score 500 --draw-score 5 --draw-moves 2 --draw-after 4";
    for (scores, reason, wins, draws) in [
        ([600, -600], "adjudication", 2, 0),
        ([600, 600], "max-moves", 0, 2),
        ([3, -5], "adjudication", 0, 2),
        ([3, 50], "max-moves", 0, 2),
    ] {
        let [first, second] = scores;
        let words = format!("MOCK arg=score={first} MOCK arg=score={second} {rules} --max-moves 5");
        let summary = Arena::new().summary(&words);
        let row = &summary["pairings"][0];
        let found = json!([summary["reasons"][reason], row["wins"], row["draws"]]);
        assert_eq!(found, json!([2, wins, draws]), "{scores:?}");
    }
}

#[test]
fn a_resignation_is_no_fault() {
    let summary = Arena::new().summary("MOCK MOCK arg=fault=resign --nodes 1 -n 2 --max-moves 2");
    assert_eq!(summary["reasons"], json!({ "resignation": 1, "max-moves": 1 }));
    assert_eq!(summary["pairings"][0]["pairs"], json!([0, 0, 0, 1, 0]));
}

#[test]
fn the_sprt_ends_the_match_and_a_report_agrees() {
    let greedy = "MOCK arg=style=greedy";
    for (engines, accepted) in [(format!("{greedy} MOCK"), "H1"), (format!("MOCK {greedy}"), "H0")]
    {
        let arena = Arena::new();
        let words = format!("{engines} --nodes 1 --sprt -25,25 -j 2 -o m --resume");
        let summary = arena.summary(&words);
        assert_eq!(summary["sprt"]["accepted"], accepted);
        assert_eq!(arena.summary(&words), summary);
        assert_eq!(arena.summary("report m --sprt -25,25"), summary);
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let arena = Arena::new();
    std::fs::write(arena.path("o"), "h2e2\nh2h8\n").unwrap();
    for (words, cause) in [
        ("MOCK --nodes 1", "two engines"),
        ("MOCK MOCK", "no limit"),
        ("MOCK -e ./missing --nodes 1", "engine 2 (./missing): cannot be started"),
        ("MOCK MOCK dir=missing --nodes 1", "missing is not a folder"),
        ("MOCK MOCK proto=ucci --nodes 1", "unknown command: ucci"),
        ("MOCK MOCK option.Hsah=1 --nodes 1", "no option `Hsah`"),
        ("MOCK name=a MOCK name=a --nodes 1", "two engines are named a"),
        ("MOCK MOCK MOCK --nodes 1 --sprt 0,5", "two engines"),
        ("MOCK MOCK --nodes 1 --sprt 5,0", "ELO0 below ELO1"),
        ("MOCK MOCK --nodes 1 --openings o", "line 2: move 1 of Red (ply 1), \"h2h8\""),
        ("MOCK MOCK --nodes 1 --pgn missing/p", "cannot write missing/p"),
    ] {
        arena.assert_refused(words, cause);
    }
    arena.assert_no_engine_lives();
}

#[test]
fn made_openings_are_the_same_on_any_number_of_threads_and_can_be_played() {
    let arena = Arena::new();
    let make = |threads: &str| {
        let mut command = arena.command("openings --count 3 --plies 4 --nodes 16 --min-lead 0");
        command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
    };
    let openings = make("1");
    assert_eq!(make("3"), openings);
    std::fs::write(arena.path("o"), openings).unwrap();
    let summary = arena.summary("MOCK MOCK --nodes 1 --max-moves 1 --openings o -n 8");
    assert_eq!(summary["repeated_pairs"], 1);
}

#[test]
fn only_an_engine_that_is_told_to_ponders() {
    for protocol in ["uci", "ucci"] {
        let arena = Arena::new();
        let summary = arena.summary(&format!(
            "-e name=keen proto={protocol} option.Ponder=true -e name=calm --depth 3 -n 2 \
             --max-moves 30 --seed 1 --log log"
        ));
        let reasons = summary["reasons"].as_object().unwrap();
        let faults = ["illegal-move", "crash", "hang", "time"];
        assert!(faults.iter().all(|&fault| !reasons.contains_key(fault)), "{summary}");

        let log = arena.read("log");
        let sent = |name: &str, command: &str| {
            let command = format!("< {command}");
            log.lines().filter(|line| line.contains(name) && line.contains(&command)).count()
        };
        let [asked, hits, misses] = ["go ponder", "ponderhit", "stop"].map(|it| sent("keen", it));
        assert!(hits > 0 && misses > 0, "{hits} hits and {misses} misses");
        // The last guess may be ended by `quit`.
        assert!(asked - (hits + misses) <= 1);
        assert_eq!(sent("calm", "go ponder"), 0);
    }
}

#[test]
fn an_engine_that_ponders_oddly_plays_the_same_games_unless_it_never_answers() {
    // The mock guesses the moves of its like, but few of a greedy one.
    for opponent in ["MOCK", "MOCK arg=style=greedy"] {
        let play = |settings: &str| {
            let arena = Arena::new();
            arena.text(&format!("MOCK {settings} {opponent} --nodes 1 -n 2 --seed 1 -o m"));
            arena.games("m")
        };
        let expected = play("");
        for manner in ["hasty", "wild"] {
            let games = play(&format!("arg=ponder={manner} option.Ponder=true"));
            assert_eq!(moves(&games), moves(&expected), "{manner} against {opponent}");
        }
    }
    let words = "MOCK arg=ponder=deaf option.Ponder=true MOCK --nodes 1 -n 2 --timeout 2";
    assert_eq!(Arena::new().summary(words)["reasons"]["hang"], 2);
}

#[test]
fn a_ucci_engine_may_ignore_isready_and_gets_one_limit_at_a_time() {
    let arena = Arena::new();
    let ucci = "arg=protocol=ucci proto=ucci timeunit=ms";
    let engines = format!(
        "MOCK name=a {ucci} arg=isready=ignored tc=600 movetime=60000 \
         MOCK name=b {ucci} arg=nodes=endless nodes=9 movetime=5"
    );
    let summary = arena.summary(&format!("{engines} -n 2 --max-moves 4 --margin 60000"));
    assert_eq!(summary["reasons"]["max-moves"], 2, "{summary}");
}
