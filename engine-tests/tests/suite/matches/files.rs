//! Resuming and adding up.

use std::fs;

use super::Arena;

const MATCH: &str = "MOCK name=a arg=style=greedy MOCK name=b --nodes 1 --max-moves 60";

#[test]
fn a_file_cut_anywhere_resumes_to_the_same_match() {
    let arena = Arena::new();
    let whole = arena.summary(&format!("{MATCH} -n 6 -o whole"));
    let text = arena.read("whole");
    let line_ends = text.match_indices('\n').map(|(index, _)| index);
    for cut in line_ends.flat_map(|end| [end, end + 1, end + 40]).chain([0]) {
        let kept = &text[..cut.min(text.len())];
        fs::write(arena.path("cut"), kept).unwrap();
        assert_eq!(arena.summary(&format!("{MATCH} -n 6 -o cut --resume")), whole, "cut at {cut}");
        assert_eq!(arena.games("cut").len(), 6);
        assert!(arena.read("cut").starts_with(&kept[..kept.rfind('\n').unwrap_or(0)]));
    }
}

#[test]
fn a_file_is_never_overwritten_or_mixed() {
    let arena = Arena::new();
    arena.text(&format!("{MATCH} -n 2 -o m"));
    let text = arena.read("m");
    fs::write(arena.path("notes"), "my notes").unwrap();
    fs::write(arena.path("later"), text.replace("\"version\":1", "\"version\":2")).unwrap();
    fs::write(arena.path("damaged"), text.replacen("\"round\"", "round", 1)).unwrap();
    for (words, cause) in [
        ("-o m", "add --resume"),
        ("-o m --resume --seed 2", "other openings"),
        ("-o m --resume --move-limit 50", "other rules"),
        ("-o m --resume --each option.Hash=2", "other engines"),
        ("-o m --resume --resign-score 900", "other adjudication"),
        ("-o notes --resume", "not a match file"),
        ("-o later --resume", "version 2"),
        ("-o damaged --resume", "line 2 is damaged"),
        ("-o m --resume -n 4 --pgn m", "the same file"),
    ] {
        arena.assert_refused(&format!("{MATCH} {words}"), cause);
    }
    arena.assert_refused("report m --pgn m", "the same file");
    assert_eq!((arena.read("m"), arena.read("notes")), (text, "my notes".into()));
}

#[test]
fn parts_add_up_to_the_whole() {
    let arena = Arena::new();
    let whole = arena.summary(&format!("{MATCH} -n 20 -j 2 -o whole"));
    for part in 1..=3 {
        arena.text(&format!("{MATCH} -n 20 --part {part}/3 -o {part}"));
    }
    assert_eq!(arena.summary("report 1 2 3"), whole);
    assert_eq!(arena.summary("report 1 2 3 2"), whole);
    assert_eq!(arena.summary("report 1 2 3 whole"), whole);
    fs::write(arena.path("joined"), ["3", "1", "2"].map(|name| arena.read(name)).concat()).unwrap();
    assert_eq!(arena.summary("report joined"), whole);
}

#[test]
fn runs_with_different_seeds_add_up_and_repeats_are_reported() {
    let arena = Arena::new();
    fs::write(arena.path("o"), "h2e2\nc3c4\nb0c2\n").unwrap();
    for seed in 1..=2 {
        let summary = arena.summary(&format!("{MATCH} -n 6 --openings o --seed {seed} -o {seed}"));
        assert_eq!(summary["repeated_pairs"], 0);
    }
    let sum = arena.summary("report 1 2");
    assert_eq!((sum["games"].as_u64(), sum["repeated_pairs"].as_u64()), (Some(12), Some(3)));
}

#[test]
fn a_report_writes_the_same_pgn_as_the_match() {
    let arena = Arena::new();
    arena.text(&format!("{MATCH} -n 4 -o m --pgn live"));
    arena.text("report m --pgn rebuilt");
    assert_eq!(arena.read("live").matches("[Red \"a\"]").count(), 2);
    assert_eq!(arena.read("rebuilt"), arena.read("live"));
    assert!(arena.read("live").contains("[Format \"ICCS\"]") && arena.read("live").contains("-E"));
    arena.text("report m --pgn live");
    assert_eq!(arena.read("rebuilt"), arena.read("live"));
}

#[test]
fn a_pgn_file_loses_no_game_and_no_other_file_gets_one() {
    let arena = Arena::new();
    arena.text(&format!("{MATCH} -n 4 -o m --pgn live"));
    let whole = arena.read("live");
    fs::write(arena.path("live"), &whole[..whole.rfind("[Game ").unwrap()]).unwrap();
    arena.text(&format!("{MATCH} -n 4 -o m --resume --pgn live"));
    assert_eq!(arena.read("live"), whole);

    fs::write(arena.path("mine"), "[Red \"me\"]\n1. h2e2 *").unwrap();
    arena.assert_refused("report m --pgn mine", "has other games");
    arena.text(&format!("{MATCH} -n 2 --pgn mine"));
    assert!(arena.read("mine").starts_with("[Red \"me\"]\n1. h2e2 *\n\n[Game "));
    arena.text("report m --pgn mine --force");
    assert_eq!(arena.read("mine"), whole);

    fs::write(arena.path("binary"), "XQ\n\0").unwrap();
    arena.assert_refused(&format!("{MATCH} --pgn binary"), "not a PGN file");
    arena.assert_refused(&format!("{MATCH} --log binary"), "not a text file");
    arena.assert_refused(&format!("{MATCH} --pgn new.xqf"), "not a PGN file");
    assert_eq!(arena.read("binary"), "XQ\n\0");
}

#[test]
fn games_are_appended_in_the_encoding_of_the_file() {
    let arena = Arena::new();
    for encoding in [encoding_rs::GBK, encoding_rs::BIG5] {
        fs::write(arena.path("old"), encoding.encode("[Red \"許銀川\"]\n1. 炮二平五 *").0).unwrap();
        arena.text(&format!("{MATCH} -n 2 --pgn old --notation chinese"));
        let bytes = fs::read(arena.path("old")).unwrap();
        let text = encoding.decode(&bytes).0;
        assert!(text.matches('平').count() > 2 && !text.contains(['\u{fffd}', '&']), "{text}");
    }
}

#[test]
fn a_report_of_the_pgn_is_that_of_the_match() {
    let arena = Arena::new();
    let whole = arena.summary(&format!("{MATCH} -n 6 -o m --pgn live"));
    assert_eq!(arena.summary("report live"), whole);
    assert_eq!(arena.summary("report m live"), whole);
}

#[test]
fn a_gauntlet_is_ranked_by_ratings_that_are_fitted_together() {
    let arena = Arena::new();
    let mut pgn = String::new();
    // Both score a quarter, but `host` does so partly against `weak`, whom it beats.
    for (opponent, results) in [("weak", "WWWWDL"), ("strong", "LLLLLL"), ("best", "LLLLLLLLLLLL")]
    {
        for (round, result) in results.chars().enumerate() {
            let result = ["1-0", "1/2-1/2", "0-1"]["WDL".find(result).unwrap()];
            pgn += &format!(
                "[Round \"{round}\"]\n[White \"host\"]\n[Black \"{opponent}\"]\n1. h2e2 {result}\n"
            );
        }
    }
    fs::write(arena.path("g.pgn"), pgn).unwrap();
    let text = arena.text("report g.pgn");
    let names: Vec<_> =
        text.lines().take(4).map(|line| line.split_whitespace().nth(1).unwrap()).collect();
    assert_eq!(names, ["best", "strong", "host", "weak"]);
    assert!(text.contains("1.5-4.5") && !text.contains("Forfeits"), "{text}");
}

#[test]
fn openings_come_from_any_record() {
    let arena = Arena::new();
    fs::write(arena.path("o"), "[Event \"x\"]\n1. 炮二平五 马8进7\n2. 马二进三 车9平5 *").unwrap();
    arena.assert_refused(&format!("{MATCH} --openings o"), "line 3");
    arena.text(&format!("{MATCH} -n 2 --openings o --plies 3 -o m"));
    assert_eq!(arena.games("m")[0]["moves"].as_array().unwrap()[..3], ["h2e2", "h9g7", "h0g2"]);
}
