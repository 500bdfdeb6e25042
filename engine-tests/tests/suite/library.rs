//! `chuhe library`, held to a plain replay of its games.

use std::collections::{BTreeMap, BTreeSet};

use chuhe::board::{Move, Point, Position};
use chuhe::record::{GameResult, Notation, Record};
use engine_tests::{Folder, synthetic_game};
use serde_json::{Value, json};

const MOVES: &str = "1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 4. c3c4 g6g5 5. h0h6 h7i7 6. h6g6 i7i8";

/// `words` are parted by spaces, and an underscore stands for a space within one.
fn library(folder: &Folder, words: &str) -> (String, String) {
    let words: Vec<_> = words.split(' ').map(|word| word.replace('_', " ")).collect();
    let (status, out, err) =
        folder.run(["library"].into_iter().chain(words.iter().map(String::as_str)), "");
    assert_eq!(status, 0, "{words:?}: {err}");
    (out, err)
}

fn objects(folder: &Folder, words: &str) -> Vec<Value> {
    let (out, _) = library(folder, &format!("{words} --json"));
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn count(folder: &Folder, conditions: &str) -> usize {
    objects(folder, &format!("find l.db {conditions}")).len()
}

fn with_games(text: &str) -> Folder {
    let folder = Folder::with(&[("g.pgn", text)]);
    library(&folder, "add l.db g.pgn");
    folder
}

/// Their first moves come from a few, in several orders, so that positions are common, rare and transposed.
fn synthetic_games(count: u32, plies: usize) -> Vec<Record> {
    let openings =
        ["", "h2e2 b9c7 b0c2", "b0c2 b9c7 h2e2", "b2e2 h9g7 h0g2", "h0g2 h9g7 g2h0 g7h9"];
    let openings: [Vec<Move>; 5] =
        openings.map(|it| it.split_whitespace().map(|mv| mv.parse().unwrap()).collect());
    (0..count).map(|number| synthetic_game(number, &openings[number as usize % 5], plies)).collect()
}

fn pgn(games: &[Record]) -> String {
    games.iter().map(|game| game.to_pgn(Notation::Iccs) + "\n").collect()
}

fn positions(game: &Record) -> Vec<Position> {
    [*game.start()].into_iter().chain(game.main_line().map(|(_, at)| *at.position())).collect()
}

fn assert_finds(folder: &Folder, games: &[Record], words: &str, test: impl Fn(&Record) -> bool) {
    let as_json = |game: &Record| serde_json::from_str::<Value>(&game.to_json(Notation::Iccs));
    let expected: Vec<_> =
        games.iter().filter(|it| test(it)).map(|it| as_json(it).unwrap()).collect();
    assert!(!expected.is_empty(), "{words} tests nothing");
    assert!(objects(folder, &format!("find l.db {words}")) == expected, "{words}");
}

fn assert_position_is_as_replayed(folder: &Folder, games: &[Record], position: &Position) {
    let fen = format!("--fen {}", position.to_string().replace(' ', "_"));
    let has =
        |game: &Record, keys: &[u64]| positions(game).iter().any(|it| keys.contains(&it.key()));
    assert_finds(folder, games, &fen, |game| has(game, &[position.key()]));
    let images = [position.key(), position.mirrored().key()];
    assert_finds(folder, games, &format!("{fen} --mirror"), |game| has(game, &images));

    let mut expected = BTreeMap::<String, [u32; 2]>::new();
    for game in games {
        let from_there = positions(game).into_iter().zip(game.moves());
        let moves = from_there.filter(|it| it.0.key() == position.key()).map(|it| it.1.to_string());
        for mv in BTreeSet::from_iter(moves) {
            let counts = expected.entry(mv).or_default();
            *counts = [counts[0] + 1, counts[1] + u32::from(game.result == GameResult::RedWins)];
        }
    }
    let explored = &objects(folder, &format!("explore l.db {fen}"))[0];
    let row = |it: &Value| {
        (it["move"].as_str().unwrap().to_owned(), json!([it["games"], it["red_wins"]]))
    };
    let found: BTreeMap<_, _> = explored["moves"].as_array().unwrap().iter().map(row).collect();
    assert_eq!(json!(found), json!(expected), "{position}");
    assert_eq!(explored["games"], games.iter().filter(|it| has(it, &images[..1])).count());
}

#[test]
fn positions_are_found_as_a_replay_finds_them_also_after_a_removal() {
    // That is more than one segment of the index.
    let mut games = synthetic_games(34_000, 7);
    let folder = with_games(&pgn(&games));
    let samples = [(1, 3), (2, 4), (4, 4), (33_001, 5), (33_005, 2), (33_999, 7)];
    let samples = samples.map(|(game, ply)| positions(&games[game])[ply]);
    samples.iter().for_each(|it| assert_position_is_as_replayed(&folder, &games, it));

    library(&folder, "remove l.db --date 1990..2010 --force");
    games.retain(|game| !("1990".."2011").contains(&game.tags.get("Date").unwrap()));
    samples[..4].iter().for_each(|it| assert_position_is_as_replayed(&folder, &games, it));
}

#[test]
fn conditions_are_met_as_a_replay_meets_them() {
    let games = synthetic_games(400, 300);
    let folder = with_games(&pgn(&games));
    let tag = |game: &Record, name| game.tags.get(name).unwrap().to_owned();
    let any = |game: &Record, test: &dyn Fn(&Position) -> bool| positions(game).iter().any(test);
    let letter = |position: &Position, point: &str| {
        position
            .piece_at(Point::all().find(|it| it.to_string() == point).unwrap())
            .map_or('.', |piece| piece.letter())
    };
    let fits = |it: &Position| ["e2", "g7", "e3"].map(|at| letter(it, at)) == ['C', 'n', '.'];
    assert_finds(&folder, &games, "--board Ce2_ng7_.e3", |game| any(game, &fits));
    let attackers = |it: &Position| {
        let mut letters: Vec<_> = it.pieces().map(|(_, piece)| piece.letter()).collect();
        letters.retain(|letter| "RNCPrncp".contains(*letter));
        letters.sort_unstable();
        String::from_iter(letters)
    };
    let material = |it: &Position| {
        ["CNNPPPPPRRccnnppppprr", "CCNNPPPPPRRcnnppppprr"].contains(&&*attackers(it))
    };
    assert_finds(&folder, &games, "--material KRRNNCPPPPP*-KRRNNCCPPPPP* --result 1-0", |game| {
        game.result == GameResult::RedWins && any(game, &material)
    });
    let player = tag(&games[7], "Black");
    let words = format!("--player {} --side black", player.replace(' ', "_"));
    assert_finds(&folder, &games, &words, |game| tag(game, "Black") == player);
    assert_finds(&folder, &games, "--event cup_2 --date 1970..1980-03", |game| {
        tag(game, "Event") == "Cup 2" && ("1970".."1980.04").contains(&&*tag(game, "Date"))
    });
}

#[test]
fn a_duplicate_counts_once_and_brings_what_it_has() {
    let plain =
        format!("[Red \"许银川\"]\n[Black \"吕钦\"]\n[Date \"1994\"]\n{MOVES} {{first}} *\n\n");
    let fuller = format!(
        "[Red \"廣東 許銀川\"]\n[Black \"呂欽\"]\n[Date \"1994.10.08\"]\n[Site \"广州\"]\n{} {{second}} 1-0\n\n",
        MOVES.replace("c3c4", "c3c4 (4. g3g4 {other})")
    );
    let others = format!("[Red \"胡荣华\"]\n[Black \"吕钦\"]\n{MOVES} *\n\n");
    let folder = with_games(&[plain, fuller, others].concat());
    let games = objects(&folder, "export l.db");
    assert_eq!(games.len(), 2);
    assert_eq!([&games[0]["result"], &games[0]["tags"]["Date"]], ["1-0", "1994.10.08"]);
    assert_eq!(games[0]["tags"]["Site"], "广州");
    assert_eq!(games[0]["tree"][11]["comment"], "first\nsecond");
    assert_eq!(games[0]["tree"][6]["variations"][0][0]["comment"], "other");

    let (_, err) = library(&folder, "add l.db g.pgn");
    assert!(err.contains("games added 0; duplicates 3, of which 0"), "{err}");
    assert_eq!(objects(&folder, "export l.db"), games);
    assert_eq!(objects(&folder, "info l.db")[0]["duplicates"], 1);

    let variation = "--moves h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 g3g4";
    assert_eq!(
        [variation, &format!("{variation} --variations")].map(|it| count(&folder, it)),
        [0, 1]
    );
    assert_eq!(
        ["--player 許銀川", "--player 呂欽", "--opening 屏风马"].map(|it| count(&folder, it)),
        [1, 2, 2]
    );

    folder.run("book build g.pgn -o b.book --min-games 1".split(' '), "");
    let (_, book, _) = folder.run("book show b.book --json".split(' '), "");
    assert_eq!(serde_json::from_str::<Value>(&book).unwrap()["moves"][0]["games"], 2);
}

#[test]
fn records_without_moves_are_one_only_if_their_text_is() {
    let record = |tags, text| format!("{tags}\n{{{text}}} *\n\n");
    let (players, title) = ("[Red \"a\"]\n[Black \"b\"]", "[Title \"Preface\"]");
    let records = [
        record(players, "one"),
        record(title, "two"),
        record(title, "three"),
        record(title, "t w&nbsp;o"),
    ];
    assert_eq!(objects(&with_games(&records.concat()), "export l.db").len(), 3);
}

#[test]
fn an_export_has_all_that_went_in() {
    let text = format!(
        "[Zeta \"'); DROP TABLE games; --\"]\n[Red \"a \\\"b\\\"\"]\n{{start}} {} 0-1\n\n\
         [FEN \"4k4/R8/9/9/9/9/9/9/9/1R1K5 b - - 7 30\"]\n[Title \"残局\"]\n*\n",
        MOVES.replace("h0g2", "h0g2!? {一\n二} (2. b0c2 $14 (2. a3a4 a6a5 (2... i6i5)) i9h9)")
    );
    let folder = with_games(&text);
    let (_, converted, _) = folder.run("convert g.pgn --to pgn".split(' '), "");
    assert_eq!(library(&folder, "export l.db").0, converted);
    assert!(library(&folder, "find l.db --text 殘局 --sources").0.contains("g.pgn, game 2"));
}

#[test]
fn an_empty_answer_names_its_cause() {
    let folder = with_games(&format!("[Red \"许银川\"]\n[Black \"吕钦\"]\n{MOVES} 1-0\n"));
    for (conditions, cause) in [
        ("--player 徐银川 --result 1-0", "No game at all meets --player.\nNear names: 许银川"),
        ("--player 吕钦 --side red", "Without --side: 1."),
        ("--moves b2e2", "With --mirror --variations: 1."),
    ] {
        let (out, err) = library(&folder, &format!("find l.db {conditions}"));
        assert!(out.is_empty() && err.contains(cause), "{conditions}: {err}");
    }
}

#[test]
fn preparation_shows_where_a_player_scores_badly() {
    let game = |(round, moves)| format!("[Black \"Wang\"]\n[Round \"{round}\"]\n{moves}\n\n");
    let games = [["1. h2e2 h7e7 1-0"; 3], ["1. c3c4 b7c7 0-1"; 3]].concat();
    let folder = with_games(&(1..).zip(games).map(game).collect::<String>());
    let (out, _) = library(&folder, "explore l.db --player wang --side black");
    let (table, weaknesses) = out.split_once("scores badly:").unwrap();
    assert!(table.contains("b7c7") && weaknesses.contains("h2e2 h7e7: 0% in 3 games"), "{out}");
    assert!(!weaknesses.contains("c3c4"), "{out}");
}

#[test]
fn mistakes_on_the_command_line_destroy_nothing() {
    let folder = with_games(MOVES);
    let before = [folder.read("l.db"), folder.read("g.pgn")];
    for (words, status, cause) in [
        ("add g.pgn g.pgn", 1, "not a library"),
        ("find missing.db", 1, "no such file"),
        ("export l.db -o l.db --to pgn --force", 1, "library itself"),
        ("remove l.db --force", 2, "give a condition"),
        ("remove l.db --id 1", 1, "--force"),
    ] {
        let (found, _, err) = folder.run(["library"].into_iter().chain(words.split(' ')), "");
        assert!(found == status && err.contains(cause), "{words}: {err}");
    }
    assert_eq!([folder.read("l.db"), folder.read("g.pgn")], before);
    assert_eq!(folder.read("missing.db"), None);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_and_a_kill_lose_no_game_and_reading_goes_on() {
    use std::io::Write;
    use std::process::Stdio;

    let games = synthetic_games(3000, 40);
    let folder = with_games(&pgn(&games[..100]));
    std::fs::write(folder.path().join("more.pgn"), pgn(&games)).unwrap();
    let assert_holds = |games: &[Record]| {
        assert_position_is_as_replayed(&folder, games, &positions(&games[1])[3]);
        assert_eq!(objects(&folder, "info l.db")[0]["games"], games.len());
    };
    folder.assert_fails("ulimit -f 2000; $CHUHE library add l.db more.pgn", "cannot write l.db");
    assert_holds(&games[..100]);

    // The pipe takes far less than this, so the import is under way, and waits for more.
    let mut import =
        folder.shell("exec $CHUHE library add l.db -").stdin(Stdio::piped()).spawn().unwrap();
    import.stdin.as_mut().unwrap().write_all(pgn(&games).as_bytes()).unwrap();
    assert_holds(&games[..100]);
    import.kill().and_then(|()| import.wait()).unwrap();
    assert_holds(&games[..100]);

    library(&folder, "add l.db more.pgn");
    assert_holds(&games);
}
